/* A request from its first line to its last byte. Each `service` is a struct service. */
#ifndef SERVER_REQUEST_H
#define SERVER_REQUEST_H

#include "server/service.h"

/* libmicrohttpd's three callbacks, in the order in which it makes them. */
void *request_begin(void *service, const char *target, struct MHD_Connection *http);
enum MHD_Result request_handle(void *service, struct MHD_Connection *http, const char *path,
                               const char *method, const char *version, const char *data,
                               size_t *size, void **context);
void request_end(void *service, struct MHD_Connection *http, void **context,
                 enum MHD_RequestTerminationCode reason);

/* For connections.on_closing. libmicrohttpd skips request_end when it fails to send an error of its
 * own, as it does for a query with hundreds of parameters. */
void request_end_on_close(void *service, struct connection *connection);

#endif
