/* The container's health check, for an image that has no curl. */
#include "cli/arguments.h"
#include "cli/settings.h"
#include "server/net/listener.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 2 };

/* Returns why the server is not ready, or NULL. */
static const char *ask(int fd, const struct address *address) {
    static const char request[] =
        "GET /readyz HTTP/1.1\r\nHost: min-hp\r\nConnection: close\r\n\r\n";
    struct timeval patience = {PATIENCE_SECONDS, 0};
    setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    char reply[1024] = "";
    if (connect(fd, &address->any, address->size) != 0 ||
        send(fd, request, strlen(request), 0) < 0 ||
        recv(fd, reply, sizeof reply - 1, MSG_WAITALL) < 0) {
        return errno == EAGAIN || errno == EINPROGRESS ? "no answer in time" : strerror(errno);
    }
    bool ready = span_starts(span_of(reply), "HTTP/1.") &&
                 span_starts(span_of(reply + strlen("HTTP/1.1")), " 200 ");
    return ready ? NULL : "/readyz did not answer 200";
}

int health_command(int count, char **words) {
    struct server_config config;
    if (!settings_read(COMMAND_HEALTH, count, words, &config)) {
        return EXIT_USAGE;
    }
    bool everywhere = strcmp(config.host, "::") == 0 || strcmp(config.host, "0.0.0.0") == 0;
    const char *host = everywhere ? "127.0.0.1" : config.host;
    size_t port = has_admin_port(&config) ? config.admin_port : config.port;
    struct address address;
    address_parse(host, port, &address);
    int fd = socket(address.any.sa_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    const char *fault = fd < 0 ? strerror(errno) : ask(fd, &address);
    if (fault) {
        complain("%s, port %zu, is not ready: %s.", host, port, fault);
    }
    if (fd >= 0) {
        close(fd);
    }
    return fault ? EXIT_FAILURE : EXIT_SUCCESS;
}
