/* The main thread. startup.c fits the settings to the limits of the process. supervisor.c is the
 * loop that accepts, takes signals, times the drain and returns spare memory. It never reads a
 * request and never solves. */
#ifndef SERVER_PROCESS_PROCESS_H
#define SERVER_PROCESS_PROCESS_H

#include "server/config.h"
#include "server/http/service.h"
#include "server/net/worker.h"

/* The admin port's clients are a few probes and scrapers. Each has this long to send its request,
 * and gets one answer on a connection, so that none keeps the others out. */
enum { ADMIN_CONNECTIONS = 16 };
#define ADMIN_TIMEOUT (5 * SECOND)

/* The listening sockets. */
struct listeners {
    int main;
    int admin; /* or -1 */
};

/* The sizing rule: how much memory the process may come to use under its settings. */
size_t sizing_total(const struct server_config *config);

/* Whether anyone has said how much memory there is. Only then must the sockets keep to the rule. */
static inline bool sizing_is_limited(const struct server_config *config) {
    return config->container_memory != SIZE_MAX || config->max_memory_given;
}

/* Divides the container's memory: five eighths for requests, and the rest for the program and
 * for connections with their sockets. It only lowers defaults. */
void sizing_fit(struct server_config *config);

/* The settings to use: lowered to the container's memory and to the descriptors to be had. */
struct server_config startup_fit(const struct server_config *wanted);

/* Logs the settings in use, and warns of what is amiss in them. False for a lack of memory. */
bool startup_log(const struct service *service);

/* Runs until a signal has come and the main port's workers have drained. It closes the main
 * listener during the drain, and leaves the admin port's open. */
void supervise(struct service *service, struct worker *workers, struct listeners listeners,
               int signals);

#endif
