/* At max-connections, connections that have been answered and lie idle make way for newcomers. */
#ifndef SERVER_IDLERS_H
#define SERVER_IDLERS_H

#include "server/worker.h"

/* For the main thread: asks the worker with the longest idle connection to close it, if that has
 * been idle long enough. */
void idlers_ask_to_make_way(struct service *service);

/* For a worker, after each run of its daemon: does as asked, and tells of its longest idle one. */
void idlers_tend(struct worker *worker);

#endif
