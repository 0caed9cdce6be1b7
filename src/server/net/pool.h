/* What the main thread and all workers share. */
#ifndef SERVER_NET_POOL_H
#define SERVER_NET_POOL_H

#include "base/clock.h"
#include "base/doorbell.h"

/* The steps of a drain. Only the main thread moves them on. */
enum phase {
    PHASE_SERVING,
    PHASE_DRAINING,   /* a signal has come, and it still accepts connections */
    PHASE_CLOSED,     /* drain-delay has passed, and it accepts no more */
    PHASE_OUT_OF_TIME /* drain-timeout has passed too */
};

/* Set the first three members and open the doorbell before any worker starts. */
struct pool {
    size_t max_connections;
    nanoseconds idle_timeout;
    nanoseconds request_timeout;

    struct doorbell doorbell; /* the main thread's */
    _Atomic enum phase phase;
    atomic_bool crowded; /* newcomers wait in the backlog because of max-connections */
    atomic_size_t connections;
    atomic_size_t workers_running;
};

static inline bool pool_is_full(const struct pool *pool) {
    return pool->connections >= pool->max_connections;
}

#endif
