#include "server/process/sizing.h"

#include "server/http/request.h"
#include "server/net/daemon.h"

#include <assert.h>

#define MIB ((size_t)1 << 20)

/* A connection fills its socket in one direction: listener.c lets it hold little that is unsent. */
enum {
    PROGRAM = 8 * MIB,                           /* its code, threads and log */
    OWN_CONNECTION = 42 * 1024,                  /* what the process has for one */
    CONNECTION = OWN_CONNECTION + SOCKET_BUFFER, /* all of them may upload at once */
    FEWEST_CONNECTIONS = 32
};

/* libmicrohttpd's own record of a connection takes under a kilobyte. */
static_assert(LIBRARY_BUFFER + 1024 + sizeof(struct connection) + sizeof(struct request) <=
                  OWN_CONNECTION,
              "the sizing rule allows too little for a connection");

size_t sizing_needed(const struct server_config *config) {
    return PROGRAM + config->max_memory + CONNECTION * config->max_connections;
}

void sizing_fit(struct server_config *config) {
    size_t limit = config->container_memory;
    if (!config->max_memory_given) {
        config->max_memory = at_most(config->max_memory, limit / 8 * 5);
    }
    if (!config->max_connections_given) {
        size_t fit = (limit - at_most(PROGRAM + config->max_memory, limit)) / CONNECTION;
        config->max_connections =
            at_most(config->max_connections, fit > FEWEST_CONNECTIONS ? fit : FEWEST_CONNECTIONS);
    }
}
