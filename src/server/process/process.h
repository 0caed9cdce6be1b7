/* The main thread. startup.c fits the settings to the limits of the process. supervisor.c has the
 * main thread's loop, which accepts connections, takes signals, times the drain and returns spare
 * memory. The main thread never reads a request. */
#ifndef SERVER_PROCESS_PROCESS_H
#define SERVER_PROCESS_PROCESS_H

#include "server/config.h"
#include "server/http/service.h"
#include "server/net/worker.h"

/* The admin port has only a few clients: probes and scrapers. Each gets ADMIN_TIMEOUT to send its
 * request, and one response for each connection. So none can keep the others out. */
enum { ADMIN_CONNECTIONS = 16 };
#define ADMIN_TIMEOUT (5 * SECOND)

/* The listening sockets. */
struct listeners {
    int main;
    int admin; /* or -1 */
};

/* The most memory that the process can use under its settings, with its sockets. */
size_t sizing_total(const struct server_config *config);

/* Whether a container or the user has limited the memory. Only then do sockets get buffers of a
 * fixed size. */
static inline bool sizing_is_limited(const struct server_config *config) {
    return config->container_memory != SIZE_MAX || config->max_memory_given;
}

/* Divides the container's memory: five eighths for requests, and the rest for the program and
 * for connections with their sockets. It only lowers defaults. */
void sizing_fit(struct server_config *config);

/* Returns the settings, lowered to fit the container's memory and the limit on open files. */
struct server_config startup_fit(const struct server_config *wanted);

/* Logs the settings in use, and warns of what is amiss in them. False for a lack of memory. */
bool startup_log(const struct service *service);

/* Runs until a signal has come and the main port's workers have drained. It closes the main
 * listener during the drain, and leaves the admin port's open. */
void supervise(struct service *service, struct worker *workers, struct listeners listeners,
               int signals);

#endif
