#include "server/net/hangups.h"

#include <errno.h>
#include <sys/epoll.h>

enum { MOST_EVENTS = 64 };

bool hangups_open(struct hangups *hangups) {
    *hangups = (struct hangups){.watched = epoll_create1(EPOLL_CLOEXEC)};
    list_init(&hangups->gone);
    return hangups->watched >= 0;
}

bool hangups_watch(struct hangups *hangups, struct connection *connection) {
    bool lingering = state_of(connection) == STATE_LINGERING;
    struct epoll_event event = {lingering ? EPOLLIN : EPOLLRDHUP | EPOLLET, {.ptr = connection}};
    return epoll_ctl(hangups->watched, EPOLL_CTL_ADD, connection->fd, &event) == 0;
}

void hangups_forget(struct hangups *hangups, struct connection *connection) {
    epoll_ctl(hangups->watched, EPOLL_CTL_DEL, connection->fd, NULL);
    list_remove(&connection->hangup);
}

static void drop_input(struct connection *connection) {
    char dropped[64 * 1024];
    ssize_t size = recv(connection->fd, dropped, sizeof dropped, MSG_DONTWAIT);
    if (size == 0 || (size < 0 && errno != EAGAIN)) {
        connection_close(connection);
    }
}

void hangups_take_events(struct hangups *hangups) {
    struct epoll_event events[MOST_EVENTS];
    int count = epoll_wait(hangups->watched, events, MOST_EVENTS, 0);
    for (int k = 0; k < count; k++) {
        struct connection *connection = events[k].data.ptr;
        if (state_of(connection) == STATE_LINGERING) {
            drop_input(connection);
        } else {
            list_move(&hangups->gone, &connection->hangup);
        }
    }
}

static void tend(struct connection *connection) {
    if (state_is_suspended(state_of(connection))) {
        connection->all->callbacks->interrupt(connection, INTERRUPTION_HANGUP);
    } else if (state_of(connection) != STATE_SENDING) {
        /* libmicrohttpd misses an end of input that arrives together with data. Shutting down a
         * side that the client has already closed loses nothing, and raises the event again. */
        shutdown(connection->fd, SHUT_RD);
    }
}

nanoseconds hangups_tend(struct hangups *hangups, nanoseconds now) {
    struct link *list = &hangups->gone;
    if (list_empty(list)) {
        return NEVER;
    }
    if (now >= hangups->next_check) {
        for (struct link *link = list->next; link != list; link = link->next) {
            tend(CONTAINER_OF(link, struct connection, hangup));
        }
        hangups->next_check = now + RECHECK_TIME;
    }
    return hangups->next_check;
}
