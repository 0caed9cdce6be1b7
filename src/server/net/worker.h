/* A worker is a thread that owns connections for their whole lives. It moves their bytes, keeps
 * their deadlines, and leaves their requests to the callbacks. These functions are for the main
 * thread. */
#ifndef SERVER_NET_WORKER_H
#define SERVER_NET_WORKER_H

#include "server/net/daemon.h"

#include <pthread.h>

struct worker {
    pthread_t thread;
    struct connections connections;
    struct hangups hangups;
    struct daemon daemon;

    /* The main thread adds the connections that it accepts, and then wakes the worker. */
    pthread_mutex_t arrivals_lock;
    struct link arrivals;
};

/* Starts its thread. On failure nothing is left to free. */
bool worker_start(struct worker *worker, struct pool *pool, const struct callbacks *callbacks,
                  void *context);

/* Accepts one connection for it. Returns 0 or an errno. */
int worker_accept(struct worker *worker, int listener);

/* Waits for the worker's thread, which ends when it has drained. Returns false if a job thread
 * still runs one of its jobs. Nothing that the job uses may then be freed, so the process can only
 * exit. */
bool worker_join(struct worker *worker);

/* Call this only after all workers and job threads have stopped, since they may wake this
 * worker. */
void worker_free(struct worker *worker);

#endif
