/* A worker's event loop. We run the loop ourselves, since both of libmicrohttpd's own have faults.
 * Its epoll thread hangs if the number of ready sockets is a multiple of 128. Its poll thread slows
 * down with every idle connection. */
#include "server/net/worker.h"

#include <errno.h>
#include <poll.h>

/* While libmicrohttpd has work, the worker saves system calls by polling only this often. */
#define LONGEST_BETWEEN_POLLS MILLISECOND
/* How long a drain waits for a new client to start its request. */
#define GRACE (250 * MILLISECOND)

enum source { SOURCE_DAEMON, SOURCE_WAKEUP, SOURCE_HANGUPS, SOURCES };

struct loop {
    struct worker *worker;
    struct connections *all;
    struct pollfd sources[SOURCES];
    nanoseconds polled;
    nanoseconds wake_at; /* when there is something to do even if nothing happens */
    nanoseconds last_arrival;
};

/* Sleeps in poll if there is nothing to do. Returns whether poll reported events for the daemon. */
static bool wait_for_events(struct loop *loop) {
    nanoseconds now = loop->all->now;
    nanoseconds rest = earlier(daemon_may_rest(&loop->worker->daemon), loop->wake_at - now);
    if (rest <= 0 && now - loop->polled <= LONGEST_BETWEEN_POLLS) {
        return false;
    }
    int ready = poll(loop->sources, SOURCES, milliseconds_between(now, now + rest));
    loop->polled = connections_read_clock(loop->all);
    if (ready > 0 && loop->sources[SOURCE_WAKEUP].revents) {
        wakeup_clear_fd(&loop->all->wakeup);
    }
    if (ready > 0 && loop->sources[SOURCE_HANGUPS].revents) {
        hangups_take_events(&loop->worker->hangups);
    }
    return ready > 0 && loop->sources[SOURCE_DAEMON].revents;
}

static void take_arrivals(struct loop *loop, struct link *arrivals) {
    struct worker *worker = loop->worker;
    pthread_mutex_lock(&worker->arrivals_lock);
    list_move_all(arrivals, &worker->arrivals);
    pthread_mutex_unlock(&worker->arrivals_lock);
    loop->last_arrival = list_empty(arrivals) ? loop->last_arrival : loop->all->now;
}

/* Each deadline is lifted before it is acted on. A request whose job is running stays in its state,
 * and this loop would otherwise find it again. */
static void enforce_deadlines(struct connections *all) {
    for (struct lifecycle *late; (late = lifecycles_overdue(&all->lifecycles, all->now));) {
        struct connection *connection = CONTAINER_OF(late, struct connection, lifecycle);
        lifecycle_lift_deadline(&all->lifecycles, late);
        if (state_has_request(state_of(connection))) {
            all->callbacks->interrupt(connection, INTERRUPTION_DEADLINE);
        } else {
            connection_close(connection);
        }
    }
}

static void interrupt_for_exit(struct connection *connection) {
    connection->all->callbacks->interrupt(connection, INTERRUPTION_EXIT);
}

/* Whether a drain has something to wait for: a request, a new client, or an unsent response. */
static bool must_go_on_draining(const struct loop *loop) {
    const struct connections *all = loop->all;
    bool busy = all->wakeup.is_pending || all->now < loop->last_arrival + GRACE;
    for (enum state state = STATE_IDLE; state < STATES && !busy; state++) {
        busy = state_has_request(state) ? lifecycles_any(&all->lifecycles, state)
                                        : connections_have_unsent(all, state);
    }
    return busy && all->count > 0;
}

static bool goes_on(struct loop *loop) {
    enum drain_phase phase = loop->all->pool->phase;
    if (phase == PHASE_CLOSED) {
        loop->wake_at = earlier(loop->wake_at, loop->all->now + RECHECK_TIME);
        return must_go_on_draining(loop);
    }
    return phase != PHASE_OUT_OF_TIME;
}

static void run_round(struct loop *loop) {
    struct connections *all = loop->all;
    struct link arrivals;
    list_init(&arrivals);
    bool has_events = wait_for_events(loop);
    bool was_woken = wakeup_take(&all->wakeup);
    if (was_woken) {
        take_arrivals(loop, &arrivals);
    }
    if (was_woken && all->pool->crowded) {
        connections_close_idlest(all);
    }
    daemon_run(&loop->worker->daemon, &arrivals, has_events);
    connections_read_clock(all);
    enforce_deadlines(all);
    loop->wake_at = hangups_tend(&loop->worker->hangups, all->now);
    loop->wake_at = earlier(loop->wake_at, all->callbacks->tend(all, was_woken));
    loop->wake_at = earlier(loop->wake_at, lifecycles_next_deadline(&all->lifecycles));
}

static void *work(void *argument) {
    struct worker *worker = argument;
    struct connections *all = &worker->connections;
    struct loop loop = {.worker = worker,
                        .all = all,
                        .sources = {[SOURCE_DAEMON] = {daemon_fd(&worker->daemon), POLLIN, 0},
                                    [SOURCE_WAKEUP] = {all->wakeup.fd, POLLIN, 0},
                                    [SOURCE_HANGUPS] = {worker->hangups.watched, POLLIN, 0}},
                        .wake_at = NEVER};
    pthread_setname_np(pthread_self(), "worker");
    do {
        run_round(&loop);
    } while (goes_on(&loop));
    for (enum state state = STATE_HEAD; state_has_request(state); state++) {
        connections_visit(all, state, interrupt_for_exit);
    }
    if (!lifecycles_any(&all->lifecycles, STATE_SOLVING)) {
        daemon_stop(&worker->daemon);
        connections_visit(all, STATE_LINGERING, connection_close);
    }
    all->pool->workers_running--;
    wakeup_send(all->pool->wakeup);
    return NULL;
}

bool worker_start(struct worker *worker, struct pool *pool, const struct callbacks *callbacks,
                  void *context) {
    *worker = (struct worker){.arrivals_lock = PTHREAD_MUTEX_INITIALIZER, .hangups.watched = -1};
    list_init(&worker->arrivals);
    pool->workers_running++;
    if (connections_init(&worker->connections, pool, callbacks, context) &&
        hangups_open(&worker->hangups) &&
        daemon_start(&worker->daemon, &worker->connections, &worker->hangups) &&
        pthread_create(&worker->thread, NULL, work, worker) == 0) {
        return true;
    }
    pool->workers_running--;
    worker_free(worker);
    return false;
}

int worker_accept(struct worker *worker, int listener) {
    struct connection *connection = connection_accept(&worker->connections, listener);
    if (!connection) {
        return errno;
    }
    pthread_mutex_lock(&worker->arrivals_lock);
    list_move(&worker->arrivals, &connection->arrival);
    pthread_mutex_unlock(&worker->arrivals_lock);
    wakeup_send(&worker->connections.wakeup);
    return 0;
}

bool worker_join(struct worker *worker) {
    pthread_join(worker->thread, NULL);
    return !lifecycles_any(&worker->connections.lifecycles, STATE_SOLVING);
}

void worker_free(struct worker *worker) {
    daemon_stop(&worker->daemon);
    while (!list_empty(&worker->arrivals)) { /* accepted after the worker's last round */
        struct connection *late = CONTAINER_OF(worker->arrivals.next, struct connection, arrival);
        close(late->fd);
        connection_free(late);
    }
    if (worker->hangups.watched >= 0) {
        close(worker->hangups.watched);
    }
    wakeup_close(&worker->connections.wakeup);
}
