/* A connection, with the request that is on it. Only its worker touches it, except that admission
 * has its ticket, and that a solver has its task, job and account while it is in STATE_SOLVING. */
#ifndef SERVER_NET_CONNECTION_H
#define SERVER_NET_CONNECTION_H

#include "server/http/head.h"
#include "server/http/pace.h"
#include "server/http/routes.h"
#include "server/load/admission.h"
#include "server/load/solvers.h"
#include "server/net/lifecycle.h"
#include "server/net/listener.h"

#include <stdalign.h>

/* How soon a worker looks again at whatever can change without an event to say so. */
#define RECHECK_TIME (20 * MILLISECOND)

enum { POCKET_SIZE = 2048 };

struct request {
    nanoseconds started;
    char id[MAX_REQUEST_ID + 1];
    char trace_id[TRACE_ID_SIZE + 1]; /* or empty */
    char method[16];
    enum route route;
    const struct asset *asset;
    bool nul_in_path;
    bool preflight;
    bool bad_coding; /* its Content-Encoding is not supported */
    size_t promised; /* the Content-Length, or 0 */
    size_t received; /* of the body, whether kept or not */
    struct pace pace;
    unsigned status; /* 0 until it is answered */
    size_t response_size;
    struct account account;
    struct ticket ticket;
    struct task task;
    struct job job; /* it also holds the problem and the response of a request that needs no job */
    alignas(max_align_t) char pocket[POCKET_SIZE];
};

struct connection {
    struct worker *worker;
    struct MHD_Connection *http; /* NULL while lingering */
    int fd;
    struct address peer;
    char peer_name[INET6_ADDRSTRLEN]; /* empty until the log needs it */
    struct lifecycle lifecycle;
    struct moment idle_since; /* in the worker's idlers */
    struct link hangup;       /* in the worker's hung_up */
    bool was_reset;
    bool was_suspended; /* since libmicrohttpd last called the handler */
    bool lingers;       /* it closes after this response, without resetting an upload */
    struct request request;
};

static inline enum state state_of(const struct connection *connection) {
    return connection->lifecycle.state;
}

/* The connection that a link in one of the lifecycles' lists belongs to. */
static inline struct connection *connection_at(const struct link *link) {
    return CONTAINER_OF(link, struct connection, lifecycle.deadline.link);
}

/* Visits each connection in the state. The visitor may move or free that one, but no other. */
void connections_visit(struct worker *worker, enum state state,
                       void (*visit)(struct connection *connection));

/* Gives the worker's arrivals to its daemon. */
void connections_adopt(struct worker *worker);

/* After each run of the daemon: frees the connections that it failed to take. */
void connections_drop_unclaimed(struct worker *worker);

/* For MHD_OPTION_NOTIFY_CONNECTION. */
void connections_notify(void *worker, struct MHD_Connection *http, void **context,
                        enum MHD_ConnectionNotificationCode code);

/* Changes the state, and suspends or resumes the connection to match. Only libmicrohttpd's handler
 * may move it from a state that is not suspended to one that is. */
void connection_enter(struct connection *connection, enum state state);

/* Call it first in each call of the handler. It counts the call as progress for the worker, and
 * removes the timeout that suspending the connection gave it. */
void connection_note_call(struct connection *connection);

/* Closes it both ways. Any request on it must have been reported. It is freed at once if it was
 * lingering, and otherwise when libmicrohttpd notices. */
void connection_close(struct connection *connection);

#endif
