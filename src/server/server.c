/* Sets the service up, and takes it down again. */
#include "server/server.h"

#include "server/net/worker.h"
#include "server/process/startup.h"
#include "server/process/supervisor.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/random.h>
#include <sys/signalfd.h>

/* The signals are blocked before any thread starts, so that every thread inherits the mask.
 * Blocking also lets them reach process 1, for which the kernel drops signals that have no
 * handler. */
static int open_signals(void) {
    sigset_t stopping;
    sigemptyset(&stopping);
    sigaddset(&stopping, SIGTERM);
    sigaddset(&stopping, SIGINT);
    pthread_sigmask(SIG_BLOCK, &stopping, NULL);
    return signalfd(-1, &stopping, SFD_NONBLOCK | SFD_CLOEXEC);
}

static uint64_t random_prefix(void) {
    uint64_t prefix = 0;
    if (getrandom(&prefix, sizeof prefix, GRND_NONBLOCK) < 0) {
        prefix = (uint64_t)clock_now() ^ (uint64_t)getpid() << 40;
    }
    return prefix;
}

/* Starts all but the workers. Call close_service whatever the result. */
static bool open_service(struct service *service, const struct server_config *config) {
    service->config = config;
    service->start_time = time(NULL);
    service->id_prefix = random_prefix();
    budget_init(&service->budget, config->max_memory);
    admission_init(&service->admission, &service->budget, config->max_waiting);
    return doorbell_open(&service->doorbell) && (service->log = log_start(config->log_level)) &&
           (service->solvers = solvers_start(config->threads, &config->job)) &&
           (service->workers = calloc(config->threads, sizeof *service->workers));
}

static void close_service(struct service *service, size_t workers) {
    if (service->solvers) {
        solvers_stop(service->solvers);
    }
    for (size_t k = 0; k < workers; k++) {
        worker_free(&service->workers[k]);
    }
    free(service->workers);
    if (service->log) {
        log_stop(service->log);
    }
    doorbell_close(&service->doorbell);
    budget_trim(&service->budget);
}

/* Returns how many it could start. */
static size_t start_workers(struct service *service) {
    size_t count = 0;
    while (count < service->config->threads &&
           worker_start(&service->workers[count], service, count)) {
        count++;
    }
    return count;
}

/* Returns whether they left no job running. */
static bool stop_workers(struct service *service, size_t count) {
    bool all_done = true;
    service->phase = PHASE_OUT_OF_TIME;
    for (size_t k = 0; k < count; k++) {
        doorbell_ring(&service->workers[k].doorbell);
        all_done = worker_join(&service->workers[k]) && all_done;
    }
    return all_done;
}

/* Closes the listener. False if the service could not start. */
static bool serve(const struct server_config *config, int listener, int signals) {
    struct service service = {0};
    size_t workers = open_service(&service, config) ? start_workers(&service) : 0;
    struct logger logger = {.log = service.log};
    bool started = workers == config->threads && signals >= 0 && logger_prepare(&logger);
    if (started) {
        startup_log(&logger, &service);
        supervise(&service, &logger, listener, signals);
        log_message(&logger, LOG_INFO, "stopped");
    } else {
        close(listener);
    }
    if (!stop_workers(&service, workers)) {
        /* A running job cannot be stopped, and the drain's time is up. */
        log_stop(service.log);
        _exit(EXIT_SUCCESS);
    }
    logger_free(&logger);
    close_service(&service, workers);
    return started;
}

int server_run(const struct server_config *wanted) {
    struct server_config config = startup_fit(wanted);
    int listener = listener_open(config.host, &config.port);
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
