#include "cli/progress.h"

#include <stdio.h>
#include <time.h>

#define ERASE_LINE "\r\033[K"

static void draw(struct progress *progress, unsigned seconds) {
    size_t grids = progress->grids;
    fprintf(stderr, ERASE_LINE "min-hp: %zu grid%s, %zu MB read, %u s", grids,
            grids == 1 ? "" : "s", progress->bytes / 1000000, seconds);
    progress->shown = true;
}

/* False if it is told to stop first. */
static bool wait_a_second(struct progress *progress) {
    struct timespec due;
    clock_gettime(CLOCK_REALTIME, &due);
    due.tv_sec++;
    int error = 0;
    while (!progress->stopping && error == 0) {
        error = pthread_cond_timedwait(&progress->stop, &progress->lock, &due);
    }
    return !progress->stopping;
}

static void *draw_each_second(void *argument) {
    struct progress *progress = argument;
    pthread_mutex_lock(&progress->lock);
    for (unsigned seconds = 1; wait_a_second(progress); seconds++) {
        draw(progress, seconds);
    }
    pthread_mutex_unlock(&progress->lock);
    return NULL;
}

void progress_start(struct progress *progress, bool wanted) {
    *progress =
        (struct progress){.lock = PTHREAD_MUTEX_INITIALIZER, .stop = PTHREAD_COND_INITIALIZER};
    progress->running =
        wanted && pthread_create(&progress->thread, NULL, draw_each_second, progress) == 0;
}

void progress_hide(struct progress *progress) {
    if (!progress->running) {
        return;
    }
    pthread_mutex_lock(&progress->lock);
    if (progress->shown) {
        fputs(ERASE_LINE, stderr);
        progress->shown = false;
    }
}

void progress_resume(struct progress *progress) {
    if (progress->running) {
        pthread_mutex_unlock(&progress->lock);
    }
}

void progress_stop(struct progress *progress) {
    if (progress->running) {
        progress_hide(progress);
        progress->stopping = true;
        pthread_cond_signal(&progress->stop);
        progress_resume(progress);
        pthread_join(progress->thread, NULL);
        progress->running = false;
    }
}
