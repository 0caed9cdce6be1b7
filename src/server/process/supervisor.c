/* The main thread's loop. It accepts connections, takes signals, times the drain, and returns spare
 * memory to the system. */
#include "server/process/process.h"

#include "server/process/acceptor.h"

#include <malloc.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/signalfd.h>

#define TRIM_INTERVAL (4 * SECOND)

enum { MAIN_PORT, ADMIN_PORT, PORTS };

struct supervisor {
    struct service *service;
    struct acceptor acceptors[PORTS];
    int signals;
    nanoseconds next_phase_at; /* NEVER unless a drain is being timed */
    nanoseconds trim_at;
};

static void enter_phase(struct supervisor *supervisor, enum drain_phase phase, nanoseconds until) {
    struct service *service = supervisor->service;
    service->pool.phase = phase;
    supervisor->next_phase_at = until;
    for (size_t k = 0; k < service->config->threads; k++) {
        wakeup_send(&supervisor->acceptors[MAIN_PORT].workers[k].connections.wakeup);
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
        acceptor_close(&supervisor->acceptors[MAIN_PORT]);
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
    enum { SIGNALS = PORTS, WAKEUP, SOURCES };
    struct wakeup *wakeup = &supervisor->service->wakeup;
    struct pollfd sources[SOURCES] = {
        [SIGNALS] = {supervisor->signals, POLLIN, 0}, [WAKEUP] = {wakeup->fd, POLLIN, 0}};
    nanoseconds wake_at = earlier(supervisor->next_phase_at, supervisor->trim_at);
    for (size_t port = 0; port < PORTS; port++) {
        const struct acceptor *acceptor = &supervisor->acceptors[port];
        bool paused = acceptor->paused_until != 0;
        sources[port] = (struct pollfd){paused ? -1 : acceptor->listener, POLLIN, 0};
        wake_at = earlier(wake_at, paused ? acceptor->paused_until : NEVER);
    }
    poll(sources, SOURCES, milliseconds_between(clock_now(), wake_at));
    if (sources[SIGNALS].revents) {
        take_signal(supervisor);
    }
    if (sources[WAKEUP].revents) {
        wakeup_clear_fd(wakeup);
        wakeup_take(wakeup);
    }
    for (size_t port = 0; port < PORTS; port++) {
        if (sources[port].revents || supervisor->acceptors[port].paused_until != 0) {
            acceptor_tend(&supervisor->acceptors[port]);
        }
    }
}

void supervise(struct service *service, struct worker *workers, struct listeners listeners,
               int signals) {
    size_t threads = service->config->threads;
    struct supervisor supervisor = {
        .service = service,
        .acceptors = {[MAIN_PORT] = {.pool = &service->pool,
                                     .workers = workers,
                                     .worker_count = threads,
                                     .log = service->log,
                                     .listener = listeners.main},
                      [ADMIN_PORT] = {.pool = &service->admin_pool,
                                      .workers = workers + threads,
                                      .worker_count = 1,
                                      .log = service->log,
                                      .listener = listeners.admin}},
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
