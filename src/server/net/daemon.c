#include "server/net/daemon.h"

#include <assert.h>

/* If a chunk's size line overflows its buffer, libmicrohttpd reports work for ever, and the worker
 * would spin. So the worker starts to pause after this many runs that never call the handler. A
 * long head must still get through: libmicrohttpd 1.0 grows its buffer by only 128 bytes in each
 * run. */
enum { MOST_FUTILE_RUNS = LIBRARY_BUFFER / 128 };
#define FUTILE_PAUSE (10 * MILLISECOND)

static struct connection *arrival_at(const struct link *link) {
    return CONTAINER_OF(link, struct connection, arrival);
}

/* Finds our connection for one that libmicrohttpd announces. It searches from the newest, since an
 * older connection that failed may have had the same descriptor. */
static struct connection *claim(struct daemon *daemon, struct MHD_Connection *http) {
    int fd = MHD_get_connection_info(http, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    struct link *link = daemon->unclaimed.prev;
    for (; arrival_at(link)->fd != fd; link = link->prev) {
        assert(link->prev != &daemon->unclaimed);
    }
    struct connection *connection = arrival_at(link);
    connection_attach(connection, http);
    hangups_watch(daemon->hangups, connection); /* if this fails, the deadlines still end it */
    return connection;
}

static void release(struct daemon *daemon, struct connection *connection) {
    /* libmicrohttpd does not end a request when it fails to send an error of its own, as happens
     * for a query with hundreds of parameters. */
    daemon->all->callbacks->end(connection, false);
    hangups_forget(daemon->hangups, connection);
    if (connection_detach(connection) && !hangups_watch(daemon->hangups, connection)) {
        connection_close(connection);
    }
}

static void on_connection(void *daemon, struct MHD_Connection *http, void **context,
                          enum MHD_ConnectionNotificationCode code) {
    if (code == MHD_CONNECTION_NOTIFY_STARTED) {
        *context = claim(daemon, http);
    } else {
        release(daemon, *context);
    }
}

static void *on_request_line(void *unused, const char *target, struct MHD_Connection *http) {
    (void)unused;
    struct connection *connection =
        MHD_get_connection_info(http, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    if (state_of(connection) != STATE_CLOSING) {
        connection->all->callbacks->begin(connection, target ? target : "");
    }
    return connection;
}

static enum MHD_Result on_request(void *argument, struct MHD_Connection *http, const char *path,
                                  const char *method, const char *version, const char *data,
                                  size_t *size, void **context) {
    struct daemon *daemon = argument;
    daemon->futile_runs = 0;
    connection_note_call(*context);
    return daemon->all->callbacks->advance(NULL, http, path, method, version, data, size, context);
}

static void on_request_end(void *unused, struct MHD_Connection *http, void **context,
                           enum MHD_RequestTerminationCode reason) {
    (void)unused;
    (void)http;
    struct connection *connection = *context;
    if (connection) {
        connection->all->callbacks->end(connection, reason == MHD_REQUEST_TERMINATED_COMPLETED_OK);
    }
    *context = NULL;
}

bool daemon_start(struct daemon *daemon, struct connections *all, struct hangups *hangups) {
    *daemon = (struct daemon){.all = all, .hangups = hangups};
    list_init(&daemon->unclaimed);
    /* The increment lets reads grow past half of the buffer, so that an upload takes fewer. */
    /* clang-format off */
    daemon->library = MHD_start_daemon(
        MHD_USE_EPOLL | MHD_USE_NO_LISTEN_SOCKET | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL,
        on_request, daemon,
        MHD_OPTION_URI_LOG_CALLBACK, on_request_line, NULL,
        MHD_OPTION_NOTIFY_COMPLETED, on_request_end, NULL,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, daemon,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)all->pool->max_connections + 1,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)LIBRARY_BUFFER,
        MHD_OPTION_CONNECTION_MEMORY_INCREMENT, (size_t)LIBRARY_BUFFER,
        MHD_OPTION_END);
    /* clang-format on */
    return daemon->library != NULL;
}

void daemon_stop(struct daemon *daemon) {
    if (daemon->library) {
        MHD_stop_daemon(daemon->library);
        daemon->library = NULL;
    }
}

int daemon_fd(const struct daemon *daemon) {
    return MHD_get_daemon_info(daemon->library, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
}

nanoseconds daemon_may_rest(const struct daemon *daemon) {
    MHD_UNSIGNED_LONG_LONG milliseconds = 0;
    if (MHD_get_timeout(daemon->library, &milliseconds) == MHD_YES && milliseconds == 0) {
        return daemon->futile_runs < MOST_FUTILE_RUNS ? 0 : FUTILE_PAUSE;
    }
    /* libmicrohttpd needs another run to refuse a head that is too long, but does not ask for
     * one. */
    return lifecycles_any(&daemon->all->lifecycles, STATE_HEAD) ? RECHECK_TIME : NEVER;
}

/* libmicrohttpd 0.9.75 announces a connection as it is added, and 1.0 in the next run. Both close
 * the descriptor if they fail, so one that is still unclaimed after the run only needs freeing. */
void daemon_run(struct daemon *daemon, struct link *arrivals, bool has_events) {
    while (!list_empty(arrivals)) {
        struct connection *connection = arrival_at(arrivals->next);
        list_move(&daemon->unclaimed, &connection->arrival);
        MHD_add_connection(daemon->library, connection->fd, &connection->peer.any,
                           connection->peer.size);
    }
    daemon->futile_runs = has_events ? 0 : daemon->futile_runs + 1;
    MHD_run(daemon->library);
    while (!list_empty(&daemon->unclaimed)) {
        connection_free(arrival_at(daemon->unclaimed.next));
    }
}
