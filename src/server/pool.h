/* The workers. One beyond `threads` takes only small tasks, so those never wait for a large one.
 * Every function is for the network thread. */
#ifndef SERVER_POOL_H
#define SERVER_POOL_H

#include "job/job.h"
#include "server/clock.h"

struct task {
    struct link link;
    struct job job;
    bool queued;     /* the pool's, under its lock */
    uint64_t number; /* likewise: the order of arrival */
};

struct pool;

/* NULL on failure. Borrows the settings. */
struct pool *pool_start(size_t threads, const struct job_settings *settings);

/* Every task must have been collected or cancelled. */
void pool_stop(struct pool *pool);

/* Becomes readable when there are tasks to collect; pool_acknowledge clears it. */
int pool_descriptor(const struct pool *pool);
void pool_acknowledge(struct pool *pool);

/* Waits for the descriptor, for less than a second, and acknowledges it: collect next. */
void pool_wait(struct pool *pool, nanoseconds longest);

/* Empties the list of tasks. Each is the pool's until it is collected or cancelled. */
void pool_submit(struct pool *pool, struct link *tasks);

/* Moves the finished tasks to the list. */
void pool_collect(struct pool *pool, struct link *tasks);

/* False if a worker has started the task. */
bool pool_cancel(struct pool *pool, struct task *task);

size_t pool_queue_depth(struct pool *pool);

#endif
