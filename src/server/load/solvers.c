#include "server/load/solvers.h"

#include <assert.h>
#include <stdlib.h>

struct solvers {
    const struct job_settings *settings;
    size_t started;
    atomic_size_t queued;

    pthread_mutex_t lock; /* guards the rest, and the links of queued tasks */
    pthread_cond_t changed;
    struct link queue; /* first come, first served */
    bool stopping;
    pthread_t threads[];
};

static void dequeue(struct solvers *solvers, struct task *task) {
    list_remove(&task->link);
    solvers->queued--;
}

/* NULL once the solvers are to stop. */
static struct task *await_task(struct solvers *solvers) {
    struct task *task = NULL;
    pthread_mutex_lock(&solvers->lock);
    while (list_empty(&solvers->queue) && !solvers->stopping) {
        pthread_cond_wait(&solvers->changed, &solvers->lock);
    }
    if (!list_empty(&solvers->queue)) {
        task = CONTAINER_OF(solvers->queue.next, struct task, link);
        dequeue(solvers, task);
    }
    pthread_mutex_unlock(&solvers->lock);
    return task;
}

static void *solve_tasks(void *argument) {
    struct solvers *solvers = argument;
    pthread_setname_np(pthread_self(), "solver");
    for (struct task *task; (task = await_task(solvers));) {
        /* Read first, since the owner may free the task the moment that it is finished. */
        struct doorbell *owner = task->owner;
        job_run(task->job, solvers->settings);
        task->finished = true;
        doorbell_ring(owner);
    }
    return NULL;
}

struct solvers *solvers_start(size_t threads, const struct job_settings *settings) {
    struct solvers *solvers = calloc(1, sizeof *solvers + threads * sizeof(pthread_t));
    if (!solvers) {
        return NULL;
    }
    solvers->settings = settings;
    solvers->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    solvers->changed = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
    list_init(&solvers->queue);
    for (; solvers->started < threads; solvers->started++) {
        if (pthread_create(&solvers->threads[solvers->started], NULL, solve_tasks, solvers) != 0) {
            solvers_stop(solvers);
            return NULL;
        }
    }
    return solvers;
}

void solvers_stop(struct solvers *solvers) {
    pthread_mutex_lock(&solvers->lock);
    assert(list_empty(&solvers->queue));
    solvers->stopping = true;
    pthread_mutex_unlock(&solvers->lock);
    pthread_cond_broadcast(&solvers->changed);
    for (size_t k = 0; k < solvers->started; k++) {
        pthread_join(solvers->threads[k], NULL);
    }
    free(solvers);
}

void solvers_submit(struct solvers *solvers, struct task *task, struct job *job,
                    struct doorbell *owner) {
    *task = (struct task){.job = job, .owner = owner};
    list_init(&task->link);
    pthread_mutex_lock(&solvers->lock);
    list_move(&solvers->queue, &task->link);
    solvers->queued++;
    pthread_mutex_unlock(&solvers->lock);
    pthread_cond_signal(&solvers->changed);
}

bool solvers_cancel(struct solvers *solvers, struct task *task) {
    pthread_mutex_lock(&solvers->lock);
    bool queued = !list_empty(&task->link);
    if (queued) {
        dequeue(solvers, task);
    }
    pthread_mutex_unlock(&solvers->lock);
    return queued;
}

size_t solvers_queued(const struct solvers *solvers) {
    return solvers->queued;
}
