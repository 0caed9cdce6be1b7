#include "server/pool.h"

#include <poll.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

/* Waking a thread costs about as much as solving a few kilobytes, so less than this much work is
 * neither shared out nor reported task by task. */
enum { WORTH_A_WAKE_UP = 16 * 1024, WEIGHT_OF_A_TASK = 256 };

struct pool {
    const struct job_settings *settings;
    int finished_event;
    size_t started;

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t small_work;
    pthread_cond_t any_work;
    struct link small;
    struct link large;
    struct link finished;
    size_t depth;
    size_t small_weight; /* of the small tasks that are queued or running */
    size_t large_running;
    /* A large task found no memory. No other starts until those running have ended, or the
     * newcomers would go on starving them and each other. */
    bool crowded;
    uint64_t submitted;
    bool stopping;
    pthread_t threads[];
};

static bool is_large(const struct task *task) {
    return task->job.body.bytes.account->large;
}

static size_t weight_of(const struct task *task) {
    return is_large(task) ? WORTH_A_WAKE_UP : WEIGHT_OF_A_TASK + task->job.body.bytes.size;
}

static struct task *first_in(const struct link *queue) {
    return list_empty(queue) ? NULL : CONTAINER_OF(queue->next, struct task, link);
}

static struct task *next_task(const struct pool *pool, bool small_only) {
    struct task *small = first_in(&pool->small);
    struct task *large = small_only || pool->crowded ? NULL : first_in(&pool->large);
    return !small || (large && large->number < small->number) ? large : small;
}

static void dequeue(struct pool *pool, struct task *task) {
    list_remove(&task->link);
    task->queued = false;
    pool->depth--;
}

/* Whether a worker of any size should join the one for small tasks. */
static bool wants_help(const struct pool *pool) {
    return (!list_empty(&pool->large) && !pool->crowded) ||
           (!list_empty(&pool->small) && pool->small_weight > WORTH_A_WAKE_UP &&
            pool->small_weight > weight_of(first_in(&pool->small)));
}

static void note_end(struct pool *pool, const struct task *task, bool large, size_t weight) {
    if (large) {
        pool->large_running--;
        pool->crowded = pool->large_running > 0 &&
                        (pool->crowded || task->job.problem.code == PROBLEM_OVERLOADED);
    } else {
        pool->small_weight -= weight;
    }
}

/* Called and returns with the lock held. Returns the task's weight. */
static size_t run_task(struct pool *pool, struct task *task) {
    size_t weight = weight_of(task);
    bool large = is_large(task);
    pool->large_running += large;
    dequeue(pool, task);
    bool help = wants_help(pool);
    pthread_mutex_unlock(&pool->lock);
    if (help) {
        pthread_cond_signal(&pool->any_work);
    }
    job_run(&task->job, pool->settings);
    pthread_mutex_lock(&pool->lock);
    note_end(pool, task, large, weight);
    list_move(&pool->finished, &task->link);
    return weight;
}

static void work(struct pool *pool, bool small_only) {
    size_t unreported = 0;
    pthread_mutex_lock(&pool->lock);
    while (!pool->stopping) {
        struct task *task = next_task(pool, small_only);
        if (unreported > 0 && (!task || unreported + weight_of(task) > WORTH_A_WAKE_UP)) {
            unreported = 0;
            pthread_mutex_unlock(&pool->lock);
            eventfd_write(pool->finished_event, 1);
            pthread_mutex_lock(&pool->lock);
        } else if (task) {
            unreported += run_task(pool, task);
        } else {
            pthread_cond_wait(small_only ? &pool->small_work : &pool->any_work, &pool->lock);
        }
    }
    pthread_mutex_unlock(&pool->lock);
}

static void *work_on_small(void *pool) {
    work(pool, true);
    return NULL;
}

static void *work_on_any(void *pool) {
    work(pool, false);
    return NULL;
}

struct pool *pool_start(size_t threads, const struct job_settings *settings) {
    struct pool *pool = calloc(1, sizeof *pool + (threads + 1) * sizeof(pthread_t));
    if (!pool) {
        return NULL;
    }
    pool->settings = settings;
    pool->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    pool->small_work = pool->any_work = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
    list_init(&pool->small);
    list_init(&pool->large);
    list_init(&pool->finished);
    pool->finished_event = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    while (pool->finished_event >= 0 && pool->started <= threads &&
           pthread_create(&pool->threads[pool->started], NULL,
                          pool->started == 0 ? work_on_small : work_on_any, pool) == 0) {
        pool->started++;
    }
    if (pool->started <= threads) {
        pool_stop(pool);
        return NULL;
    }
    return pool;
}

void pool_stop(struct pool *pool) {
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_broadcast(&pool->small_work);
    pthread_cond_broadcast(&pool->any_work);
    for (size_t k = 0; k < pool->started; k++) {
        pthread_join(pool->threads[k], NULL);
    }
    if (pool->finished_event >= 0) {
        close(pool->finished_event);
    }
    free(pool);
}

int pool_descriptor(const struct pool *pool) {
    return pool->finished_event;
}

void pool_acknowledge(struct pool *pool) {
    eventfd_read(pool->finished_event, &(eventfd_t){0});
}

void pool_wait(struct pool *pool, nanoseconds longest) {
    struct pollfd finished = {pool->finished_event, POLLIN, 0};
    if (ppoll(&finished, 1, &(struct timespec){0, (long)longest}, NULL) > 0) {
        pool_acknowledge(pool);
    }
}

void pool_submit(struct pool *pool, struct link *tasks) {
    if (list_empty(tasks)) {
        return;
    }
    pthread_mutex_lock(&pool->lock);
    for (struct task *task = first_in(tasks); task; task = first_in(tasks)) {
        task->queued = true;
        task->number = pool->submitted++;
        pool->depth++;
        pool->small_weight += is_large(task) ? 0 : weight_of(task);
        list_move(is_large(task) ? &pool->large : &pool->small, &task->link);
    }
    bool small = !list_empty(&pool->small);
    bool help = wants_help(pool);
    pthread_mutex_unlock(&pool->lock);
    if (small) {
        pthread_cond_signal(&pool->small_work);
    }
    if (help) {
        pthread_cond_signal(&pool->any_work);
    }
}

void pool_collect(struct pool *pool, struct link *tasks) {
    pthread_mutex_lock(&pool->lock);
    list_move_all(tasks, &pool->finished);
    pthread_mutex_unlock(&pool->lock);
}

bool pool_cancel(struct pool *pool, struct task *task) {
    pthread_mutex_lock(&pool->lock);
    bool queued = task->queued;
    if (queued) {
        pool->small_weight -= is_large(task) ? 0 : weight_of(task);
        dequeue(pool, task);
    }
    pthread_mutex_unlock(&pool->lock);
    return queued;
}

size_t pool_queue_depth(struct pool *pool) {
    pthread_mutex_lock(&pool->lock);
    size_t depth = pool->depth;
    pthread_mutex_unlock(&pool->lock);
    return depth;
}
