/* What all threads share. Each member is fixed before they start, atomic, or locks for itself. */
#ifndef SERVER_HTTP_SERVICE_H
#define SERVER_HTTP_SERVICE_H

#include "server/config.h"
#include "server/load/admission.h"
#include "server/load/solvers.h"

/* The steps of a drain. Only the main thread moves them on. */
enum phase {
    PHASE_SERVING,
    PHASE_DRAINING,   /* a signal has come, and it still accepts connections */
    PHASE_CLOSED,     /* drain-delay has passed, and it accepts no more */
    PHASE_OUT_OF_TIME /* drain-timeout has passed too */
};

struct worker;

struct service {
    const struct server_config *config;
    struct budget budget;
    struct admission admission;
    struct solvers *solvers;
    struct log *log;
    struct worker *workers; /* config->threads of them */
    uint64_t id_prefix;
    time_t start_time;

    struct doorbell doorbell; /* the main thread's */
    _Atomic enum phase phase;
    atomic_size_t workers_running;
    atomic_size_t connections;
    atomic_bool crowded; /* newcomers wait in the backlog because of max-connections */
};

#endif
