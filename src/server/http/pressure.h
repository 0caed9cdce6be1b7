/* What happens to requests between libmicrohttpd's calls: waits end, solvers finish, stalled
 * transfers make way, and time runs out. Both functions are callbacks of the worker's loop. */
#ifndef SERVER_HTTP_PRESSURE_H
#define SERVER_HTTP_PRESSURE_H

#include "server/net/connection.h"

nanoseconds pressure_tend(struct connections *all, bool doorbell_rang);
void pressure_interrupt(struct connection *connection, enum interruption interruption);

#endif
