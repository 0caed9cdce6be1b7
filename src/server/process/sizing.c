#include "server/process/sizing.h"

#include "server/http/request.h"
#include "server/net/daemon.h"

#include <assert.h>

#define MIB ((size_t)1 << 20)

enum {
    PROGRAM = 16 * MIB, /* its code, threads and log, and the sockets that are being read */
    CONNECTION = 42 * 1024,
    WAITING_UPLOAD = MIB / 2, /* what Linux has received for it, and nobody has read */
    MOST_WAITING = 256,
    FEWEST_CONNECTIONS = 256
};

/* libmicrohttpd's own record of a connection takes under a kilobyte. */
static_assert(LIBRARY_BUFFER + 1024 + sizeof(struct connection) + sizeof(struct request) <=
                  CONNECTION,
              "the sizing rule allows too little for a connection");

static size_t at_least(size_t size, size_t floor) {
    return size > floor ? size : floor;
}

size_t sizing_most_waiting(size_t max_connections) {
    return at_least(at_most(max_connections / 2, MOST_WAITING), 1);
}

static size_t needed_besides_connections(const struct server_config *config) {
    return PROGRAM + config->max_memory + WAITING_UPLOAD * config->max_waiting;
}

size_t sizing_needed(const struct server_config *config) {
    return needed_besides_connections(config) + CONNECTION * config->max_connections;
}

void sizing_fit(struct server_config *config) {
    size_t limit = config->container_memory;
    if (!config->max_memory_given) {
        config->max_memory = at_most(config->max_memory, limit / 8 * 5);
    }
    config->max_waiting = at_most(sizing_most_waiting(config->max_connections),
                                  at_least(limit / 8 / WAITING_UPLOAD, 1));
    if (!config->max_connections_given) {
        size_t rest = limit - at_most(needed_besides_connections(config), limit);
        config->max_connections =
            at_most(config->max_connections, at_least(rest / CONNECTION, FEWEST_CONNECTIONS));
    }
}
