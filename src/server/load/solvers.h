/* The threads that run costly jobs, and their queue. Any worker may call these functions. */
#ifndef SERVER_LOAD_SOLVERS_H
#define SERVER_LOAD_SOLVERS_H

#include "base/doorbell.h"
#include "base/timeline.h"
#include "job/job.h"

/* Set the arrival's time, the job, the owner and `large`, and then submit it. */
struct task {
    struct moment arrival;
    struct job *job;
    struct doorbell *owner; /* rung when it has finished, so it must outlast the solvers */
    bool large;
    atomic_bool finished; /* once set, the task and its job are the owner's again */
    enum job_status status;
    nanoseconds run_time;
};

struct solvers;

/* NULL on failure. Borrows the settings. */
struct solvers *solvers_start(size_t threads, const struct job_settings *settings);

/* Waits for the jobs that are running. None may be queued. */
void solvers_stop(struct solvers *solvers);

void solvers_submit(struct solvers *solvers, struct task *task);

/* Takes a task back from the queue. False if a solver has started it. */
bool solvers_cancel(struct solvers *solvers, struct task *task);

/* How many tasks wait for a solver, and how many of those are large. */
size_t solvers_queued(const struct solvers *solvers);
size_t solvers_large(const struct solvers *solvers);

#endif
