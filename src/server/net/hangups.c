#include "server/net/hangups.h"

#include "server/http/handoff.h"
#include "server/http/request.h"
#include "server/http/upload.h"
#include "server/net/worker.h"

#include <errno.h>
#include <sys/epoll.h>

enum { MOST_EVENTS = 64 };

bool hangups_watch(struct connection *connection) {
    bool lingering = state_of(connection) == STATE_LINGERING;
    struct epoll_event event = {lingering ? EPOLLIN : EPOLLRDHUP | EPOLLET, {.ptr = connection}};
    return epoll_ctl(connection->worker->watched, EPOLL_CTL_ADD, connection->fd, &event) == 0;
}

void hangups_forget(struct connection *connection) {
    epoll_ctl(connection->worker->watched, EPOLL_CTL_DEL, connection->fd, NULL);
    list_remove(&connection->hangup);
}

static void drop_input(struct connection *connection) {
    char dropped[64 * 1024];
    ssize_t size = recv(connection->fd, dropped, sizeof dropped, MSG_DONTWAIT);
    if (size == 0 || (size < 0 && errno != EAGAIN)) {
        connection_close(connection);
    }
}

void hangups_take_events(struct worker *worker) {
    struct epoll_event events[MOST_EVENTS];
    int count = epoll_wait(worker->watched, events, MOST_EVENTS, 0);
    for (int k = 0; k < count; k++) {
        struct connection *connection = events[k].data.ptr;
        if (state_of(connection) == STATE_LINGERING) {
            drop_input(connection);
        } else {
            connection->was_reset = events[k].events & (EPOLLERR | EPOLLHUP);
            list_move(&worker->hung_up, &connection->hangup);
        }
    }
}

/* A client that has only closed its sending side may still read, so its request is dropped only if
 * the body is incomplete. A reset drops any request whose job is not running. */
static bool is_abandoned(struct connection *connection) {
    switch (state_of(connection)) {
    case STATE_UPLOAD_WAITING:
        return connection->was_reset || upload_is_cut_short(connection);
    case STATE_JOB_WAITING:
        return connection->was_reset;
    case STATE_SOLVING:
        return connection->was_reset && handoff_cancel(connection);
    default:
        return false;
    }
}

static void tend(struct connection *connection) {
    enum state state = state_of(connection);
    if (is_abandoned(connection)) {
        request_cut_off(connection, ENDING_ABORTED);
    } else if (!state_is_suspended(state) && state != STATE_SENDING) {
        /* libmicrohttpd misses an end of input that arrives together with data. Shutting down a
         * side that the client has already closed loses nothing, and raises the event again. */
        shutdown(connection->fd, SHUT_RD);
    }
}

nanoseconds hangups_tend(struct worker *worker) {
    struct link *list = &worker->hung_up;
    if (list_empty(list)) {
        return NEVER;
    }
    if (worker->now >= worker->next_hangup_check) {
        for (struct link *link = list->next; link != list; link = link->next) {
            tend(CONTAINER_OF(link, struct connection, hangup));
        }
        worker->next_hangup_check = worker->now + RECHECK_TIME;
    }
    return worker->next_hangup_check;
}
