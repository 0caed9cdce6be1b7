#include "server/net/connection.h"

#include "server/http/request.h"
#include "server/net/hangups.h"
#include "server/net/worker.h"
#include "server/process/sizing.h"

#include <assert.h>
#include <fcntl.h>
#include <stdlib.h>

/* libmicrohttpd's own record of a connection takes under a kilobyte. */
_Static_assert(LIBRARY_BUFFER + 1024 + sizeof(struct connection) <= CONNECTION_MEMORY,
               "the sizing rule allows too little for a connection");

/* Longer than any setting, so that libmicrohttpd never acts on it. */
enum { ENDLESS_SECONDS = 4000000 };

static void discard(struct connection *connection) {
    struct worker *worker = connection->worker;
    struct service *service = worker->service;
    list_remove(&connection->lifecycle.deadline.link);
    list_remove(&connection->idle_since.link);
    list_remove(&connection->hangup);
    free(connection);
    worker->connections--;
    if (service->connections-- == service->config->max_connections) {
        doorbell_ring(&service->doorbell);
    }
}

static void visit_all(struct link *list, void (*visit)(struct connection *connection)) {
    for (struct link *link = list->next; link != list;) {
        struct connection *connection = connection_at(link);
        link = link->next;
        visit(connection);
    }
}

void connections_visit(struct worker *worker, enum state state,
                       void (*visit)(struct connection *connection)) {
    visit_all(&worker->lifecycles.members[state], visit);
}

/* libmicrohttpd 0.9.75 announces the connection within the call, and 1.0 in its next run. Both
 * close the descriptor if they fail. */
static void adopt(struct connection *connection) {
    struct worker *worker = connection->worker;
    list_init(&connection->idle_since.link);
    list_init(&connection->hangup);
    list_move(&worker->unclaimed, &connection->lifecycle.deadline.link);
    worker->last_arrival = worker->now;
    worker->must_run = true;
    MHD_add_connection(worker->daemon, connection->fd, &connection->peer.any,
                       connection->peer.size);
}

void connections_adopt(struct worker *worker) {
    struct link arrivals;
    list_init(&arrivals);
    pthread_mutex_lock(&worker->arrivals_lock);
    list_move_all(&arrivals, &worker->arrivals);
    pthread_mutex_unlock(&worker->arrivals_lock);
    visit_all(&arrivals, adopt);
}

void connections_drop_unclaimed(struct worker *worker) {
    visit_all(&worker->unclaimed, discard);
}

/* It searches from the newest, since an older one that failed may have had the same fd. */
static struct connection *claim(struct worker *worker, struct MHD_Connection *http) {
    int fd = MHD_get_connection_info(http, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    struct link *link = worker->unclaimed.prev;
    for (; connection_at(link)->fd != fd; link = link->prev) {
        assert(link->prev != &worker->unclaimed);
    }
    struct connection *connection = connection_at(link);
    list_remove(link);
    connection->http = http;
    lifecycle_start(&worker->lifecycles, &connection->lifecycle, worker->now);
    hangups_watch(connection); /* should this fail, the deadlines still end the connection */
    return connection;
}

/* Closing a socket with unread bytes resets it, and the client may lose its answer. So a connection
 * that lingers keeps a copy of the descriptor when libmicrohttpd closes its own. */
static void release(struct connection *connection) {
    /* libmicrohttpd does not end a request when it fails to send an error of its own, as happens
     * for a query with hundreds of parameters. */
    request_end(connection, ENDING_ABORTED);
    if (state_of(connection) != STATE_CLOSING) {
        connection_enter(connection, STATE_CLOSING);
    }
    hangups_forget(connection);
    connection->http = NULL;
    connection->fd = connection->lingers ? fcntl(connection->fd, F_DUPFD_CLOEXEC, 0) : -1;
    if (connection->fd < 0) {
        discard(connection);
        return;
    }
    connection_enter(connection, STATE_LINGERING);
    if (!hangups_watch(connection)) {
        connection_close(connection);
    }
}

void connections_notify(void *worker, struct MHD_Connection *http, void **context,
                        enum MHD_ConnectionNotificationCode code) {
    if (code == MHD_CONNECTION_NOTIFY_STARTED) {
        *context = claim(worker, http);
    } else {
        release(*context);
    }
}

/* On resuming a connection, libmicrohttpd reads before it calls the handler, and so would drop a
 * client that has closed its sending side meanwhile. But it calls the handler first if the
 * connection has a timeout of its own, so it gets one until that call. */
static void suspend(struct connection *connection) {
    MHD_set_connection_option(connection->http, MHD_CONNECTION_OPTION_TIMEOUT,
                              (unsigned)ENDLESS_SECONDS);
    MHD_suspend_connection(connection->http);
    connection->was_suspended = true;
}

void connection_note_call(struct connection *connection) {
    assert(!state_is_suspended(state_of(connection)));
    connection->worker->handler_calls++;
    if (connection->was_suspended) {
        MHD_set_connection_option(connection->http, MHD_CONNECTION_OPTION_TIMEOUT, 0U);
        connection->was_suspended = false;
    }
}

void connection_enter(struct connection *connection, enum state state) {
    struct worker *worker = connection->worker;
    bool suspended = state_is_suspended(state_of(connection));
    lifecycle_enter(&worker->lifecycles, &connection->lifecycle, state, worker->now);
    if (state_is_suspended(state) && !suspended) {
        suspend(connection);
    } else if (suspended && !state_is_suspended(state)) {
        MHD_resume_connection(connection->http);
        worker->must_run = true;
    }
    if (state == STATE_HEAD) {
        list_remove(&connection->idle_since.link);
    } else if (!state_has_request(state)) {
        connection->idle_since.time = worker->now;
        timeline_move(&worker->idlers, &connection->idle_since);
    }
}

void connection_close(struct connection *connection) {
    if (state_of(connection) == STATE_LINGERING) {
        hangups_forget(connection);
        close(connection->fd);
        discard(connection);
        return;
    }
    if (state_of(connection) != STATE_CLOSING) {
        connection_enter(connection, STATE_CLOSING);
    }
    lifecycle_lift_deadline(&connection->worker->lifecycles, &connection->lifecycle);
    list_remove(&connection->idle_since.link);
    connection->lingers = false;
    shutdown(connection->fd, SHUT_RDWR);
}
