/* A connection, and the set of connections that one worker owns. Only that worker's thread may call
 * these functions, unless a comment says otherwise. */
#ifndef SERVER_NET_CONNECTION_H
#define SERVER_NET_CONNECTION_H

#include "base/clock.h"
#include "base/span.h"
#include "base/wakeup.h"
#include "server/net/lifecycle.h"
#include "server/net/listener.h"

#include <microhttpd.h>

/* A drain is the orderly stop after a signal. Only the main thread changes its phase. */
enum drain_phase {
    PHASE_SERVING,
    PHASE_DRAINING,   /* a signal has come, and it still accepts connections */
    PHASE_CLOSED,     /* drain-delay has passed, and it accepts no more */
    PHASE_OUT_OF_TIME /* drain-timeout has passed too */
};

/* The limits and counts of one listening port. The main thread and that port's workers share it.
 * Set the first group of members before any worker starts. */
struct pool {
    size_t max_connections;
    nanoseconds idle_timeout;
    nanoseconds request_timeout;
    nanoseconds max_age;   /* a response on an older connection is its last; or NEVER */
    struct wakeup *wakeup; /* the main thread's */

    _Atomic enum drain_phase phase;
    atomic_bool crowded; /* clients wait in the backlog because of max-connections */
    atomic_size_t connections;
    atomic_size_t evicted; /* how many idle connections were closed for new ones */
    atomic_size_t workers_running;
};

static inline bool pool_is_full(const struct pool *pool) {
    return pool->connections >= pool->max_connections;
}

/* Why a request is being told to stop. */
enum interruption {
    INTERRUPTION_DEADLINE, /* its state has lasted too long */
    INTERRUPTION_HANGUP,   /* it is suspended, and its client has closed or reset the connection */
    INTERRUPTION_EXIT      /* drain-timeout has passed, and the worker is about to end */
};

struct connection;
struct connections;

/* The net folder knows nothing about requests, and calls these functions for them. Each is called
 * on the worker's thread. */
struct callbacks {
    size_t request_size; /* the bytes that each connection keeps for its request */

    /* A request line has arrived. */
    void (*begin)(struct connection *connection, const char *target);
    /* libmicrohttpd's handler. *context is the connection. */
    MHD_AccessHandlerCallback advance;
    /* libmicrohttpd is done with the request, if there is one. It may be called twice. */
    void (*end)(struct connection *connection, bool completed);
    void (*interrupt)(struct connection *connection, enum interruption interruption);
    /* Called once in each round of the loop. Returns when it next has something to do. */
    nanoseconds (*tend)(struct connections *all, bool was_woken);
};

struct connections {
    struct pool *pool;
    const struct callbacks *callbacks;
    void *context;        /* for the callbacks */
    struct wakeup wakeup; /* any thread may send it */
    atomic_size_t count;  /* any thread may read it */
    struct lifecycles lifecycles;
    nanoseconds now; /* as of the last connections_read_clock, which is good enough for deadlines */
};

struct connection {
    struct connections *all;
    struct MHD_Connection *http; /* NULL until libmicrohttpd has it, and while it lingers */
    int fd;
    struct address peer;
    char peer_name[INET6_ADDRSTRLEN];
    struct link arrival; /* in a list of new connections, until libmicrohttpd has it */
    struct link hangup;  /* in the list of those whose clients have gone */
    struct lifecycle lifecycle;
    nanoseconds opened;
    bool was_suspended; /* since libmicrohttpd last called the handler */
    /* It closes after this response. Input is drained first, so that the client gets no reset. */
    bool lingers;
    max_align_t request[];
};

static inline enum state state_of(const struct connection *connection) {
    return connection->lifecycle.state;
}

/* Returns false if it cannot open the wakeup. Close the wakeup in either case. */
bool connections_init(struct connections *all, struct pool *pool, const struct callbacks *callbacks,
                      void *context);

nanoseconds connections_read_clock(struct connections *all);

/* Visits each connection in the state. The visitor may move or free that one, but no other. */
void connections_visit(struct connections *all, enum state state,
                       void (*visit)(struct connection *connection));

/* Whether any connection in the state has bytes that its client has yet to take. */
bool connections_have_unsent(const struct connections *all, enum state state);

/* Closes the connection that has been idle the longest since a response, if that is a second or
 * more. */
void connections_close_idlest(struct connections *all);

/* For the main thread. Returns NULL and sets errno if it took no connection. */
struct connection *connection_accept(struct connections *all, int listener);

/* Starts the lifecycle of a connection that libmicrohttpd has taken. */
void connection_attach(struct connection *connection, struct MHD_Connection *http);

/* Call this when libmicrohttpd has closed the connection. Returns true if it now lingers. Otherwise
 * it has been freed. */
bool connection_detach(struct connection *connection);

/* Frees one whose descriptor is closed, or is libmicrohttpd's to close. */
void connection_free(struct connection *connection);

/* Changes the state, and suspends or resumes the connection to match. Only libmicrohttpd's handler
 * may move it from a state that is not suspended to one that is. */
void connection_enter(struct connection *connection, enum state state);

/* Call this before each call of libmicrohttpd's handler. It undoes a workaround in `suspend`. */
void connection_note_call(struct connection *connection);

/* Whether its client should open a new connection for its next request. */
bool connection_should_end(const struct connection *connection);

/* Makes the next response the connection's last. */
void connection_close_after_response(struct connection *connection);

/* Closes both directions. Any request on it must have been logged. A lingering connection is freed
 * at once. Any other is freed when libmicrohttpd notices the close. */
void connection_close(struct connection *connection);

#endif
