/* The server's settings. cli/settings.c reads them, and process/startup.c fits them to the
 * machine. */
#ifndef SERVER_CONFIG_H
#define SERVER_CONFIG_H

#include "base/clock.h"
#include "job/job.h"
#include "server/observe/log.h"

#define NO_PORT SIZE_MAX

struct server_config {
    const char *host;
    size_t port;
    size_t admin_port; /* or NO_PORT */
    size_t threads;
    struct job_settings job;
    size_t max_memory;
    size_t max_connections;
    nanoseconds request_timeout;
    nanoseconds idle_timeout;
    nanoseconds max_connection_age; /* or NEVER */
    nanoseconds drain_delay;
    nanoseconds drain_timeout;
    const char *cors_origin; /* or NULL */
    enum log_level log_level;

    /* These are no settings. startup_fit reads the first three, and sets the last two. */
    bool max_memory_given;
    bool max_connections_given;
    size_t container_memory; /* SIZE_MAX for no limit */
    size_t max_waiting;
    bool short_of_descriptors;
};

static inline bool has_admin_port(const struct server_config *config) {
    return config->admin_port != NO_PORT;
}

/* The admin port has a worker of its own, which comes last. */
static inline size_t worker_count(const struct server_config *config) {
    return config->threads + has_admin_port(config);
}

#endif
