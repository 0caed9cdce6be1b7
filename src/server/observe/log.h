/* JSON lines on standard error. A thread of its own writes them in batches, so lines never mix, and
 * a stalled or closed pipe costs lines, which are counted, and nothing else. */
#ifndef SERVER_OBSERVE_LOG_H
#define SERVER_OBSERVE_LOG_H

#include "base/buffer.h"

#include <time.h>

enum log_level { LOG_INFO, LOG_WARN, LOG_ERROR };

extern const char *const log_level_names[LOG_ERROR + 1];

struct log;

/* NULL on failure. */
struct log *log_start(enum log_level least);

/* Waits a moment for what is still unwritten, and frees the log. A writer that is still stalled
 * then is left to end with the process. */
void log_stop(struct log *log);

uint64_t log_dropped(const struct log *log);

/* One thread's way into the log, which collects lines so that it seldom takes the log's lock. Start
 * one as {log}. */
struct logger {
    struct log *log;
    struct buffer lines;
    size_t line_start;
    time_t stamped; /* the second that `stamp` spells out */
    char stamp[32];
};

/* Allocates room for lines now, so that a later lack of memory does not drop them. */
bool logger_prepare(struct logger *logger);

/* Passes the collected lines on to the log. */
void logger_flush(struct logger *logger);
void logger_free(struct logger *logger);

bool log_wants(const struct logger *logger, enum log_level level);

/* Opens a line of any level. Add members to it, each after a comma, and then call log_end. */
struct buffer *log_begin(struct logger *logger, enum log_level level, const char *message);
void log_end(struct logger *logger);

/* Logs and flushes a line with nothing but its message, if its level is wanted. */
void log_message(struct logger *logger, enum log_level level, const char *message);

#endif
