#include "server/process/process.h"

#include "server/net/worker.h"
#include "server/observe/log.h"

#include <errno.h>
#include <malloc.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/signalfd.h>

/* Accepts connections up to max-connections, and shares them out among the workers. */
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

/* Takes in whoever waits and fits. Call it when the listener is readable, when a pause has ended,
 * and when the main thread's doorbell has rung. */
static void acceptor_tend(struct acceptor *acceptor) {
    struct pool *pool = acceptor->pool;
    accept_some(acceptor);
    pool->crowded =
        pool_is_full(pool) && poll(&(struct pollfd){acceptor->listener, POLLIN, 0}, 1, 0) > 0;
    if (pool->crowded) {
        for (size_t k = 0; k < acceptor->worker_count; k++) {
            doorbell_ring(&acceptor->workers[k].connections.doorbell); /* it closes an idle one */
        }
        acceptor->paused_until = clock_now() + RECHECK_TIME;
    }
}

/* Closes the listener. That resets the clients in its backlog, so it first accepts all that fit. */
static void acceptor_close(struct acceptor *acceptor) {
    for (int round = 0; round <= SOMAXCONN / MOST_AT_ONCE && accept_some(acceptor); round++) {
    }
    close(acceptor->listener);
    acceptor->listener = -1;
    acceptor->paused_until = 0;
}

#define TRIM_INTERVAL (4 * SECOND)

struct supervisor {
    struct service *service;
    struct acceptor acceptor;
    int signals;
    nanoseconds next_phase_at; /* NEVER unless a drain is being timed */
    nanoseconds trim_at;
};

static void enter_phase(struct supervisor *supervisor, enum phase phase, nanoseconds until) {
    struct service *service = supervisor->service;
    service->pool.phase = phase;
    supervisor->next_phase_at = until;
    for (size_t k = 0; k < service->config->threads; k++) {
        doorbell_ring(&supervisor->acceptor.workers[k].connections.doorbell);
    }
}

static void take_signal(struct supervisor *supervisor) {
    const struct service *service = supervisor->service;
    struct signalfd_siginfo signal;
    if (read(supervisor->signals, &signal, sizeof signal) != sizeof signal) {
        return;
    }
    if (service->pool.phase == PHASE_SERVING) {
        enter_phase(supervisor, PHASE_DRAINING, clock_now() + service->config->drain_delay);
        log_message(service->log, LOG_INFO, "draining");
    } else if (signal.ssi_signo != SIGHUP) { /* a terminal that closes may send that twice */
        _exit(EXIT_FAILURE);
    }
}

static void advance_drain(struct supervisor *supervisor) {
    const struct service *service = supervisor->service;
    if (service->pool.phase == PHASE_DRAINING) {
        acceptor_close(&supervisor->acceptor);
        enter_phase(supervisor, PHASE_CLOSED, clock_now() + service->config->drain_timeout);
    } else {
        enter_phase(supervisor, PHASE_OUT_OF_TIME, NEVER);
        log_message(service->log, LOG_WARN, "drain-timeout passed with requests in flight");
    }
}

static void return_memory(struct supervisor *supervisor) {
    budget_trim(&supervisor->service->budget);
#ifdef __GLIBC__
    malloc_trim(0);
#endif
    supervisor->trim_at = clock_now() + TRIM_INTERVAL;
}

static void take_events(struct supervisor *supervisor) {
    enum { SIGNALS, DOORBELL, LISTENER, SOURCES };
    struct doorbell *doorbell = &supervisor->service->pool.doorbell;
    struct acceptor *acceptor = &supervisor->acceptor;
    bool paused = acceptor->paused_until != 0;
    struct pollfd sources[SOURCES] = {[SIGNALS] = {supervisor->signals, POLLIN, 0},
                                      [DOORBELL] = {doorbell->fd, POLLIN, 0},
                                      [LISTENER] = {paused ? -1 : acceptor->listener, POLLIN, 0}};
    nanoseconds wake_at = earlier(earlier(supervisor->next_phase_at, supervisor->trim_at),
                                  paused ? acceptor->paused_until : NEVER);
    poll(sources, SOURCES, milliseconds_between(clock_now(), wake_at));
    if (sources[SIGNALS].revents) {
        take_signal(supervisor);
    }
    if (sources[DOORBELL].revents) {
        doorbell_silence(doorbell);
        doorbell_answer(doorbell);
    }
    if (acceptor->listener >= 0) {
        acceptor_tend(acceptor);
    }
}

void supervise(struct service *service, struct worker *workers, int listener, int signals) {
    struct supervisor supervisor = {
        .service = service,
        .acceptor = {.pool = &service->pool,
                     .workers = workers,
                     .worker_count = service->config->threads,
                     .log = service->log,
                     .listener = listener},
        .signals = signals,
        .next_phase_at = NEVER,
        .trim_at = clock_now() + TRIM_INTERVAL,
    };
    while (service->pool.workers_running > 0) {
        nanoseconds now = clock_now();
        if (now >= supervisor.next_phase_at) {
            advance_drain(&supervisor);
        }
        if (now >= supervisor.trim_at) {
            return_memory(&supervisor);
        }
        take_events(&supervisor);
    }
}
