/* libmicrohttpd's three callbacks for a request, in the order in which it makes them. */
#ifndef SERVER_HTTP_HANDLER_H
#define SERVER_HTTP_HANDLER_H

#include <microhttpd.h>

void *handle_request_line(void *unused, const char *target, struct MHD_Connection *http);

enum MHD_Result handle_request(void *unused, struct MHD_Connection *http, const char *path,
                               const char *method, const char *version, const char *data,
                               size_t *size, void **context);

void handle_request_end(void *unused, struct MHD_Connection *http, void **context,
                        enum MHD_RequestTerminationCode reason);

#endif
