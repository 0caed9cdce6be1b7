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

/* If it is not wanted, or no thread can be had, the other calls do nothing. */
void progress_start(struct progress *progress, bool wanted);
void progress_stop(struct progress *progress);

/* Between these the line is off the screen, so that something else can be written. */
void progress_hide(struct progress *progress);
void progress_resume(struct progress *progress);

#endif
