#include "server/net/listener.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netinet/tcp.h>
#include <unistd.h>

/* Limits the unsent bytes that Linux takes for a socket. The rest of a response stays in the
 * process, where the budget and the deadlines cover it. */
enum { MOST_UNSENT = 32 * 1024 };

bool address_parse(const char *host, size_t port, struct address *address) {
    *address = (struct address){.v4 = {.sin_family = AF_INET, .sin_port = htons((uint16_t)port)},
                                .size = sizeof address->v4};
    if (inet_pton(AF_INET, host, &address->v4.sin_addr) == 1) {
        return true;
    }
    *address = (struct address){.v6 = {.sin6_family = AF_INET6, .sin6_port = htons((uint16_t)port)},
                                .size = sizeof address->v6};
    return inet_pton(AF_INET6, host, &address->v6.sin6_addr) == 1;
}

void address_name(const struct address *address, char name[INET6_ADDRSTRLEN]) {
    enum { IPV4_WITHIN_IPV6 = 12 };
    const struct in6_addr *v6 = &address->v6.sin6_addr;
    if (address->any.sa_family == AF_INET) {
        inet_ntop(AF_INET, &address->v4.sin_addr, name, INET6_ADDRSTRLEN);
    } else if (IN6_IS_ADDR_V4MAPPED(v6)) {
        inet_ntop(AF_INET, &v6->s6_addr[IPV4_WITHIN_IPV6], name, INET6_ADDRSTRLEN);
    } else {
        inet_ntop(AF_INET6, v6, name, INET6_ADDRSTRLEN);
    }
}

static int listen_on(struct address *address, bool fixes_buffers) {
    int fd = socket(address->any.sa_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd < 0) {
        return -1;
    }
    setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    int half = SOCKET_BUFFER / 2; /* Linux doubles it, and each connection inherits it */
    if (fixes_buffers) {
        setsockopt(fd, SOL_SOCKET, SO_RCVBUF, &half, sizeof half);
        setsockopt(fd, SOL_SOCKET, SO_SNDBUF, &half, sizeof half);
    }
    setsockopt(fd, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &(int){MOST_UNSENT}, sizeof(int));
    if (address->any.sa_family == AF_INET6) {
        setsockopt(fd, IPPROTO_IPV6, IPV6_V6ONLY, &(int){0}, sizeof(int));
    }
    if (bind(fd, &address->any, address->size) == 0 && listen(fd, SOMAXCONN) == 0 &&
        getsockname(fd, &address->any, &address->size) == 0) {
        return fd;
    }
    int error = errno;
    close(fd);
    errno = error;
    return -1;
}

int listener_open(const char *host, size_t *port, bool fixes_buffers) {
    struct address address;
    if (!address_parse(host, *port, &address)) {
        errno = EINVAL;
        return -1;
    }
    int fd = listen_on(&address, fixes_buffers);
    bool ipv6 = address.any.sa_family == AF_INET6;
    if (fd < 0 && errno == EAFNOSUPPORT && ipv6 && IN6_IS_ADDR_UNSPECIFIED(&address.v6.sin6_addr)) {
        ipv6 = !address_parse("0.0.0.0", *port, &address);
        fd = listen_on(&address, fixes_buffers);
    }
    *port = ntohs(ipv6 ? address.v6.sin6_port : address.v4.sin_port);
    return fd;
}
