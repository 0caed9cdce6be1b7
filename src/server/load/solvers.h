/* The threads that run costly jobs, and their queue. Any worker may call these functions. */
#ifndef SERVER_LOAD_SOLVERS_H
#define SERVER_LOAD_SOLVERS_H

#include "base/doorbell.h"
#include "base/list.h"
#include "job/job.h"

struct task {
    struct link link;
    struct job *job;
    struct doorbell *owner;
    atomic_bool finished; /* once it is set, the task and its job are the owner's again */
};

struct solvers;

/* NULL on failure. Borrows the settings. */
struct solvers *solvers_start(size_t threads, const struct job_settings *settings);

/* Waits for the jobs that are running. None may be queued. */
void solvers_stop(struct solvers *solvers);

/* Fills in the task and queues it. The doorbell is rung when it has finished, and must outlast the
 * solvers. */
void solvers_submit(struct solvers *solvers, struct task *task, struct job *job,
                    struct doorbell *owner);

/* Takes a task back from the queue. False if a solver has started it. */
bool solvers_cancel(struct solvers *solvers, struct task *task);

/* How many tasks wait for a solver. */
size_t solvers_queued(const struct solvers *solvers);

#endif
