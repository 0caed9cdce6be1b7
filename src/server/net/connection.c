#include "server/net/connection.h"

#include "server/net/sockets.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>

/* Longer than any setting, so that libmicrohttpd never acts on it. */
enum { ENDLESS_SECONDS = 4000000 };

#define IDLE_ENOUGH SECOND
/* Linux knows only this exactly when data last arrived. */
#define KERNEL_TICK (10 * MILLISECOND)

static struct connection *connection_at(const struct link *link) {
    return CONTAINER_OF(link, struct connection, lifecycle.deadline.link);
}

bool connections_init(struct connections *all, struct pool *pool, const struct callbacks *callbacks,
                      void *context) {
    *all = (struct connections){
        .pool = pool, .callbacks = callbacks, .context = context, .now = clock_now()};
    lifecycles_init(&all->lifecycles, pool->idle_timeout, pool->request_timeout);
    return wakeup_open(&all->wakeup);
}

nanoseconds connections_read_clock(struct connections *all) {
    return all->now = clock_now();
}

void connections_visit(struct connections *all, enum state state,
                       void (*visit)(struct connection *connection)) {
    struct link *list = &all->lifecycles.members[state];
    for (struct link *link = list->next; link != list;) {
        struct connection *connection = connection_at(link);
        link = link->next;
        visit(connection);
    }
}

bool connections_have_unsent(const struct connections *all, enum state state) {
    const struct link *list = &all->lifecycles.members[state];
    for (const struct link *link = list->next; link != list; link = link->next) {
        if (socket_unsent(connection_at(link)->fd) > 0) {
            return true;
        }
    }
    return false;
}

/* A connection without a request may still be in use. Its client may be reading the answer, or
 * sending the next request line, or sending the rest of a body that was refused. */
static bool lies_idle(const struct connection *connection) {
    nanoseconds age = connection->all->now - connection->lifecycle.entered;
    nanoseconds least_silence = state_of(connection) == STATE_IDLE ? age : IDLE_ENOUGH;
    return age >= IDLE_ENOUGH &&
           socket_since_received(connection->fd) + KERNEL_TICK >= least_silence &&
           socket_unread(connection->fd) == 0 && socket_unsent(connection->fd) == 0;
}

/* Connections that are closing anyway go first. Each list starts with its oldest member. */
void connections_close_idlest(struct connections *all) {
    static const enum state answered[] = {STATE_LINGERING, STATE_CLOSING, STATE_IDLE};
    for (size_t k = 0; k < COUNT_OF(answered); k++) {
        struct link *list = &all->lifecycles.members[answered[k]];
        for (struct link *link = list->next; link != list; link = link->next) {
            if (lies_idle(connection_at(link))) {
                all->pool->evicted++;
                connection_close(connection_at(link));
                return;
            }
        }
    }
}

/* It allocates before it accepts, so that a lack of memory leaves the client in the backlog instead
 * of dropping it. */
struct connection *connection_accept(struct connections *all, int listener) {
    struct connection *connection = calloc(1, sizeof *connection + all->callbacks->request_size);
    if (!connection) {
        return NULL;
    }
    struct address *peer = &connection->peer;
    peer->size = sizeof peer->v6;
    connection->fd = accept4(listener, &peer->any, &peer->size, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (connection->fd < 0) {
        int error = errno;
        free(connection);
        errno = error;
        return NULL;
    }
    connection->all = all;
    list_init(&connection->arrival);
    list_init(&connection->hangup);
    list_init(&connection->lifecycle.deadline.link);
    all->count++;
    all->pool->connections++;
    return connection;
}

void connection_attach(struct connection *connection, struct MHD_Connection *http) {
    list_remove(&connection->arrival);
    connection->http = http;
    connection->opened = connection->all->now;
    address_name(&connection->peer, connection->peer_name);
    lifecycle_start(&connection->all->lifecycles, &connection->lifecycle, connection->all->now);
}

/* Closing a socket with unread bytes resets it, and the client may lose its answer. So a connection
 * that lingers keeps a copy of the descriptor when libmicrohttpd closes its own. */
bool connection_detach(struct connection *connection) {
    if (state_of(connection) != STATE_CLOSING) {
        connection_enter(connection, STATE_CLOSING);
    }
    connection->http = NULL;
    connection->fd = connection->lingers ? fcntl(connection->fd, F_DUPFD_CLOEXEC, 0) : -1;
    if (connection->fd < 0) {
        connection_free(connection);
        return false;
    }
    connection_enter(connection, STATE_LINGERING);
    return true;
}

void connection_free(struct connection *connection) {
    struct connections *all = connection->all;
    list_remove(&connection->arrival);
    list_remove(&connection->hangup);
    list_remove(&connection->lifecycle.deadline.link);
    free(connection);
    all->count--;
    if (all->pool->connections-- == all->pool->max_connections) {
        wakeup_send(all->pool->wakeup);
    }
}

/* This works around a fault in libmicrohttpd. When it resumes a connection, it reads before it
 * calls the handler. It would then drop a client that has closed its sending side during the wait.
 * But it calls the handler first if the connection has a timeout of its own. So the connection gets
 * one until that call. */
static void suspend(struct connection *connection) {
    MHD_set_connection_option(connection->http, MHD_CONNECTION_OPTION_TIMEOUT,
                              (unsigned)ENDLESS_SECONDS);
    MHD_suspend_connection(connection->http);
    connection->was_suspended = true;
}

void connection_note_call(struct connection *connection) {
    assert(!state_is_suspended(state_of(connection)));
    if (connection->was_suspended) {
        MHD_set_connection_option(connection->http, MHD_CONNECTION_OPTION_TIMEOUT, 0U);
        connection->was_suspended = false;
    }
}

void connection_enter(struct connection *connection, enum state state) {
    struct connections *all = connection->all;
    bool suspended = state_is_suspended(state_of(connection));
    lifecycle_enter(&all->lifecycles, &connection->lifecycle, state, all->now);
    if (state_is_suspended(state) && !suspended) {
        suspend(connection);
    } else if (suspended && !state_is_suspended(state)) {
        MHD_resume_connection(connection->http);
        wakeup_send(&all->wakeup); /* so that the loop runs libmicrohttpd again */
    }
}

bool connection_should_end(const struct connection *connection) {
    const struct pool *pool = connection->all->pool;
    return pool->phase != PHASE_SERVING || pool->crowded ||
           connection->all->now - connection->opened >= pool->max_age;
}

void connection_close_after_response(struct connection *connection) {
    connection->lingers = true;
}

void connection_close(struct connection *connection) {
    if (state_of(connection) == STATE_LINGERING) {
        close(connection->fd);
        connection_free(connection);
        return;
    }
    if (state_of(connection) != STATE_CLOSING) {
        connection_enter(connection, STATE_CLOSING);
    }
    lifecycle_lift_deadline(&connection->all->lifecycles, &connection->lifecycle);
    connection->lingers = false;
    shutdown(connection->fd, SHUT_RDWR);
}
