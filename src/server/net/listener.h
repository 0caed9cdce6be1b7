/* Opens a listening socket, and converts addresses to and from text. */
#ifndef SERVER_NET_LISTENER_H
#define SERVER_NET_LISTENER_H

#include <netinet/in.h>
#include <stdbool.h>
#include <stddef.h>

/* The size of a socket's buffer in each direction, when memory is limited. A container is charged
 * for these buffers. Without a fixed size, Linux grows a busy connection's buffer to megabytes, and
 * never shrinks it. */
enum { SOCKET_BUFFER = 256 * 1024 };

struct address {
    union {
        struct sockaddr any;
        struct sockaddr_in v4;
        struct sockaddr_in6 v6;
    };
    socklen_t size;
};

/* False unless the host is a numeric IPv4 or IPv6 address. */
bool address_parse(const char *host, size_t port, struct address *address);

/* Writes the address without its port. An IPv4 client of an IPv6 socket gets its plain IPv4
 * address. */
void address_name(const struct address *address, char name[INET6_ADDRSTRLEN]);

/* Returns a non-blocking listening socket and sets *port to the one in use, or -1 and errno.
 * "::" takes IPv4 too, and IPv4 alone on a machine without IPv6. Unless `fixes_buffers`, Linux
 * sizes each connection's buffers, which makes large transfers faster. */
int listener_open(const char *host, size_t *port, bool fixes_buffers);

#endif
