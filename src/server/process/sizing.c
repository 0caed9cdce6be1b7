#include "server/process/sizing.h"

#include "server/http/request.h"
#include "server/net/daemon.h"

#include <assert.h>

enum { CONNECTION_MEMORY = 42 * 1024 };

/* libmicrohttpd's own record of a connection takes under a kilobyte. */
static_assert(LIBRARY_BUFFER + 1024 + sizeof(struct connection) + sizeof(struct request) <=
                  CONNECTION_MEMORY,
              "the sizing rule allows too little for a connection");

#define MIB ((size_t)1 << 20)

enum { MOST_WAITING = 256, FEWEST_CONNECTIONS = 1024 };

/* For the program, its threads, its log and the sockets that are being read or written. */
#define MARGIN (64 * MIB)
/* What the kernel holds for a waiting upload whose socket has grown with an earlier one. Fixing the
 * size of the sockets' buffers would save most of it, but made large uploads a fifth slower. */
#define UNREAD_SOCKET (3 * MIB / 2)
#define LEAST_MEMORY (16 * MIB)

size_t sizing_most_waiting(size_t max_connections) {
    size_t half = max_connections < 2 ? 1 : max_connections / 2;
    return half < MOST_WAITING ? half : MOST_WAITING;
}

size_t sizing_needed(const struct server_config *config) {
    return config->max_memory + CONNECTION_MEMORY * config->max_connections +
           UNREAD_SOCKET * config->max_waiting + MARGIN;
}

/* Returns a setting of `steps` units, each costing `step_size` bytes, lowered until the whole
 * configuration fits in the container, but not below `least`. */
static size_t lowered(const struct server_config *config, size_t steps, size_t step_size,
                      size_t least) {
    size_t needed = sizing_needed(config);
    size_t over = needed > config->container_memory ? needed - config->container_memory : 0;
    size_t fewer = (over + step_size - 1) / step_size;
    return steps > least + fewer ? steps - fewer : least;
}

/* The lowest that max_waiting goes before max-memory is lowered: as many uploads as fit in a third
 * of what the connections and the margin leave. A full line would leave a small container no memory
 * to serve them with. */
static size_t fewest_waiting(const struct server_config *config) {
    size_t taken = CONNECTION_MEMORY * config->max_connections + MARGIN;
    size_t left = config->container_memory > taken ? config->container_memory - taken : 0;
    size_t fewest = left / 3 / UNREAD_SOCKET;
    return fewest < 1 ? 1 : fewest < config->max_waiting ? fewest : config->max_waiting;
}

void sizing_fit(struct server_config *config) {
    config->max_waiting = sizing_most_waiting(config->max_connections);
    if (!config->max_connections_given) {
        config->max_connections =
            lowered(config, config->max_connections, CONNECTION_MEMORY, FEWEST_CONNECTIONS);
    }
    if (!config->max_memory_given) {
        config->max_waiting =
            lowered(config, config->max_waiting, UNREAD_SOCKET, fewest_waiting(config));
        config->max_memory =
            MIB * lowered(config, config->max_memory / MIB, MIB, LEAST_MEMORY / MIB);
    }
    /* If it still does not fit, max_waiting goes as low as 1, but only if that makes it fit. */
    struct server_config shorter = *config;
    shorter.max_waiting = lowered(config, config->max_waiting, UNREAD_SOCKET, 1);
    if (sizing_needed(&shorter) <= config->container_memory) {
        *config = shorter;
    }
}
