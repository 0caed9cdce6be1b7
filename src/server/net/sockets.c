#include "server/net/sockets.h"

#include <linux/tcp.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/ioctl.h>

size_t socket_unread(int fd) {
    int size = 0;
    return ioctl(fd, FIONREAD, &size) == 0 ? (size_t)size : 0;
}

size_t socket_unsent(int fd) {
    int size = 0;
    return ioctl(fd, TIOCOUTQ, &size) == 0 ? (size_t)size : 0;
}

bool socket_is_broken(int fd) {
    return poll(&(struct pollfd){.fd = fd}, 1, 0) > 0;
}

void socket_reset_on_close(int fd) {
    setsockopt(fd, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0}, sizeof(struct linger));
}

static struct tcp_info info_of(int fd) {
    struct tcp_info info = {0};
    getsockopt(fd, IPPROTO_TCP, TCP_INFO, &info, &(socklen_t){sizeof info});
    return info;
}

uint64_t socket_delivered(int fd) {
    return info_of(fd).tcpi_bytes_acked;
}

nanoseconds socket_since_received(int fd) {
    return info_of(fd).tcpi_last_data_recv * MILLISECOND;
}
