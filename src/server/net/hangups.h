/* Notices the clients that have left, which libmicrohttpd does not always do. */
#ifndef SERVER_NET_HANGUPS_H
#define SERVER_NET_HANGUPS_H

#include "server/net/connection.h"

/* Adds the connection to the worker's `watched`, or takes it out again. */
bool hangups_watch(struct connection *connection);
void hangups_forget(struct connection *connection);

/* Call it when the worker's `watched` is readable. */
void hangups_take_events(struct worker *worker);

/* Call it after each run of the daemon. Returns when it next has something to do. */
nanoseconds hangups_tend(struct worker *worker);

#endif
