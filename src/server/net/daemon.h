/* A worker's instance of libmicrohttpd, which parses HTTP and moves the bytes. */
#ifndef SERVER_NET_DAEMON_H
#define SERVER_NET_DAEMON_H

#include "server/net/hangups.h"

/* The memory that libmicrohttpd has for each connection. A request's head must fit in it. */
enum { LIBRARY_BUFFER = 32 * 1024 };

struct daemon {
    struct MHD_Daemon *library;
    struct connections *all;
    struct hangups *hangups;
    struct link unclaimed; /* connections that libmicrohttpd has yet to announce */
    unsigned futile_runs;  /* runs since it last called the handler */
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
