/* The loop is ours because libmicrohttpd's epoll thread hangs if the ready sockets number a
 * multiple of 128, and its poll thread slows down with every idle connection. */
#include "server/net/worker.h"

#include "server/http/handler.h"
#include "server/http/handoff.h"
#include "server/http/pressure.h"
#include "server/http/request.h"
#include "server/net/drain.h"
#include "server/net/hangups.h"
#include "server/net/idlers.h"
#include "server/process/sizing.h"

#include <poll.h>
#include <sys/epoll.h>

#define LONGEST_BETWEEN_POLLS MILLISECOND

/* libmicrohttpd claims to have work for as long as a chunk's size line overflows its buffer. So
 * after this many runs without a call of the handler, the worker pauses between runs. The number
 * lets a long head through first, for which libmicrohttpd 1.0 grows its buffer by 128 bytes a
 * run. */
enum { MOST_FUTILE_RUNS = LIBRARY_BUFFER / 128, FUTILE_PAUSE_MILLISECONDS = 10 };

/* Request ids count up from the worker's index shifted this far, so workers never share one. */
enum { ID_BITS_PER_WORKER = 52 };

enum source { SOURCE_DAEMON, SOURCE_DOORBELL, SOURCE_WATCHED, SOURCES };

struct loop {
    struct worker *worker;
    struct pollfd sources[SOURCES];
    unsigned futile_runs;
    nanoseconds polled;
    nanoseconds wake_at; /* when there is something to do even if nothing happens */
};

static bool daemon_has_work(const struct worker *worker) {
    MHD_UNSIGNED_LONG_LONG milliseconds = 0;
    return MHD_get_timeout(worker->daemon, &milliseconds) == MHD_YES && milliseconds == 0;
}

static void take_events(struct loop *loop, int milliseconds) {
    struct worker *worker = loop->worker;
    int ready = poll(loop->sources, SOURCES, milliseconds);
    worker->now = loop->polled = clock_now();
    if (ready <= 0) {
        return;
    }
    if (loop->sources[SOURCE_DAEMON].revents) {
        loop->futile_runs = 0;
    }
    if (loop->sources[SOURCE_DOORBELL].revents) {
        doorbell_silence(&worker->doorbell);
    }
    if (loop->sources[SOURCE_WATCHED].revents) {
        hangups_take_events(worker);
    }
}

static void wait_for_work(struct loop *loop) {
    struct worker *worker = loop->worker;
    if (!worker->must_run && !daemon_has_work(worker)) {
        take_events(loop, milliseconds_between(worker->now, loop->wake_at));
    } else if (!worker->must_run && loop->futile_runs >= MOST_FUTILE_RUNS) {
        take_events(loop, FUTILE_PAUSE_MILLISECONDS);
    } else if (worker->now - loop->polled > LONGEST_BETWEEN_POLLS) {
        take_events(loop, 0);
    }
}

static void answer_doorbell(struct worker *worker) {
    if (doorbell_answer(&worker->doorbell)) {
        connections_adopt(worker);
        connections_visit(worker, STATE_SOLVING, handoff_collect);
        pressure_take_verdicts(worker);
    }
}

static void run_daemon(struct loop *loop) {
    struct worker *worker = loop->worker;
    uint64_t calls = worker->handler_calls;
    worker->must_run = false;
    MHD_run(worker->daemon);
    connections_drop_unclaimed(worker);
    loop->futile_runs = worker->handler_calls == calls ? loop->futile_runs + 1 : 0;
    worker->now = clock_now();
}

static void expire(struct connection *connection) {
    enum state state = state_of(connection);
    if (state == STATE_SOLVING && !handoff_cancel(connection)) {
        lifecycle_lift_deadline(&connection->worker->lifecycles, &connection->lifecycle);
    } else if (state_is_suspended(state)) {
        request_refuse(connection, REFUSAL_WAITED_TOO_LONG);
    } else if (state_has_request(state)) {
        request_cut_off(connection, ENDING_TIMED_OUT);
    } else {
        connection_close(connection);
    }
}

/* Does what is due by the clock. Returns false once the worker has drained. */
static bool tend(struct loop *loop) {
    struct worker *worker = loop->worker;
    for (struct lifecycle *late; (late = lifecycles_overdue(&worker->lifecycles, worker->now));) {
        expire(CONTAINER_OF(late, struct connection, lifecycle));
    }
    idlers_tend(worker);
    loop->wake_at = earlier(hangups_tend(worker), pressure_tend(worker));
    bool goes_on = drain_tend(worker, &loop->wake_at);
    loop->wake_at = earlier(loop->wake_at, lifecycles_next_deadline(&worker->lifecycles));
    if (lifecycles_any(&worker->lifecycles, STATE_HEAD)) {
        /* The daemon needs another run to refuse an oversized head, but does not ask for it. */
        loop->wake_at = earlier(loop->wake_at, worker->now + RECHECK_TIME);
    }
    logger_flush(&worker->logger);
    return goes_on;
}

static void *work(void *argument) {
    struct worker *worker = argument;
    int daemon_fd = MHD_get_daemon_info(worker->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
    struct loop loop = {.worker = worker,
                        .sources = {[SOURCE_DAEMON] = {daemon_fd, POLLIN, 0},
                                    [SOURCE_DOORBELL] = {worker->doorbell.fd, POLLIN, 0},
                                    [SOURCE_WATCHED] = {worker->watched, POLLIN, 0}},
                        .wake_at = NEVER};
    pthread_setname_np(pthread_self(), "worker");
    do {
        wait_for_work(&loop);
        answer_doorbell(worker);
        run_daemon(&loop);
    } while (tend(&loop));
    drain_finish(worker);
    if (!lifecycles_any(&worker->lifecycles, STATE_SOLVING)) {
        MHD_stop_daemon(worker->daemon);
        worker->daemon = NULL;
        connections_visit(worker, STATE_LINGERING, connection_close);
    }
    logger_flush(&worker->logger);
    worker->service->workers_running--;
    doorbell_ring(&worker->service->doorbell);
    return NULL;
}

static struct MHD_Daemon *start_daemon(struct worker *worker) {
    /* The increment lets reads grow past half of the buffer, so that an upload takes fewer. */
    /* clang-format off */
    return MHD_start_daemon(
        MHD_USE_EPOLL | MHD_USE_NO_LISTEN_SOCKET | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL,
        handle_request, NULL,
        MHD_OPTION_URI_LOG_CALLBACK, handle_request_line, NULL,
        MHD_OPTION_NOTIFY_COMPLETED, handle_request_end, NULL,
        MHD_OPTION_NOTIFY_CONNECTION, connections_notify, worker,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)worker->service->config->max_connections + 1,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)LIBRARY_BUFFER,
        MHD_OPTION_CONNECTION_MEMORY_INCREMENT, (size_t)LIBRARY_BUFFER,
        MHD_OPTION_END);
    /* clang-format on */
}

static void init(struct worker *worker, struct service *service, size_t index) {
    worker->service = service;
    worker->arrivals_lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    list_init(&worker->arrivals);
    list_init(&worker->unclaimed);
    list_init(&worker->idlers);
    list_init(&worker->hung_up);
    lifecycles_init(&worker->lifecycles, service->config->idle_timeout,
                    service->config->request_timeout);
    worker->idlest_since = worker->out_of_time_since = NEVER;
    worker->logger = (struct logger){.log = service->log};
    worker->next_id = (uint64_t)index << ID_BITS_PER_WORKER;
    worker->now = clock_now();
}

bool worker_start(struct worker *worker, struct service *service, size_t index) {
    init(worker, service, index);
    worker->watched = epoll_create1(EPOLL_CLOEXEC);
    worker->daemon = start_daemon(worker);
    service->workers_running++;
    if (doorbell_open(&worker->doorbell) && worker->watched >= 0 && worker->daemon &&
        pthread_create(&worker->thread, NULL, work, worker) == 0) {
        return true;
    }
    service->workers_running--;
    worker_free(worker);
    return false;
}

void worker_give(struct worker *worker, struct connection *connection) {
    struct link *link = &connection->lifecycle.deadline.link;
    connection->worker = worker;
    worker->connections++;
    list_init(link);
    pthread_mutex_lock(&worker->arrivals_lock);
    list_move(&worker->arrivals, link);
    pthread_mutex_unlock(&worker->arrivals_lock);
    doorbell_ring(&worker->doorbell);
}

bool worker_join(struct worker *worker) {
    pthread_join(worker->thread, NULL);
    return worker->daemon == NULL;
}

void worker_free(struct worker *worker) {
    if (worker->daemon) {
        MHD_stop_daemon(worker->daemon);
    }
    if (worker->watched >= 0) {
        close(worker->watched);
    }
    doorbell_close(&worker->doorbell);
    logger_free(&worker->logger);
}
