#include "server/net/idlers.h"

#include "server/net/sockets.h"

#define IDLE_ENOUGH SECOND
/* The kernel's idea of when data last came is only this exact. */
#define KERNEL_TICK (10 * MILLISECOND)

void idlers_ask_to_make_way(struct service *service) {
    struct worker *idlest = NULL;
    nanoseconds since = clock_now() - IDLE_ENOUGH;
    for (size_t k = 0; k < service->config->threads; k++) {
        nanoseconds idlest_since = service->workers[k].idlest_since;
        if (idlest_since <= since) {
            idlest = &service->workers[k];
            since = idlest_since;
        }
    }
    if (idlest) {
        idlest->asked_to_make_way = true;
        doorbell_ring(&idlest->doorbell);
    }
}

/* A connection without a request may still be in use: its client may be sending a request line or
 * the rest of a refused body, or reading its answer. */
static bool is_in_use(const struct connection *connection) {
    nanoseconds expected_silence = state_of(connection) == STATE_IDLE
                                       ? connection->worker->now - connection->lifecycle.entered
                                       : IDLE_ENOUGH;
    return socket_since_received(connection->fd) + KERNEL_TICK < expected_silence ||
           socket_unread(connection->fd) > 0 || socket_unsent(connection->fd) > 0;
}

static void make_way(struct worker *worker) {
    while (timeline_earliest(&worker->idlers) <= worker->now - IDLE_ENOUGH) {
        struct connection *idlest =
            CONTAINER_OF(worker->idlers.next, struct connection, idle_since.link);
        if (!is_in_use(idlest)) {
            connection_close(idlest);
            return;
        }
        idlest->idle_since.time = worker->now;
        timeline_move(&worker->idlers, &idlest->idle_since);
    }
}

void idlers_tend(struct worker *worker) {
    if (worker->asked_to_make_way) {
        worker->asked_to_make_way = false;
        make_way(worker);
    }
    atomic_store_explicit(&worker->idlest_since, timeline_earliest(&worker->idlers),
                          memory_order_relaxed);
}
