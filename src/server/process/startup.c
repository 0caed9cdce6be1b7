/* Fits the settings to the memory and the descriptors that the process has, and logs the result. */
#include "server/process/process.h"

#include "output/json.h"
#include "server/http/request.h"
#include "server/net/daemon.h"

#include <assert.h>
#include <stdlib.h>
#include <sys/resource.h>

#define MIB ((size_t)1 << 20)

/* Each connection counts only one socket buffer, for receiving. listener.c keeps the unsent bytes
 * few. */
enum {
    PROGRAM = 8 * MIB,                           /* its code, threads, log and admin port */
    OWN_CONNECTION = 42 * 1024,                  /* what the process has for one */
    CONNECTION = OWN_CONNECTION + SOCKET_BUFFER, /* all of them may upload at once */
    FEWEST_CONNECTIONS = 32
};

/* libmicrohttpd's own record of a connection takes under a kilobyte. */
static_assert(LIBRARY_BUFFER + 1024 + sizeof(struct connection) + sizeof(struct request) <=
                  OWN_CONNECTION,
              "the sizing rule allows too little for a connection");

size_t sizing_total(const struct server_config *config) {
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

enum { OWN_DESCRIPTORS = 12, DESCRIPTORS_PER_WORKER = 5, MOST_WAITING = 256 };

/* Raises the open-file limit as far as it is needed and allowed. */
static size_t affordable_connections(const struct server_config *config) {
    size_t wanted = config->max_connections;
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) != 0) {
        return wanted;
    }
    rlim_t own = OWN_DESCRIPTORS + DESCRIPTORS_PER_WORKER * worker_count(config) +
                 (has_admin_port(config) ? 1 + ADMIN_CONNECTIONS : 0);
    rlim_t required = wanted + own;
    struct rlimit raised = {required < files.rlim_max ? required : files.rlim_max, files.rlim_max};
    if (files.rlim_cur < required && setrlimit(RLIMIT_NOFILE, &raised) == 0) {
        files = raised;
    }
    if (files.rlim_cur >= required) {
        return wanted;
    }
    return files.rlim_cur > own ? (size_t)(files.rlim_cur - own) : 1;
}

struct server_config startup_fit(const struct server_config *wanted) {
    struct server_config config = *wanted;
    sizing_fit(&config);
    size_t affordable = affordable_connections(&config);
    config.short_of_descriptors = affordable < config.max_connections;
    config.max_connections = affordable;
    config.max_waiting = affordable < 2 ? 1 : at_most(affordable / 2, MOST_WAITING);
    return config;
}

/* Browsers compare origins letter for letter. They write a port plainly, leave out the scheme's
 * own, and give a page from a file no origin at all. */
static bool browsers_can_send(const char *origin) {
    const char *host = strstr(origin, "://") + strlen("://");
    const char *after_ipv6 = strchr(host, ']');
    const char *colon = strchr(after_ipv6 ? after_ipv6 : host, ':');
    if (span_starts(span_of(origin), "file:") || colon == host) {
        return false;
    }
    if (!colon) {
        return true;
    }
    char *end = NULL;
    unsigned long port = strtoul(colon + 1, &end, 10);
    return is_one_of(colon[1], "123456789") && *end == '\0' && port <= UINT16_MAX &&
           !(port == 80 && span_starts(span_of(origin), "http:")) &&
           !(port == 443 && span_starts(span_of(origin), "https:"));
}

static void log_warnings(const struct service *service, struct buffer *members) {
    const struct server_config *config = service->config;
    if (config->short_of_descriptors) {
        buffer_printf(members, ",\"max_connections\":%zu", config->max_connections);
        log_line(service->log, LOG_WARN, "max-connections lowered for lack of file descriptors",
                 members);
    }
    if (sizing_total(config) > config->container_memory) {
        buffer_printf(members, ",\"memory_needed\":%zu,\"memory_limit\":%zu", sizing_total(config),
                      config->container_memory);
        log_line(service->log, LOG_WARN,
                 "max-memory and max-connections allow more than the container's memory limit; "
                 "lower them or raise it",
                 members);
    }
    size_t body = buffer_capacity_for(config->job.max_body);
    if (body > budget_share(&service->budget, true, body)) {
        buffer_printf(members, ",\"max_body\":%zu,\"max_memory\":%zu", config->job.max_body,
                      config->max_memory);
        log_line(service->log, LOG_WARN,
                 "a body of max-body could never fit in max-memory, and gets 413", members);
    }
    const char *origin = config->cors_origin;
    if (origin && strcmp(origin, "*") != 0 && !browsers_can_send(origin)) {
        json_put_string_after(members, ",\"cors_origin\":", origin);
        log_line(service->log, LOG_WARN,
                 "no browser can match cors-origin; write it as a page's location.origin does, "
                 "with no default port",
                 members);
    }
}

/* The first line is written at every log level, since with port 0 nothing else tells the port. */
bool startup_log(const struct service *service) {
    const struct server_config *config = service->config;
    struct buffer members = {0};
    buffer_printf(&members,
                  ",\"host\":\"%s\",\"port\":%zu,\"kernel\":\"%s\",\"threads\":%zu,"
                  "\"max_connections\":%zu,\"max_memory\":%zu,\"max_body\":%zu,"
                  "\"max_waiting\":%zu,\"version\":\"%s\"",
                  config->host, config->port, config->job.kernel->name, config->threads,
                  config->max_connections, config->max_memory, config->job.max_body,
                  config->max_waiting, minhp_version());
    if (has_admin_port(config)) {
        buffer_printf(&members, ",\"admin_port\":%zu", config->admin_port);
    }
    bool complete = !members.failed;
    log_line(service->log, LOG_INFO, "listening", &members);
    if (complete && log_wants(service->log, LOG_WARN)) {
        log_warnings(service, &members);
    }
    buffer_free(&members);
    return complete;
}
