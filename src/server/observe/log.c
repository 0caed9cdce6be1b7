#include "server/observe/log.h"

#include "base/clock.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

enum { BATCH_SIZE = 1024 * 1024, HURRY_SIZE = BATCH_SIZE / 8, MOST_COLLECTED = 16 * 1024 };

#define GATHER_TIME (20 * MILLISECOND)
#define FAREWELL_TIME (500 * MILLISECOND)

const char *const log_level_names[LOG_ERROR + 1] = {"info", "warn", "error"};

struct log {
    enum log_level least;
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

static void count_as_dropped(struct log *log, struct span text) {
    size_t lines = 0;
    for (; text.at < text.end; text.at++) {
        lines += *text.at == '\n';
    }
    log->dropped += lines;
}

static void write_batch(struct log *log, struct span text) {
    for (ssize_t written = 0; written >= 0 && text.at < text.end;) {
        written = write_some(text);
        text.at += written > 0 ? written : 0;
    }
    count_as_dropped(log, text);
}

/* False once the deadline has passed. */
static bool wait_until(struct log *log, nanoseconds deadline) {
    struct timespec until = {deadline / SECOND, deadline % SECOND};
    return pthread_cond_timedwait(&log->changed, &log->lock, &until) == 0;
}

static void *write_batches(void *argument) {
    struct log *log = argument;
    pthread_setname_np(pthread_self(), "log");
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
    if (pthread_create(&log->writer, NULL, write_batches, log) != 0) {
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
    free(log);
}

uint64_t log_dropped(const struct log *log) {
    return log->dropped;
}

static void add_to_batch(struct log *log, struct span lines) {
    pthread_mutex_lock(&log->lock);
    size_t before = log->size;
    bool fits = span_size(lines) <= BATCH_SIZE - before;
    if (fits) {
        memcpy(log->batches[log->filling] + before, lines.at, span_size(lines));
        log->size += span_size(lines);
    }
    bool wake = before == 0 || (before < HURRY_SIZE && log->size >= HURRY_SIZE);
    pthread_mutex_unlock(&log->lock);
    if (wake) {
        pthread_cond_signal(&log->changed);
    }
    if (!fits) {
        count_as_dropped(log, lines);
    }
}

bool logger_prepare(struct logger *logger) {
    return buffer_reserve(&logger->lines, MOST_COLLECTED);
}

void logger_flush(struct logger *logger) {
    if (logger->lines.size > 0) {
        add_to_batch(logger->log, buffer_span(&logger->lines));
        logger->lines.size = 0;
    }
}

void logger_free(struct logger *logger) {
    buffer_free(&logger->lines);
}

bool log_wants(const struct logger *logger, enum log_level level) {
    return level >= logger->log->least;
}

static void put_time(struct logger *logger) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    if (now.tv_sec != logger->stamped) {
        struct tm parts;
        strftime(logger->stamp, sizeof logger->stamp, "%Y-%m-%dT%H:%M:%S",
                 gmtime_r(&now.tv_sec, &parts));
        logger->stamped = now.tv_sec;
    }
    buffer_put(&logger->lines, logger->stamp);
    buffer_put_thousandths(&logger->lines, (unsigned)(now.tv_nsec / MILLISECOND));
}

struct buffer *log_begin(struct logger *logger, enum log_level level, const char *message) {
    struct buffer *lines = &logger->lines;
    logger->line_start = lines->size;
    buffer_put(lines, "{\"time\":\"");
    put_time(logger);
    buffer_put(lines, "Z\",\"level\":\"");
    buffer_put(lines, log_level_names[level]);
    buffer_put(lines, "\",\"message\":\"");
    buffer_put(lines, message);
    buffer_put(lines, "\"");
    return lines;
}

void log_end(struct logger *logger) {
    struct buffer *lines = &logger->lines;
    buffer_put(lines, "}\n");
    if (lines->failed) {
        lines->failed = false;
        lines->size = logger->line_start;
        logger->log->dropped++;
    }
    if (lines->size > MOST_COLLECTED / 2) {
        logger_flush(logger);
    }
}

void log_message(struct logger *logger, enum log_level level, const char *message) {
    if (log_wants(logger, level)) {
        log_begin(logger, level, message);
        log_end(logger);
        logger_flush(logger);
    }
}
