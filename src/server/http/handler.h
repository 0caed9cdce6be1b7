/* Leads a request from its head, through its body, to its reply. */
#ifndef SERVER_HTTP_HANDLER_H
#define SERVER_HTTP_HANDLER_H

#include "server/net/connection.h"

/* Their context is a `struct desk`. */
extern const struct callbacks handler_callbacks;

#endif
