/* At max-connections, connections that have been answered and lie idle make way for newcomers. */
#ifndef SERVER_NET_IDLERS_H
#define SERVER_NET_IDLERS_H

#include "server/net/worker.h"

/* For the main thread: asks the worker with the longest idle connection to close it, if that has
 * been idle long enough. */
void idlers_ask_to_make_way(struct service *service);

/* For a worker, after each run of its daemon: closes its longest idle connection if it was asked
 * to, and updates `idlest_since` for the main thread. */
void idlers_tend(struct worker *worker);

#endif
