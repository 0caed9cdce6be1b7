/* Sets the service up, and takes it down again. */
#include "server/server.h"

#include "input/stream.h"
#include "server/http/service.h"
#include "server/process/process.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/signalfd.h>

/* Blocks the signals that stop the server, and returns a descriptor that delivers them. Threads
 * inherit the mask, so this must run before any thread starts. Blocking also lets the signals reach
 * a container's process 1, for which Linux otherwise drops them.
 *
 * A blocked signal is delivered even if it is set to be ignored. So SIGHUP is not blocked under
 * nohup. */
static int open_signals(void) {
    sigset_t stopping;
    sigemptyset(&stopping);
    sigaddset(&stopping, SIGTERM);
    sigaddset(&stopping, SIGINT);
    struct sigaction on_hangup;
    if (sigaction(SIGHUP, NULL, &on_hangup) == 0 && on_hangup.sa_handler != SIG_IGN) {
        sigaddset(&stopping, SIGHUP);
    }
    pthread_sigmask(SIG_BLOCK, &stopping, NULL);
    return signalfd(-1, &stopping, SFD_NONBLOCK | SFD_CLOEXEC);
}

/* Starts everything except the workers. Call close_service whatever the result. */
static bool open_service(struct service *service, const struct server_config *config) {
    *service = (struct service){.config = config,
                                .start_time = time(NULL),
                                .pool = {.max_connections = config->max_connections,
                                         .idle_timeout = config->idle_timeout,
                                         .request_timeout = config->request_timeout,
                                         .max_age = config->max_connection_age,
                                         .wakeup = &service->wakeup},
                                .admin_pool = {.max_connections = ADMIN_CONNECTIONS,
                                               .idle_timeout = ADMIN_TIMEOUT,
                                               .request_timeout = ADMIN_TIMEOUT,
                                               .max_age = 0,
                                               .wakeup = &service->wakeup}};
    budget_init(&service->budget, config->max_memory);
    admission_init(&service->admission, &service->budget, config->max_waiting);
    return wakeup_open(&service->wakeup) && (service->log = log_start(config->log_level)) &&
           (service->job_threads = job_threads_start(config->threads, &config->job)) &&
           (service->handlers = calloc(worker_count(config), sizeof *service->handlers));
}

static void close_service(struct service *service, struct worker *workers, size_t count) {
    if (service->job_threads) {
        job_threads_stop(service->job_threads);
    }
    for (size_t k = 0; k < count; k++) {
        worker_free(&workers[k]);
        buffer_free(&service->handlers[k].reporter.line);
    }
    free(service->handlers);
    if (service->log) {
        log_stop(service->log);
    }
    wakeup_close(&service->wakeup);
    budget_trim(&service->budget);
}

/* Returns how many it could start. */
static size_t start_workers(struct service *service, struct worker *workers) {
    size_t count = 0;
    for (; count < worker_count(service->config); count++) {
        struct pool *pool =
            count < service->config->threads ? &service->pool : &service->admin_pool;
        struct handler *handler = &service->handlers[count];
        handler->service = service;
        reporter_init(&handler->reporter, service->log);
        if (!worker_start(&workers[count], pool, &handler_callbacks, handler)) {
            break;
        }
    }
    return count;
}

/* Returns false if a job thread is still running one of their jobs. */
static bool stop_workers(struct service *service, struct worker *workers, size_t count) {
    bool all_done = true;
    service->pool.phase = PHASE_OUT_OF_TIME;
    service->admin_pool.phase = PHASE_OUT_OF_TIME;
    for (size_t k = 0; k < count; k++) {
        wakeup_send(&workers[k].connections.wakeup);
        all_done = worker_join(&workers[k]) && all_done;
    }
    return all_done;
}

/* Runs the service until it has drained, and closes the main listener. Returns false if it could
 * not start. */
static bool serve(const struct server_config *config, struct listeners listeners, int signals) {
    struct service service;
    struct worker *workers = calloc(worker_count(config), sizeof *workers);
    size_t count = open_service(&service, config) && workers ? start_workers(&service, workers) : 0;
    bool started = count == worker_count(config) && signals >= 0 && startup_log(&service);
    if (started) {
        supervise(&service, workers, listeners, signals);
        log_message(service.log, LOG_INFO, "stopped");
    } else {
        close(listeners.main);
    }
    if (!stop_workers(&service, workers, count)) {
        /* A running job cannot be stopped, and the drain's time is up. */
        log_stop(service.log);
        _exit(EXIT_SUCCESS);
    }
    close_service(&service, workers, count);
    free(workers);
    return started;
}

/* Returns the socket and sets *port to the one in use, or complains and returns -1. */
static int listen_on_port(const struct server_config *config, size_t *port, const char *flag) {
    size_t wanted = *port;
    int listener = listener_open(config->host, port, sizing_is_limited(config));
    if (listener < 0) {
        fprintf(stderr, "min-hp: cannot listen on %s, port %zu: %s. Choose another with %s.\n",
                config->host, wanted, strerror(errno),
                errno == EADDRINUSE || errno == EACCES ? flag : "--host");
    }
    return listener;
}

static bool open_listeners(struct server_config *config, struct listeners *listeners) {
    *listeners = (struct listeners){listen_on_port(config, &config->port, "--port"), -1};
    if (listeners->main < 0 || !has_admin_port(config)) {
        return listeners->main >= 0;
    }
    listeners->admin = listen_on_port(config, &config->admin_port, "--admin-port");
    if (listeners->admin < 0) {
        close(listeners->main);
    }
    return listeners->admin >= 0;
}

static void close_if_open(int fd) {
    if (fd >= 0) {
        close(fd);
    }
}

int server_run(const struct server_config *wanted) {
    struct server_config config = startup_fit(wanted);
    struct listeners listeners;
    if (!open_listeners(&config, &listeners)) {
        return EXIT_FAILURE;
    }
    iconv_t converter = stream_pin_utf16();
    int signals = open_signals();
    bool served = serve(&config, listeners, signals);
    close_if_open(signals);
    close_if_open(listeners.admin);
    stream_unpin_utf16(converter);
    if (!served) {
        fputs("min-hp: cannot start: out of memory, threads or descriptors.\n", stderr);
    }
    return served ? EXIT_SUCCESS : EXIT_FAILURE;
}
