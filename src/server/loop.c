/* The loop is ours because libmicrohttpd's epoll thread hangs if the ready sockets number a
 * multiple of 128, and its poll thread slows down with every idle connection. */
#include "server/loop.h"

#include "server/handoff.h"

#include <errno.h>
#include <malloc.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/signalfd.h>
#include <unistd.h>

#define TRIM_INTERVAL (4 * SECOND)
#define LONGEST_BETWEEN_POLLS MILLISECOND
/* At the end of a drain, for a new client to start its request or a last response to leave. */
#define GRACE (250 * MILLISECOND)

/* How long a response may lie unread while small requests are short of memory. */
#define STALLED (250 * MILLISECOND)
/* For what raises no event. */
#define RECHECK (20 * MILLISECOND)

/* The daemon claims to have work for as long as a chunk's size line overflows its buffer. After
 * this many runs that come to nothing, it is run only now and then until something happens.
 */
enum { MOST_FUTILE_RUNS = 16, FUTILE_PAUSE_MILLISECONDS = 10 };

enum source { DAEMON, WORKERS, HANG_UPS, SIGNALS, LISTENER, SOURCES };

struct loop {
    struct service *service;
    struct MHD_Daemon *daemon;
    struct pollfd sources[SOURCES];
    int listener; /* -1 once closed */
    bool accept_failing;
    unsigned futile_runs;
    nanoseconds polled;
    nanoseconds trim_at; /* this and the rest are NEVER while not planned */
    nanoseconds recheck_at;
    nanoseconds close_at;
    nanoseconds give_up_at;
    nanoseconds exit_at;
};

/* Returns whether it took any. */
static bool accept_clients(struct loop *loop) {
    int accepted = connections_accept(&loop->service->connections, loop->listener, loop->daemon);
    if (accepted < 0 && !loop->accept_failing) {
        log_message(loop->service->log, LOG_ERROR,
                    errno == EMFILE || errno == ENFILE ? "out of descriptors; new connections wait"
                                                       : "out of memory; new connections wait");
    }
    loop->accept_failing = accepted < 0;
    return accepted > 0;
}

static void take_signal(struct loop *loop) {
    struct signalfd_siginfo signal;
    if (read(loop->sources[SIGNALS].fd, &signal, sizeof signal) != sizeof signal) {
        return;
    }
    if (loop->service->draining) {
        _exit(EXIT_FAILURE);
    }
    log_message(loop->service->log, LOG_INFO, "draining");
    loop->service->draining = true;
    loop->close_at = loop->service->now + loop->service->config->drain_delay;
}

static bool daemon_has_work(const struct loop *loop) {
    MHD_UNSIGNED_LONG_LONG milliseconds = 0;
    return loop->service->resumed ||
           (MHD_get_timeout(loop->daemon, &milliseconds) == MHD_YES && milliseconds == 0);
}

static int milliseconds_to_wait(const struct loop *loop) {
    nanoseconds now = loop->service->now;
    nanoseconds next = connections_next_time(&loop->service->connections, now);
    next = earlier(earlier(next, loop->trim_at), earlier(loop->close_at, loop->give_up_at));
    next = earlier(earlier(next, loop->exit_at), earlier(loop->recheck_at, now + 3600 * SECOND));
    return next <= now ? 0 : (int)((next - now + MILLISECOND - 1) / MILLISECOND);
}

static void take_events(struct loop *loop, int milliseconds) {
    struct service *service = loop->service;
    bool accepting = connections_can_accept(&service->connections, service->now);
    loop->sources[LISTENER].fd = accepting ? loop->listener : -1;
    int ready = poll(loop->sources, SOURCES, milliseconds);
    service->now = loop->polled = clock_now();
    if (ready <= 0) {
        return;
    }
    loop->trim_at = earlier(loop->trim_at, service->now + TRIM_INTERVAL);
    if (loop->sources[DAEMON].revents) {
        loop->futile_runs = 0;
    }
    if (loop->sources[WORKERS].revents) {
        pool_acknowledge(service->pool);
    }
    if (loop->sources[HANG_UPS].revents) {
        connections_check(&service->connections);
    }
    if (loop->sources[SIGNALS].revents) {
        take_signal(loop);
    }
    if (loop->sources[LISTENER].revents) {
        accept_clients(loop);
    }
}

static void return_memory(struct loop *loop) {
    struct service *service = loop->service;
    budget_trim(&service->budget);
#ifdef __GLIBC__
    malloc_trim(0);
#endif
    loop->trim_at = service->metrics.in_flight > 0 ? service->now + TRIM_INTERVAL : NEVER;
}

/* Large requests cannot fill the share for small ones, but small ones' unread responses can. */
static void shed_unread_responses(struct loop *loop) {
    struct service *service = loop->service;
    struct link *sending = &service->connections.phases[PHASE_SENDING];
    nanoseconds due = service->now - STALLED + service->config->request_timeout;
    size_t excess = budget_excess(&service->budget, 0);
    loop->recheck_at = excess > 0 && !list_empty(sending) ? service->now + RECHECK : NEVER;
    for (struct link *link = sending->next; excess > 0 && link != sending;) {
        struct connection *connection = CONTAINER_OF(link, struct connection, by_deadline);
        const struct account *account = &request_on(connection)->account;
        link = link->next;
        if (connection->deadline > due) {
            return;
        }
        if (!account->large && account->held > 0) {
            excess -= account->held < excess ? account->held : excess;
            connection_expire(&service->connections, connection);
        }
    }
}

static void wait_for_work(struct loop *loop) {
    if (!daemon_has_work(loop)) {
        take_events(loop, milliseconds_to_wait(loop));
    } else if (loop->futile_runs >= MOST_FUTILE_RUNS && !loop->service->resumed) {
        take_events(loop, FUTILE_PAUSE_MILLISECONDS);
    } else if (loop->service->now - loop->polled > LONGEST_BETWEEN_POLLS) {
        take_events(loop, 0);
    }
}

static void turn(struct loop *loop) {
    struct service *service = loop->service;
    uint64_t calls = service->calls;
    wait_for_work(loop);
    handoff_collect(service);
    service->resumed = false;
    MHD_run(loop->daemon);
    loop->futile_runs = service->calls == calls ? loop->futile_runs + 1 : 0;
    handoff_submit(service);
    service->now = clock_now();
    connections_expire(&service->connections, service->now);
    shed_unread_responses(loop);
    if (service->now >= loop->trim_at) {
        return_memory(loop);
    }
}

/* Closing resets whoever is still in the backlog, so as many as fit are let in first. */
static void stop_listening(struct loop *loop) {
    while (accept_clients(loop)) {
    }
    close(loop->listener);
    loop->listener = -1;
    loop->close_at = NEVER;
    loop->give_up_at = loop->service->now + loop->service->config->drain_timeout;
    loop->service->resumed = true;
}

static void give_up(struct loop *loop) {
    log_message(loop->service->log, LOG_WARN, "drain-timeout passed with requests in flight");
    loop->service->out_of_time = true;
    loop->give_up_at = NEVER;
    connections_stop_waiting(&loop->service->connections);
}

/* NEVER while there is something to wait for. A worker always is: it cannot be stopped. */
static nanoseconds time_to_exit(struct loop *loop) {
    const struct service *service = loop->service;
    if (service->solving > 0 || service->resumed) {
        return NEVER;
    }
    if (service->connections.count == 0) {
        return service->now;
    }
    if (service->out_of_time) {
        return earlier(loop->exit_at, service->now + GRACE);
    }
    if (service->metrics.in_flight > 0 || daemon_has_work(loop)) {
        return NEVER;
    }
    if (connections_have_unsent(&service->connections)) {
        loop->recheck_at = service->now + RECHECK;
        return NEVER;
    }
    return service->connections.last_accept + GRACE;
}

void loop_run(struct service *service, struct MHD_Daemon *daemon, int listener, int signals) {
    struct loop loop = {.service = service, .daemon = daemon, .listener = listener};
    loop.trim_at = loop.recheck_at = loop.close_at = loop.give_up_at = loop.exit_at = NEVER;
    service->now = clock_now();
    loop.sources[DAEMON].fd = MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
    loop.sources[WORKERS].fd = pool_descriptor(service->pool);
    loop.sources[HANG_UPS].fd = service->connections.events;
    loop.sources[SIGNALS].fd = signals;
    for (size_t k = 0; k < SOURCES; k++) {
        loop.sources[k].events = POLLIN;
    }
    while (service->now < loop.exit_at) {
        turn(&loop);
        if (service->now >= loop.close_at) {
            stop_listening(&loop);
        }
        if (service->now >= loop.give_up_at) {
            give_up(&loop);
        }
        if (loop.listener < 0) {
            loop.exit_at = time_to_exit(&loop);
        }
    }
}
