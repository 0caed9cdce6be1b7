/* Sets the service up, and takes it down again. */
#include "server/server.h"

#include "server/handoff.h"
#include "server/listener.h"
#include "server/loop.h"
#include "server/request.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <unistd.h>

enum {
    OWN_DESCRIPTORS = 16,
    /* Lets reads grow past half of a connection's 32 KiB, so that an upload takes fewer. */
    READ_AHEAD = 32 * 1024
};

/* Blocked before any thread starts. That also lets them reach process 1, which has no defaults. */
static int open_signals(void) {
    sigset_t stopping;
    sigemptyset(&stopping);
    sigaddset(&stopping, SIGTERM);
    sigaddset(&stopping, SIGINT);
    pthread_sigmask(SIG_BLOCK, &stopping, NULL);
    return signalfd(-1, &stopping, SFD_NONBLOCK | SFD_CLOEXEC);
}

/* Raises the open-file limit as far as it is needed and allowed. */
static size_t affordable_connections(size_t wanted) {
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) != 0) {
        return wanted;
    }
    rlim_t needed = wanted + OWN_DESCRIPTORS;
    struct rlimit raised = {needed < files.rlim_max ? needed : files.rlim_max, files.rlim_max};
    if (files.rlim_cur < needed && setrlimit(RLIMIT_NOFILE, &raised) == 0) {
        files = raised;
    }
    if (files.rlim_cur >= needed) {
        return wanted;
    }
    return files.rlim_cur > OWN_DESCRIPTORS ? (size_t)files.rlim_cur - OWN_DESCRIPTORS : 1;
}

static void init_service(struct service *service, const struct server_config *config) {
    service->config = config;
    budget_init(&service->budget, config->max_memory);
    uploads_init(&service->uploads);
    list_init(&service->to_submit);
    service->connections = (struct connections){
        .most = affordable_connections(config->max_connections),
        .attached_size = sizeof(struct request),
        .idle_timeout = config->idle_timeout,
        .request_timeout = config->request_timeout,
        .owner = service,
        .on_abandoned = handoff_abandon,
        .on_closing = request_end_on_close,
    };
    if (getrandom(&service->id_prefix, sizeof service->id_prefix, GRND_NONBLOCK) < 0) {
        service->id_prefix = (uint64_t)clock_now() ^ (uint64_t)getpid() << 40;
    }
}

static struct MHD_Daemon *start_daemon(struct service *service) {
    /* clang-format off */
    return MHD_start_daemon(
        MHD_USE_EPOLL | MHD_USE_NO_LISTEN_SOCKET | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL,
        request_handle, service,
        MHD_OPTION_URI_LOG_CALLBACK, request_begin, service,
        MHD_OPTION_NOTIFY_COMPLETED, request_end, service,
        MHD_OPTION_NOTIFY_CONNECTION, connections_notify, &service->connections,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)service->connections.most + 1,
        MHD_OPTION_CONNECTION_MEMORY_INCREMENT, (size_t)READ_AHEAD,
        MHD_OPTION_END);
    /* clang-format on */
}

/* The start-up line is written at every log level, since it may be the only word of the port. */
static void log_start_up(struct service *service, size_t port) {
    const struct server_config *config = service->config;
    size_t connections = service->connections.most;
    buffer_printf(log_begin(service->log, LOG_INFO, "listening"),
                  ",\"host\":\"%s\",\"port\":%zu,\"kernel\":\"%s\",\"threads\":%zu,"
                  "\"version\":\"%s\"",
                  config->host, port, kernel_name(config->job.kernel), config->threads,
                  minhp_version());
    log_end(service->log);
    if (connections < config->max_connections && log_wants(service->log, LOG_WARN)) {
        buffer_printf(log_begin(service->log, LOG_WARN,
                                "max-connections lowered for lack of file descriptors"),
                      ",\"max_connections\":%zu", connections);
        log_end(service->log);
    }
}

/* Closes the listener. False if the service could not start. */
static bool serve(struct service *service, int listener, size_t port) {
    struct MHD_Daemon *daemon = NULL;
    int signals = open_signals();
    bool started = connections_init(&service->connections) && signals >= 0 &&
                   (service->log = log_start(service->config->log_level)) &&
                   (service->pool = pool_start(service->config->threads, &service->config->job)) &&
                   (daemon = start_daemon(service));
    if (started) {
        log_start_up(service, port);
        loop_run(service, daemon, listener, signals);
        MHD_stop_daemon(daemon);
        log_message(service->log, LOG_INFO, "stopped");
    } else {
        close(listener);
    }
    if (service->pool) {
        pool_stop(service->pool);
    }
    if (service->log) {
        log_stop(service->log);
    }
    connections_free(&service->connections);
    budget_trim(&service->budget);
    if (signals >= 0) {
        close(signals);
    }
    return started;
}

int server_run(const struct server_config *config) {
    size_t port = config->port;
    int listener = listener_open(config->host, &port);
    if (listener < 0) {
        fprintf(stderr, "min-hp: cannot listen on %s, port %zu: %s. Choose another with %s.\n",
                config->host, config->port, strerror(errno),
                errno == EADDRINUSE || errno == EACCES ? "--port" : "--host");
        return EXIT_FAILURE;
    }
    struct service service = {0};
    init_service(&service, config);
    if (!serve(&service, listener, port)) {
        fputs("min-hp: cannot start: out of memory, threads or descriptors.\n", stderr);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
