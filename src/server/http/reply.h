/* A request's response: its status, headers and body. */
#ifndef SERVER_HTTP_REPLY_H
#define SERVER_HTTP_REPLY_H

#include "server/http/request.h"

/* What to do about each hint, for a caller over HTTP. */
extern const struct advice http_advice;

/* Queues the response for a request that has a problem, a solved job, or a route that needs none.
 * The bytes stay in the job's response, which must be freed only when the request has ended. */
enum MHD_Result reply_send(struct request *request);

/* libmicrohttpd takes a response only before a body or after it. For any other moment, this writes
 * the problem to the socket itself, closes the sending side, and reports the request as ended. It
 * does not touch the job. */
void reply_interrupt(struct request *request, const struct problem *problem);

/* Counts and logs the request as ended. `code` is NULL unless something went wrong that its
 * response, if it has one, does not tell. */
void reply_report(struct request *request, const char *code);

#endif
