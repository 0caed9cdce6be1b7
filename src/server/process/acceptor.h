/* Accepts connections up to max-connections, and shares them out among the workers. It belongs to
 * the main thread. */
#ifndef SERVER_PROCESS_ACCEPTOR_H
#define SERVER_PROCESS_ACCEPTOR_H

#include "server/net/worker.h"
#include "server/observe/log.h"

/* Set the first five members, and zero the rest. */
struct acceptor {
    struct pool *pool;
    struct worker *workers;
    size_t worker_count;
    struct log *log;
    int listener;             /* -1 once closed */
    nanoseconds paused_until; /* the listener is left alone until then */
    bool failing;             /* for lack of descriptors or memory, which has been logged */
    size_t last_worker;
};

/* Takes in whoever waits and fits. Call it when the listener is readable, when a pause has ended,
 * and when the main thread's doorbell has rung. */
void acceptor_tend(struct acceptor *acceptor);

/* Closes the listener. That resets the clients in its backlog, so it first accepts all that fit. */
void acceptor_close(struct acceptor *acceptor);

#endif
