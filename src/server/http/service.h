/* What the server's threads share. */
#ifndef SERVER_HTTP_SERVICE_H
#define SERVER_HTTP_SERVICE_H

#include "server/config.h"
#include "server/load/admission.h"
#include "server/load/job_threads.h"
#include "server/net/connection.h"
#include "server/observe/report.h"

/* Each member is either fixed before the threads start, or atomic, or has its own lock. */
struct service {
    const struct server_config *config;
    time_t start_time;
    struct wakeup wakeup; /* the main thread's */
    struct pool pool;     /* of the main port */
    struct pool admin_pool;
    struct budget budget;
    struct admission admission;
    struct job_threads *job_threads;
    struct log *log;
    struct handler *handlers; /* one for each worker */
};

/* What the requests of one worker share. Each worker has one, as the context of its callbacks. */
struct handler {
    struct service *service;
    struct reporter reporter;
    nanoseconds next_look; /* when to look for stalled transfers again */
};

/* handler.c: the callbacks that lead a request from its head to its reply. Their context is a
 * `struct handler`. */
extern const struct callbacks handler_callbacks;

#endif
