#include "server/load/job_threads.h"

#include <assert.h>
#include <stdlib.h>

struct job_threads {
    const struct job_settings *settings;
    size_t started;
    atomic_size_t queued;

    pthread_mutex_t lock; /* guards the rest, and the links of queued tasks */
    pthread_cond_t changed;
    struct link queue; /* first come, first served */
    bool stopping;
    pthread_t threads[];
};

static void dequeue(struct job_threads *job_threads, struct task *task) {
    list_remove(&task->link);
    job_threads->queued--;
}

/* Returns NULL when the threads are to stop. */
static struct task *await_task(struct job_threads *job_threads) {
    struct task *task = NULL;
    pthread_mutex_lock(&job_threads->lock);
    while (list_empty(&job_threads->queue) && !job_threads->stopping) {
        pthread_cond_wait(&job_threads->changed, &job_threads->lock);
    }
    if (!list_empty(&job_threads->queue)) {
        task = CONTAINER_OF(job_threads->queue.next, struct task, link);
        dequeue(job_threads, task);
    }
    pthread_mutex_unlock(&job_threads->lock);
    return task;
}

static void *run_tasks(void *argument) {
    struct job_threads *job_threads = argument;
    pthread_setname_np(pthread_self(), "job");
    for (struct task *task; (task = await_task(job_threads));) {
        /* Read first, since the owner may free the task the moment that it is finished. */
        struct wakeup *owner = task->owner;
        job_run(task->job, job_threads->settings);
        task->finished = true;
        wakeup_send(owner);
    }
    return NULL;
}

struct job_threads *job_threads_start(size_t threads, const struct job_settings *settings) {
    struct job_threads *job_threads = calloc(1, sizeof *job_threads + threads * sizeof(pthread_t));
    if (!job_threads) {
        return NULL;
    }
    job_threads->settings = settings;
    job_threads->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    job_threads->changed = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
    list_init(&job_threads->queue);
    for (; job_threads->started < threads; job_threads->started++) {
        if (pthread_create(&job_threads->threads[job_threads->started], NULL, run_tasks,
                           job_threads) != 0) {
            job_threads_stop(job_threads);
            return NULL;
        }
    }
    return job_threads;
}

void job_threads_stop(struct job_threads *job_threads) {
    pthread_mutex_lock(&job_threads->lock);
    assert(list_empty(&job_threads->queue));
    job_threads->stopping = true;
    pthread_mutex_unlock(&job_threads->lock);
    pthread_cond_broadcast(&job_threads->changed);
    for (size_t k = 0; k < job_threads->started; k++) {
        pthread_join(job_threads->threads[k], NULL);
    }
    free(job_threads);
}

void job_threads_submit(struct job_threads *job_threads, struct task *task, struct job *job,
                        struct wakeup *owner) {
    *task = (struct task){.job = job, .owner = owner};
    list_init(&task->link);
    pthread_mutex_lock(&job_threads->lock);
    list_move(&job_threads->queue, &task->link);
    job_threads->queued++;
    pthread_mutex_unlock(&job_threads->lock);
    pthread_cond_signal(&job_threads->changed);
}

bool job_threads_cancel(struct job_threads *job_threads, struct task *task) {
    pthread_mutex_lock(&job_threads->lock);
    bool queued = !list_empty(&task->link);
    if (queued) {
        dequeue(job_threads, task);
    }
    pthread_mutex_unlock(&job_threads->lock);
    return queued;
}

size_t job_threads_queued(const struct job_threads *job_threads) {
    return job_threads->queued;
}
