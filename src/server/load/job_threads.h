/* The threads that run costly jobs, and their queue. Any worker may call these functions. */
#ifndef SERVER_LOAD_JOB_THREADS_H
#define SERVER_LOAD_JOB_THREADS_H

#include "base/list.h"
#include "base/wakeup.h"
#include "job/job.h"

struct task {
    struct link link;
    struct job *job;
    struct wakeup *owner;
    atomic_bool finished; /* once it is set, the task and its job are the owner's again */
};

struct job_threads;

/* Returns NULL on failure. It borrows the settings. */
struct job_threads *job_threads_start(size_t threads, const struct job_settings *settings);

/* Waits for the jobs that are running. None may be queued. */
void job_threads_stop(struct job_threads *job_threads);

/* Fills in the task and queues it. `owner` is woken when the task has finished, and must outlive
 * the job threads. */
void job_threads_submit(struct job_threads *job_threads, struct task *task, struct job *job,
                        struct wakeup *owner);

/* Takes a task out of the queue. Returns false if a thread has started it. */
bool job_threads_cancel(struct job_threads *job_threads, struct task *task);

/* How many tasks wait for a thread. */
size_t job_threads_queued(const struct job_threads *job_threads);

#endif
