/* What libmicrohttpd does not do for a connection: accept it calmly at a limit, hold it to whole-
 * request deadlines, notice every hang-up, and close it without resetting an upload.
 * For the network thread only. */
#ifndef SERVER_CONNECTIONS_H
#define SERVER_CONNECTIONS_H

#include "base/list.h"
#include "server/clock.h"

#include <microhttpd.h>
#include <stdalign.h>

enum phase {
    PHASE_IDLE,      /* waiting for a request line */
    PHASE_RECEIVING, /* to the end of the body */
    PHASE_WAITING,   /* for a worker; expiry is the owner's business */
    PHASE_SENDING,
    PHASE_LINGERING, /* answered and closed for writing; the rest is read and dropped */
    PHASES
};

struct connection {
    struct link by_deadline;
    struct link by_hangup;
    struct MHD_Connection *http; /* NULL while lingering */
    int fd;
    enum phase phase;
    nanoseconds deadline;
    bool timed_out;
    bool linger;                          /* set this before a response that closes it */
    alignas(max_align_t) char attached[]; /* the owner's */
};

/* Set the members up to `on_closing`, then call connections_init. */
struct connections {
    size_t most;
    size_t attached_size;
    nanoseconds idle_timeout;
    nanoseconds request_timeout;
    void *owner;
    /* A waiting connection has expired or, if `reset`, lost its client. */
    void (*on_abandoned)(void *owner, struct connection *connection, bool reset);
    void (*on_closing)(void *owner, struct connection *connection);

    int events;                 /* an epoll set: call connections_check when it is readable */
    struct link phases[PHASES]; /* one timeout a phase, so each list is in order of deadline */
    struct link hung_up;
    struct link unclaimed; /* allocated for sockets that libmicrohttpd has yet to announce */
    size_t count;
    nanoseconds accept_from; /* later than now after running out of descriptors or memory */
    nanoseconds last_accept;
    nanoseconds next_nudge;
};

bool connections_init(struct connections *connections);

/* After the daemon has stopped. */
void connections_free(struct connections *connections);

bool connections_can_accept(const struct connections *connections, nanoseconds now);

/* Takes a bounded number from the listener. Returns how many, or -1 and errno if it had to pause.
 */
int connections_accept(struct connections *connections, int listener, struct MHD_Daemon *daemon);

/* For MHD_OPTION_NOTIFY_CONNECTION. */
void connections_notify(void *connections, struct MHD_Connection *http, void **context,
                        enum MHD_ConnectionNotificationCode code);

/* Starts the phase's deadline. */
void connection_enter(struct connections *connections, struct connection *connection,
                      enum phase phase, nanoseconds now);

void connections_check(struct connections *connections);

/* Call it after each run of the daemon. */
void connections_expire(struct connections *connections, nanoseconds now);

/* When connections_expire or accepting next has something to do. */
nanoseconds connections_next_time(const struct connections *connections, nanoseconds now);

/* Ends a connection as its deadline would. */
void connection_expire(struct connections *connections, struct connection *connection);

/* Whether the kernel still has part of a finished response to deliver. */
bool connections_have_unsent(const struct connections *connections);

/* Expires every waiting connection now. */
void connections_stop_waiting(struct connections *connections);

#endif
