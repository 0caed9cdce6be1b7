#include "server/connections.h"

#include "server/listener.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { MOST_AT_ONCE = 64 };

#define ACCEPT_PAUSE (100 * MILLISECOND)
#define NUDGE_INTERVAL (20 * MILLISECOND)

static struct connection *first_in(const struct link *list) {
    return list_empty(list) ? NULL : CONTAINER_OF(list->next, struct connection, by_deadline);
}

static void discard(struct connections *connections, struct connection *connection) {
    list_remove(&connection->by_deadline);
    list_remove(&connection->by_hangup);
    connections->count--;
    free(connection);
}

static void end_lingering(struct connections *connections, struct connection *connection) {
    epoll_ctl(connections->events, EPOLL_CTL_DEL, connection->fd, NULL);
    close(connection->fd);
    discard(connections, connection);
}

bool connections_init(struct connections *connections) {
    for (size_t phase = 0; phase < PHASES; phase++) {
        list_init(&connections->phases[phase]);
    }
    list_init(&connections->hung_up);
    list_init(&connections->unclaimed);
    connections->events = epoll_create1(EPOLL_CLOEXEC);
    return connections->events >= 0;
}

static void discard_unclaimed(struct connections *connections) {
    for (struct link *link = connections->unclaimed.next; link != &connections->unclaimed;) {
        link = link->next;
        discard(connections, CONTAINER_OF(link->prev, struct connection, by_deadline));
    }
}

void connections_free(struct connections *connections) {
    struct link *lingering = &connections->phases[PHASE_LINGERING];
    for (struct link *link = lingering->next; link != lingering;) {
        link = link->next;
        end_lingering(connections, CONTAINER_OF(link->prev, struct connection, by_deadline));
    }
    discard_unclaimed(connections);
    close(connections->events);
}

void connection_enter(struct connections *connections, struct connection *connection,
                      enum phase phase, nanoseconds now) {
    connection->phase = phase;
    connection->deadline =
        now + (phase == PHASE_IDLE ? connections->idle_timeout : connections->request_timeout);
    list_move(&connections->phases[phase], &connection->by_deadline);
}

bool connections_can_accept(const struct connections *connections, nanoseconds now) {
    return connections->count < connections->most && now >= connections->accept_from;
}

/* The memory comes first, so that a client waits in the backlog rather than being dropped. */
static bool accept_one(struct connections *connections, int listener, struct MHD_Daemon *daemon) {
    struct connection *connection = calloc(1, sizeof *connection + connections->attached_size);
    if (!connection) {
        errno = ENOMEM;
        return false;
    }
    struct address peer = {.size = sizeof peer.v6};
    int fd = accept4(listener, &peer.any, &peer.size, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (fd < 0) {
        int error = errno;
        free(connection);
        errno = error;
        return false;
    }
    list_init(&connection->by_deadline);
    list_init(&connection->by_hangup);
    list_move(&connections->unclaimed, &connection->by_deadline);
    connections->count++;
    connections->last_accept = clock_now();
    return MHD_add_connection(daemon, fd, &peer.any, peer.size) == MHD_YES;
}

int connections_accept(struct connections *connections, int listener, struct MHD_Daemon *daemon) {
    int accepted = 0;
    for (; accepted < MOST_AT_ONCE && connections->count < connections->most; accepted++) {
        if (accept_one(connections, listener, daemon)) {
            continue;
        }
        if (errno != EMFILE && errno != ENFILE && errno != ENOMEM && errno != ENOBUFS) {
            break;
        }
        connections->accept_from = clock_now() + ACCEPT_PAUSE;
        return -1;
    }
    return accepted;
}

static bool watch(struct connections *connections, struct connection *connection, uint32_t events) {
    struct epoll_event event = {.events = events, .data.ptr = connection};
    return epoll_ctl(connections->events, EPOLL_CTL_ADD, connection->fd, &event) == 0;
}

static struct connection *claim(struct connections *connections, struct MHD_Connection *http) {
    struct connection *connection = first_in(&connections->unclaimed);
    connection->http = http;
    connection->fd = MHD_get_connection_info(http, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    connection_enter(connections, connection, PHASE_IDLE, clock_now());
    /* Should this fail, the deadlines still end the connection. */
    watch(connections, connection, EPOLLRDHUP | EPOLLET);
    return connection;
}

/* Closing a socket with unread bytes resets it, and the client may lose its answer. So a copy of
 * the descriptor outlives libmicrohttpd's. */
static void release(struct connections *connections, struct connection *connection) {
    connections->on_closing(connections->owner, connection);
    epoll_ctl(connections->events, EPOLL_CTL_DEL, connection->fd, NULL);
    list_remove(&connection->by_hangup);
    connection->http = NULL;
    connection->fd = connection->linger ? fcntl(connection->fd, F_DUPFD_CLOEXEC, 0) : -1;
    if (connection->fd < 0) {
        discard(connections, connection);
    } else if (watch(connections, connection, EPOLLIN)) {
        connection_enter(connections, connection, PHASE_LINGERING, clock_now());
    } else {
        end_lingering(connections, connection);
    }
}

void connections_notify(void *connections, struct MHD_Connection *http, void **context,
                        enum MHD_ConnectionNotificationCode code) {
    if (code == MHD_CONNECTION_NOTIFY_STARTED) {
        *context = claim(connections, http);
    } else {
        release(connections, *context);
    }
}

static void drop_input(struct connections *connections, struct connection *connection) {
    char dropped[64 * 1024];
    ssize_t size = recv(connection->fd, dropped, sizeof dropped, MSG_DONTWAIT);
    if (size == 0 || (size < 0 && errno != EAGAIN)) {
        end_lingering(connections, connection);
    }
}

void connections_check(struct connections *connections) {
    struct epoll_event events[MOST_AT_ONCE];
    int count = epoll_wait(connections->events, events, MOST_AT_ONCE, 0);
    for (int k = 0; k < count; k++) {
        struct connection *connection = events[k].data.ptr;
        if (connection->phase == PHASE_LINGERING) {
            drop_input(connections, connection);
            continue;
        }
        list_move(&connections->hung_up, &connection->by_hangup);
        /* A mere end of input is no reason: such a client may still be reading. */
        if (connection->phase == PHASE_WAITING && events[k].events & (EPOLLERR | EPOLLHUP)) {
            connections->on_abandoned(connections->owner, connection, true);
        }
    }
}

/* libmicrohttpd misses an end of input that arrives together with data. Shutting down a side that
 * the client has already closed loses nothing, and raises the event again. */
static void nudge_hung_up(struct connections *connections, nanoseconds now) {
    for (struct link *link = connections->hung_up.next; link != &connections->hung_up;
         link = link->next) {
        struct connection *connection = CONTAINER_OF(link, struct connection, by_hangup);
        if (connection->phase == PHASE_IDLE || connection->phase == PHASE_RECEIVING) {
            shutdown(connection->fd, SHUT_RD);
        }
    }
    connections->next_nudge = now + NUDGE_INTERVAL;
}

void connection_expire(struct connections *connections, struct connection *connection) {
    list_remove(&connection->by_deadline);
    if (connection->phase == PHASE_LINGERING) {
        end_lingering(connections, connection);
        return;
    }
    if (connection->phase == PHASE_WAITING) {
        connections->on_abandoned(connections->owner, connection, false);
        return;
    }
    if (connection->phase == PHASE_SENDING) {
        /* Or the kernel would go on holding the unread response. */
        setsockopt(connection->fd, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0},
                   sizeof(struct linger));
    }
    connection->timed_out = true;
    shutdown(connection->fd, SHUT_RDWR); /* libmicrohttpd notices, and closes */
}

static void expire_until(struct connections *connections, enum phase phase, nanoseconds time) {
    struct link *list = &connections->phases[phase];
    for (struct link *link = list->next; link != list;) {
        struct connection *connection = CONTAINER_OF(link, struct connection, by_deadline);
        if (connection->deadline > time) {
            return;
        }
        link = link->next;
        connection_expire(connections, connection);
    }
}

void connections_expire(struct connections *connections, nanoseconds now) {
    discard_unclaimed(connections);
    for (enum phase phase = 0; phase < PHASES; phase++) {
        expire_until(connections, phase, now);
    }
    if (!list_empty(&connections->hung_up) && now >= connections->next_nudge) {
        nudge_hung_up(connections, now);
    }
}

void connections_stop_waiting(struct connections *connections) {
    expire_until(connections, PHASE_WAITING, NEVER);
}

static bool any_unsent(const struct link *list) {
    for (struct link *link = list->next; link != list; link = link->next) {
        int unsent = 0;
        ioctl(CONTAINER_OF(link, struct connection, by_deadline)->fd, TIOCOUTQ, &unsent);
        if (unsent > 0) {
            return true;
        }
    }
    return false;
}

bool connections_have_unsent(const struct connections *connections) {
    return any_unsent(&connections->phases[PHASE_IDLE]) ||
           any_unsent(&connections->phases[PHASE_LINGERING]);
}

nanoseconds connections_next_time(const struct connections *connections, nanoseconds now) {
    nanoseconds next = list_empty(&connections->hung_up) ? NEVER : connections->next_nudge;
    for (size_t phase = 0; phase < PHASES; phase++) {
        const struct connection *first = first_in(&connections->phases[phase]);
        next = first ? earlier(next, first->deadline) : next;
    }
    return connections->accept_from > now ? earlier(next, connections->accept_from) : next;
}
