/* A request's way to a worker and back. For the network thread only.
 *
 * A connection is never suspended in the call that ends its body. libmicrohttpd would then read
 * first on resuming it, and drop a client that has closed its sending side. Instead that call
 * returns with no response, and the daemon calls again in its next run.
 *
 * A tiny request uses that pause: it goes to a worker at once, and is suspended only if its answer
 * is not back by the next call. That saves two epoll_ctl calls, which cost more than solving it. */
#ifndef SERVER_HANDOFF_H
#define SERVER_HANDOFF_H

#include "server/service.h"

/* For the call that ends the body. */
void handoff_begin(struct service *service, struct request *request);

/* For each later call. Afterwards the request is suspended, unless its stage is STAGE_SOLVED. */
void handoff_continue(struct service *service, struct request *request);

/* After each run of the daemon: gives the workers what came in during it. */
void handoff_submit(struct service *service);

/* Takes back the requests that the workers have finished. */
void handoff_collect(struct service *service);

/* For connections.on_abandoned: takes a request back unless a worker has started it. */
void handoff_abandon(void *service, struct connection *connection, bool reset);

/* Returns once no worker has the request. */
void handoff_withdraw(struct service *service, struct request *request);

#endif
