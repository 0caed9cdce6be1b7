/* Asks Linux about a socket. A function returns 0 if Linux gives no answer. */
#ifndef SERVER_NET_SOCKETS_H
#define SERVER_NET_SOCKETS_H

#include "base/clock.h"

#include <stdbool.h>
#include <stddef.h>

/* Bytes that have arrived and that nobody has read. */
size_t socket_unread(int fd);

/* Bytes that were written and that the client has yet to take. */
size_t socket_unsent(int fd);

/* Whether the connection is dead both ways, as it is once the client has reset it. */
bool socket_is_broken(int fd);

/* Makes a later close reset the connection. That also drops any bytes that are not yet sent. */
void socket_reset_on_close(int fd);

/* Bytes that have reached the client's machine, over the connection's life. */
uint64_t socket_delivered(int fd);

/* How long ago data last arrived, to within a few milliseconds. */
nanoseconds socket_since_received(int fd);

#endif
