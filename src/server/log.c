#include "server/log.h"

#include "server/clock.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

enum { BATCH_SIZE = 1024 * 1024, HURRY_SIZE = BATCH_SIZE / 8 };

#define GATHER_TIME (20 * MILLISECOND)
#define FAREWELL_TIME SECOND

const char *const log_level_names[LOG_ERROR + 1] = {"info", "warn", "error"};

struct log {
    enum log_level least;
    struct buffer line;
    time_t stamped; /* the second that `stamp` spells out */
    char stamp[32];
    atomic_uint_fast64_t dropped;
    pthread_t writer;

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t changed;
    bool stopping;
    bool stopped;
    size_t filling; /* the batch that takes new lines; the writer owns the other */
    size_t size;
    char batches[2][BATCH_SIZE];
};

static ssize_t write_some(struct span text) {
    ssize_t written = write(STDERR_FILENO, text.at, span_size(text));
    if (written < 0 && (errno == EAGAIN || errno == EINTR)) {
        return poll(&(struct pollfd){STDERR_FILENO, POLLOUT, 0}, 1, -1) < 0 ? -1 : 0;
    }
    return written;
}

static void write_batch(struct log *log, struct span text) {
    for (ssize_t written = 0; written >= 0 && text.at < text.end;) {
        written = write_some(text);
        text.at += written > 0 ? written : 0;
    }
    for (; text.at < text.end; text.at++) {
        log->dropped += *text.at == '\n';
    }
}

/* False once the deadline has passed. */
static bool wait_until(struct log *log, nanoseconds deadline) {
    struct timespec until = {deadline / SECOND, deadline % SECOND};
    return pthread_cond_timedwait(&log->changed, &log->lock, &until) == 0;
}

static void *write_batches(void *argument) {
    struct log *log = argument;
    pthread_mutex_lock(&log->lock);
    while (log->size > 0 || !log->stopping) {
        if (log->size == 0) {
            pthread_cond_wait(&log->changed, &log->lock);
            continue;
        }
        if (log->size < HURRY_SIZE && !log->stopping) {
            wait_until(log, clock_now() + GATHER_TIME);
        }
        struct span batch = {log->batches[log->filling], log->batches[log->filling] + log->size};
        log->filling = !log->filling;
        log->size = 0;
        pthread_mutex_unlock(&log->lock);
        write_batch(log, batch);
        pthread_mutex_lock(&log->lock);
    }
    log->stopped = true;
    pthread_cond_signal(&log->changed);
    pthread_mutex_unlock(&log->lock);
    return NULL;
}

struct log *log_start(enum log_level least) {
    struct log *log = calloc(1, sizeof *log);
    if (!log) {
        return NULL;
    }
    log->least = least;
    log->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&log->changed, &monotonic);
    pthread_condattr_destroy(&monotonic);
    if (!buffer_reserve(&log->line, 1024) ||
        pthread_create(&log->writer, NULL, write_batches, log) != 0) {
        buffer_free(&log->line);
        free(log);
        return NULL;
    }
    return log;
}

void log_stop(struct log *log) {
    nanoseconds deadline = clock_now() + FAREWELL_TIME;
    pthread_mutex_lock(&log->lock);
    log->stopping = true;
    pthread_cond_signal(&log->changed);
    while (!log->stopped && wait_until(log, deadline)) {
    }
    bool stalled = !log->stopped;
    pthread_mutex_unlock(&log->lock);
    if (stalled) {
        pthread_detach(log->writer);
        return;
    }
    pthread_join(log->writer, NULL);
    buffer_free(&log->line);
    free(log);
}

bool log_wants(const struct log *log, enum log_level level) {
    return level >= log->least;
}

static void put_time(struct log *log) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    if (now.tv_sec != log->stamped) {
        struct tm parts;
        strftime(log->stamp, sizeof log->stamp, "%Y-%m-%dT%H:%M:%S", gmtime_r(&now.tv_sec, &parts));
        log->stamped = now.tv_sec;
    }
    buffer_put(&log->line, log->stamp);
    buffer_put_thousandths(&log->line, (unsigned)(now.tv_nsec / MILLISECOND));
}

struct buffer *log_begin(struct log *log, enum log_level level, const char *message) {
    struct buffer *line = &log->line;
    line->size = 0;
    line->failed = false;
    buffer_put(line, "{\"time\":\"");
    put_time(log);
    buffer_put(line, "Z\",\"level\":\"");
    buffer_put(line, log_level_names[level]);
    buffer_put(line, "\",\"message\":\"");
    buffer_put(line, message);
    buffer_put(line, "\"");
    return line;
}

void log_end(struct log *log) {
    struct buffer *line = &log->line;
    buffer_put(line, "}\n");
    pthread_mutex_lock(&log->lock);
    size_t before = log->size;
    if (line->failed || line->size > BATCH_SIZE - before) {
        log->dropped++;
    } else {
        memcpy(log->batches[log->filling] + before, line->data, line->size);
        log->size += line->size;
    }
    bool wake = before == 0 || (before < HURRY_SIZE && log->size >= HURRY_SIZE);
    pthread_mutex_unlock(&log->lock);
    if (wake) {
        pthread_cond_signal(&log->changed);
    }
}

void log_message(struct log *log, enum log_level level, const char *message) {
    if (log_wants(log, level)) {
        log_begin(log, level, message);
        log_end(log);
    }
}

uint64_t log_dropped(const struct log *log) {
    return log->dropped;
}
