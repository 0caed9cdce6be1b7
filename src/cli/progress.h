/* One line on a terminal that shows how far long work has come. A thread draws it, since a single
 * large grid can keep the main one busy for many seconds. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

struct progress {
    /* Whoever does the work sets these. */
    atomic_size_t grids;
    atomic_size_t bytes;

    bool running;
    bool stopping;
    bool shown;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t stop;
};

/* If progress is not wanted, or its thread cannot start, the other functions do nothing. */
void progress_start(struct progress *progress, bool wanted);
void progress_stop(struct progress *progress);

/* Between these two calls the line is erased, so that other text can be printed. */
void progress_hide(struct progress *progress);
void progress_resume(struct progress *progress);

#endif
