/* A worker's instance of libmicrohttpd, which parses HTTP and moves the bytes. */
#ifndef SERVER_NET_DAEMON_H
#define SERVER_NET_DAEMON_H

#include "server/net/connection.h"

/* hangups.c notices the clients that have left, which libmicrohttpd does not always do. */
struct hangups {
    int watched;      /* an epoll set, for hang-ups and for the input of lingering connections */
    struct link gone; /* connections whose clients have closed or reset them */
    nanoseconds next_check;
};

/* Close `watched` afterwards, if it is not negative. */
bool hangups_open(struct hangups *hangups);

/* Closing a connection's last descriptor ends the watch too. */
bool hangups_watch(struct hangups *hangups, struct connection *connection);
void hangups_forget(struct hangups *hangups, struct connection *connection);

/* Call it when `watched` is readable. */
void hangups_take_events(struct hangups *hangups);

/* Call it after each run of the daemon. Returns when it next has something to do. */
nanoseconds hangups_tend(struct hangups *hangups, nanoseconds now);

/* The memory that libmicrohttpd has for each connection. A request's head must fit in it. */
enum { LIBRARY_BUFFER = 32 * 1024 };

struct daemon {
    struct MHD_Daemon *library;
    struct connections *all;
    struct hangups *hangups;
    struct link unclaimed; /* connections that libmicrohttpd has yet to announce */
    unsigned futile_runs;  /* those since it last called the handler */
};

bool daemon_start(struct daemon *daemon, struct connections *all, struct hangups *hangups);

/* Closes its connections, none of which may be suspended. It may be called again. */
void daemon_stop(struct daemon *daemon);

/* A descriptor that is readable when the daemon has events. */
int daemon_fd(const struct daemon *daemon);

/* How long the worker may wait for events before the next run: 0, a short pause, or NEVER. */
nanoseconds daemon_may_rest(const struct daemon *daemon);

/* Takes the connections in the list `arrivals`, and does all the work that is ready. */
void daemon_run(struct daemon *daemon, struct link *arrivals, bool has_events);

#endif
