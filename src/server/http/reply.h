/* A request's response: its status, headers and body. */
#ifndef SERVER_HTTP_REPLY_H
#define SERVER_HTTP_REPLY_H

#include "server/http/request.h"

/* What to do about each hint, for a caller over HTTP. */
extern const struct advice http_advice;

/* Builds the response and hands it to libmicrohttpd. The request must have a problem or a finished
 * job, or be for a route without a job. libmicrohttpd borrows the bytes from the job's response, so
 * free that only when the request has ended. */
enum MHD_Result reply_send(struct request *request);

/* Sends an error in the middle of an upload, when libmicrohttpd accepts no response. It writes to
 * the socket itself, closes the sending side, and logs the request. It does not touch the job. */
void reply_interrupt(struct request *request, const struct problem *problem);

/* Counts and logs the request as ended. `code` names a failure that the response does not show,
 * such as "aborted". Otherwise it is NULL. */
void reply_report(struct request *request, const char *code);

#endif
