/* Notices the clients that have left, which libmicrohttpd does not always do. */
#ifndef SERVER_NET_HANGUPS_H
#define SERVER_NET_HANGUPS_H

#include "server/net/connection.h"

struct hangups {
    int watched;      /* an epoll set, for hang-ups and for the input of lingering connections */
    struct link gone; /* connections whose clients have closed or reset them */
    nanoseconds next_check;
};

/* To end it, close `watched` if that is not negative. */
bool hangups_open(struct hangups *hangups);

/* Closing a connection's last descriptor ends the watch too. */
bool hangups_watch(struct hangups *hangups, struct connection *connection);
void hangups_forget(struct hangups *hangups, struct connection *connection);

/* Call it when `watched` is readable. */
void hangups_take_events(struct hangups *hangups);

/* Call it after each run of the daemon. Returns when it next has something to do. */
nanoseconds hangups_tend(struct hangups *hangups, nanoseconds now);

#endif
