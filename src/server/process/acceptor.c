#include "server/process/acceptor.h"

#include "server/net/idlers.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>

/* The main thread accepts at most this many in a row, so that it soon sees a signal. */
enum { MOST_AT_ONCE = 64 };

#define FAILURE_PAUSE (100 * MILLISECOND)

/* Workers that tie take turns, so that short connections are spread out too. */
static struct worker *pick_worker(struct acceptor *acceptor) {
    struct worker *workers = acceptor->service->workers;
    size_t count = acceptor->service->config->threads;
    size_t best = (acceptor->last_worker + 1) % count;
    for (size_t step = 2; step <= count; step++) {
        size_t other = (acceptor->last_worker + step) % count;
        best = workers[other].connections < workers[best].connections ? other : best;
    }
    acceptor->last_worker = best;
    return &workers[best];
}

/* Returns 0 or an errno. It allocates before it accepts, so that a lack of memory leaves the client
 * in the backlog instead of dropping it. */
static int accept_one(struct acceptor *acceptor) {
    struct connection *connection = calloc(1, sizeof *connection);
    if (!connection) {
        return ENOMEM;
    }
    struct address *peer = &connection->peer;
    peer->size = sizeof peer->v6;
    connection->fd =
        accept4(acceptor->listener, &peer->any, &peer->size, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (connection->fd < 0) {
        int error = errno;
        free(connection);
        return error;
    }
    acceptor->service->connections++;
    worker_give(pick_worker(acceptor), connection);
    return 0;
}

static void pause_if_short(struct acceptor *acceptor, int error) {
    bool no_descriptors = error == EMFILE || error == ENFILE;
    bool failing = no_descriptors || error == ENOMEM || error == ENOBUFS;
    if (failing && !acceptor->failing) {
        log_message(acceptor->logger, LOG_ERROR,
                    no_descriptors ? "out of descriptors; new connections wait"
                                   : "out of memory; new connections wait");
    }
    acceptor->failing = failing;
    acceptor->paused_until = failing ? clock_now() + FAILURE_PAUSE : 0;
}

static bool is_full(const struct service *service) {
    return service->connections >= service->config->max_connections;
}

/* Returns whether more may be waiting that would fit. */
static bool accept_some(struct acceptor *acceptor) {
    int error = 0;
    for (int k = 0; k < MOST_AT_ONCE && error == 0 && !is_full(acceptor->service); k++) {
        error = accept_one(acceptor);
    }
    pause_if_short(acceptor, error);
    return error == 0 && !is_full(acceptor->service);
}

void acceptor_tend(struct acceptor *acceptor) {
    struct service *service = acceptor->service;
    accept_some(acceptor);
    service->crowded =
        is_full(service) && poll(&(struct pollfd){acceptor->listener, POLLIN, 0}, 1, 0) > 0;
    if (service->crowded) {
        idlers_ask_to_make_way(service);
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
