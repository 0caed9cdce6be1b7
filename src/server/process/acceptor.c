#include "server/process/acceptor.h"

#include <errno.h>
#include <poll.h>

/* The main thread accepts at most this many in a row, so that it soon sees a signal. */
enum { MOST_AT_ONCE = 64 };

#define FAILURE_PAUSE (100 * MILLISECOND)

/* The connection goes to the worker that has the fewest. Workers that tie take turns, so that short
 * connections are spread out too. Returns 0 or an errno. */
static int accept_one(struct acceptor *acceptor) {
    struct worker *workers = acceptor->workers;
    size_t count = acceptor->worker_count;
    size_t best = (acceptor->last_worker + 1) % count;
    for (size_t step = 2; step <= count; step++) {
        size_t other = (acceptor->last_worker + step) % count;
        best = workers[other].connections.count < workers[best].connections.count ? other : best;
    }
    int error = worker_accept(&workers[best], acceptor->listener);
    acceptor->last_worker = error == 0 ? best : acceptor->last_worker;
    return error;
}

static void pause_if_short(struct acceptor *acceptor, int error) {
    bool no_descriptors = error == EMFILE || error == ENFILE;
    bool failing = no_descriptors || error == ENOMEM || error == ENOBUFS;
    if (failing && !acceptor->failing) {
        log_message(acceptor->log, LOG_ERROR,
                    no_descriptors ? "out of descriptors; new connections wait"
                                   : "out of memory; new connections wait");
    }
    acceptor->failing = failing;
    acceptor->paused_until = failing ? clock_now() + FAILURE_PAUSE : 0;
}

/* Returns whether more may be waiting that would fit. */
static bool accept_some(struct acceptor *acceptor) {
    int error = 0;
    for (int k = 0; k < MOST_AT_ONCE && error == 0 && !pool_is_full(acceptor->pool); k++) {
        error = accept_one(acceptor);
    }
    pause_if_short(acceptor, error);
    return error == 0 && !pool_is_full(acceptor->pool);
}

void acceptor_tend(struct acceptor *acceptor) {
    struct pool *pool = acceptor->pool;
    accept_some(acceptor);
    pool->crowded =
        pool_is_full(pool) && poll(&(struct pollfd){acceptor->listener, POLLIN, 0}, 1, 0) > 0;
    if (pool->crowded) {
        for (size_t k = 0; k < acceptor->worker_count; k++) {
            /* it will close an idle connection */
            wakeup_send(&acceptor->workers[k].connections.wakeup);
        }
        acceptor->paused_until = clock_now() + RECHECK_TIME;
    }
}

void acceptor_close(struct acceptor *acceptor) {
    for (int round = 0; round <= SOMAXCONN / MOST_AT_ONCE && accept_some(acceptor); round++) {
    }
    close(acceptor->listener);
    acceptor->listener = -1;
    acceptor->paused_until = 0;
}
