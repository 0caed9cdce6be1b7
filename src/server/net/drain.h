/* A worker's side of the drain: when its thread may end, and what becomes of requests then. */
#ifndef SERVER_NET_DRAIN_H
#define SERVER_NET_DRAIN_H

#include "server/net/worker.h"

/* Call it after each run of the daemon. Returns false once the worker is done, and otherwise brings
 * *next forward to when it must be called again. */
bool drain_tend(struct worker *worker, nanoseconds *next);

/* Ends the requests that are left. One whose job is running gets a 503 but is not freed, since its
 * solver still uses it. */
void drain_finish(struct worker *worker);

#endif
