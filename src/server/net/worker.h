/* A worker is a thread with a libmicrohttpd daemon of its own. It owns its connections for their
 * whole lives, moves their bytes, keeps their deadlines, and solves their cheap requests. */
#ifndef SERVER_NET_WORKER_H
#define SERVER_NET_WORKER_H

#include "server/http/service.h"
#include "server/net/connection.h"
#include "server/observe/metrics.h"

struct worker {
    struct service *service;

    /* Other threads use these. */
    struct doorbell doorbell;
    pthread_mutex_t arrivals_lock;
    struct link arrivals; /* connections that the main thread has accepted for it */
    atomic_size_t connections;
    _Atomic nanoseconds idlest_since; /* when the first of `idlers` fell idle, or NEVER */
    atomic_bool asked_to_make_way;
    struct metrics metrics;

    /* The rest is the worker's own while its thread runs. */
    pthread_t thread;
    struct MHD_Daemon *daemon;
    struct lifecycles lifecycles;
    struct link unclaimed; /* connections that libmicrohttpd has yet to announce */
    struct link idlers;    /* connections that have been answered and are not in use */
    struct link hung_up;   /* connections whose clients have closed or reset them */
    int watched;           /* an epoll set, for hang-ups and for lingering connections' input */
    struct logger logger;
    uint64_t next_id;
    uint64_t handler_calls;
    bool must_run;   /* the daemon has work that no event will announce */
    nanoseconds now; /* as of the last wake-up or request, which is good enough for deadlines */
    nanoseconds last_arrival;
    nanoseconds inflates_again_at;
    nanoseconds next_hangup_check;
    nanoseconds next_pressure_check;
    nanoseconds out_of_time_since; /* or NEVER */
};

/* Starts its thread. On failure nothing is left to free. */
bool worker_start(struct worker *worker, struct service *service, size_t index);

/* Hands over a connection that has only its descriptor and its peer set. */
void worker_give(struct worker *worker, struct connection *connection);

/* Waits for its thread, which ends once it has drained. False if it left a job with a solver: then
 * nothing that the job uses may be freed, and the process can only exit. */
bool worker_join(struct worker *worker);

/* Only after every worker has been joined and the solvers have stopped, since they ring it. */
void worker_free(struct worker *worker);

#endif
