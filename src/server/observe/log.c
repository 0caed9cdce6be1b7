#include "server/observe/log.h"

#include "base/clock.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    BATCH_SIZE = 1024 * 1024,
    FRAME_SIZE = 80 /* enough for all of a line but its message and its members */
};

/* The writer lets lines gather for this long, so that a busy server seldom has to wake it. */
#define GATHER_TIME (5 * MILLISECOND)

const char *const log_level_names[LOG_ERROR + 1] = {"info", "warn", "error"};

struct log {
    enum log_level least;
    atomic_uint_fast64_t dropped;
    pthread_t writer;
    struct buffer writing; /* the writer's own */

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t changed;
    struct buffer filling;
    bool stopping;
    time_t stamped; /* the second that `stamp` spells out */
    char stamp[32];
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

/* Waits for lines, and swaps the batches. False once the log has stopped and none are left. */
static bool take_batch(struct log *log) {
    pthread_mutex_lock(&log->lock);
    while (log->filling.size == 0 && !log->stopping) {
        pthread_cond_wait(&log->changed, &log->lock);
    }
    struct buffer full = log->filling;
    log->filling = log->writing;
    log->filling.size = 0;
    log->writing = full;
    pthread_mutex_unlock(&log->lock);
    return full.size > 0;
}

static void *write_batches(void *argument) {
    struct log *log = argument;
    pthread_setname_np(pthread_self(), "log");
    while (take_batch(log)) {
        write_batch(log, buffer_span(&log->writing));
        nanosleep(&(struct timespec){0, GATHER_TIME}, NULL);
    }
    return NULL;
}

static void free_log(struct log *log) {
    buffer_free(&log->writing);
    buffer_free(&log->filling);
    free(log);
}

struct log *log_start(enum log_level least) {
    struct log *log = malloc(sizeof *log);
    if (!log) {
        return NULL;
    }
    *log = (struct log){
        .least = least, .lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
    if (!buffer_reserve(&log->writing, BATCH_SIZE) || !buffer_reserve(&log->filling, BATCH_SIZE) ||
        pthread_create(&log->writer, NULL, write_batches, log) != 0) {
        free_log(log);
        return NULL;
    }
    return log;
}

void log_stop(struct log *log) {
    pthread_mutex_lock(&log->lock);
    log->stopping = true;
    pthread_cond_signal(&log->changed);
    pthread_mutex_unlock(&log->lock);
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec++;
    if (pthread_timedjoin_np(log->writer, NULL, &deadline) == 0) {
        free_log(log);
    }
}

uint64_t log_dropped(const struct log *log) {
    return log->dropped;
}

bool log_wants(const struct log *log, enum log_level level) {
    return level >= log->least;
}

static void put_line(struct log *log, enum log_level level, const char *message,
                     struct span members) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    if (now.tv_sec != log->stamped) {
        strftime(log->stamp, sizeof log->stamp, "%Y-%m-%dT%H:%M:%S",
                 gmtime_r(&now.tv_sec, &(struct tm){0}));
        log->stamped = now.tv_sec;
    }
    struct buffer *out = &log->filling;
    buffer_put(out, "{\"time\":\"");
    buffer_put(out, log->stamp);
    buffer_put_thousandths(out, (unsigned)(now.tv_nsec / MILLISECOND));
    buffer_put(out, "Z\",\"level\":\"");
    buffer_put(out, log_level_names[level]);
    buffer_put(out, "\",\"message\":\"");
    buffer_put(out, message);
    buffer_put(out, "\"");
    buffer_append(out, members.at, span_size(members));
    buffer_put(out, "}\n");
}

void log_line(struct log *log, enum log_level level, const char *message, struct buffer *members) {
    size_t size = FRAME_SIZE + strlen(message) + members->size;
    pthread_mutex_lock(&log->lock);
    if (members->failed || log->filling.size + size > BATCH_SIZE) {
        log->dropped++;
    } else {
        put_line(log, level, message, buffer_span(members));
    }
    pthread_mutex_unlock(&log->lock);
    pthread_cond_signal(&log->changed);
    members->size = 0;
    members->failed = false;
}

void log_message(struct log *log, enum log_level level, const char *message) {
    if (log_wants(log, level)) {
        log_line(log, level, message, &(struct buffer){0});
    }
}
