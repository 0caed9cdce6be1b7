/* Accepts the connections of one listening port, up to its limit, and shares them out among that
 * port's workers. It runs on the main thread. */
#ifndef SERVER_PROCESS_ACCEPTOR_H
#define SERVER_PROCESS_ACCEPTOR_H

#include "server/net/worker.h"
#include "server/observe/log.h"

struct acceptor {
    struct pool *pool;
    struct worker *workers;
    size_t worker_count;
    struct log *log;
    int listener;             /* -1 if there is none, or once it is closed */
    nanoseconds paused_until; /* the listener is left alone until then; or 0 */
    bool failing;             /* for lack of descriptors or memory, which has been logged */
    size_t last_worker;
};

/* Takes in the clients that wait and fit. Call it when the listener is readable. During a pause,
 * call it whenever the main thread wakes, since a connection may have closed. */
void acceptor_tend(struct acceptor *acceptor);

/* Closes the listener. That resets the clients in its backlog, so it first accepts all that fit. */
void acceptor_close(struct acceptor *acceptor);

#endif
