/* JSON lines on standard error. Any thread may add one. A thread of the log's own writes them, so a
 * stalled or closed pipe costs lines, which are counted, and nothing else. */
#ifndef SERVER_OBSERVE_LOG_H
#define SERVER_OBSERVE_LOG_H

#include "base/buffer.h"

enum log_level { LOG_INFO, LOG_WARN, LOG_ERROR };

extern const char *const log_level_names[LOG_ERROR + 1];

struct log;

/* NULL on failure. */
struct log *log_start(enum log_level least);

/* Waits a moment for what is still unwritten, and frees the log. A writer that is still stalled
 * then is left to end with the process. */
void log_stop(struct log *log);

uint64_t log_dropped(const struct log *log);
bool log_wants(const struct log *log, enum log_level level);

/* Adds a line at any level, and empties `members`. That holds the rest of the line's JSON, with a
 * comma before each member. */
void log_line(struct log *log, enum log_level level, const char *message, struct buffer *members);

/* Adds a line with nothing but its message, if its level is wanted. */
void log_message(struct log *log, enum log_level level, const char *message);

#endif
