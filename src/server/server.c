/* Sets the service up, and takes it down again. */
#include "server/server.h"

#include "server/http/service.h"
#include "server/process/process.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/signalfd.h>

/* The signals are blocked before any thread starts, so that every thread inherits the mask.
 * Blocking also lets them reach process 1, for which the kernel drops signals that have no
 * handler. A blocked signal arrives even if it is ignored, so SIGHUP is left alone under nohup. */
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

/* Starts all but the workers. Call close_service whatever the result. */
static bool open_service(struct service *service, const struct server_config *config) {
    *service = (struct service){.config = config,
                                .start_time = time(NULL),
                                .pool = {.max_connections = config->max_connections,
                                         .idle_timeout = config->idle_timeout,
                                         .request_timeout = config->request_timeout}};
    budget_init(&service->budget, config->max_memory);
    admission_init(&service->admission, &service->budget, config->max_waiting);
    return doorbell_open(&service->pool.doorbell) &&
           (service->log = log_start(config->log_level)) &&
           (service->solvers = solvers_start(config->threads, &config->job)) &&
           (service->desks = calloc(config->threads, sizeof *service->desks));
}

static void close_service(struct service *service, struct worker *workers, size_t count) {
    if (service->solvers) {
        solvers_stop(service->solvers);
    }
    for (size_t k = 0; k < count; k++) {
        worker_free(&workers[k]);
        buffer_free(&service->desks[k].reporter.line);
    }
    free(service->desks);
    if (service->log) {
        log_stop(service->log);
    }
    doorbell_close(&service->pool.doorbell);
    budget_trim(&service->budget);
}

/* Returns how many it could start. */
static size_t start_workers(struct service *service, struct worker *workers) {
    size_t count = 0;
    for (; count < service->config->threads; count++) {
        struct desk *desk = &service->desks[count];
        desk->service = service;
        reporter_init(&desk->reporter, service->log);
        if (!worker_start(&workers[count], &service->pool, &handler_callbacks, desk)) {
            break;
        }
    }
    return count;
}

/* Returns whether they left no job running. */
static bool stop_workers(struct pool *pool, struct worker *workers, size_t count) {
    bool all_done = true;
    pool->phase = PHASE_OUT_OF_TIME;
    for (size_t k = 0; k < count; k++) {
        doorbell_ring(&workers[k].connections.doorbell);
        all_done = worker_join(&workers[k]) && all_done;
    }
    return all_done;
}

/* Closes the listener. False if the service could not start. */
static bool serve(const struct server_config *config, int listener, int signals) {
    struct service service;
    struct worker *workers = calloc(config->threads, sizeof *workers);
    size_t count = open_service(&service, config) && workers ? start_workers(&service, workers) : 0;
    bool started = count == config->threads && signals >= 0 && startup_log(&service);
    if (started) {
        supervise(&service, workers, listener, signals);
        log_message(service.log, LOG_INFO, "stopped");
    } else {
        close(listener);
    }
    if (!stop_workers(&service.pool, workers, count)) {
        /* A running job cannot be stopped, and the drain's time is up. */
        log_stop(service.log);
        _exit(EXIT_SUCCESS);
    }
    close_service(&service, workers, count);
    free(workers);
    return started;
}

int server_run(const struct server_config *wanted) {
    struct server_config config = startup_fit(wanted);
    int listener = listener_open(config.host, &config.port, sizing_is_limited(&config));
    if (listener < 0) {
        fprintf(stderr, "min-hp: cannot listen on %s, port %zu: %s. Choose another with %s.\n",
                wanted->host, wanted->port, strerror(errno),
                errno == EADDRINUSE || errno == EACCES ? "--port" : "--host");
        return EXIT_FAILURE;
    }
    int signals = open_signals();
    bool served = serve(&config, listener, signals);
    if (signals >= 0) {
        close(signals);
    }
    if (!served) {
        fputs("min-hp: cannot start: out of memory, threads or descriptors.\n", stderr);
    }
    return served ? EXIT_SUCCESS : EXIT_FAILURE;
}
