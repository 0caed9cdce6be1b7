/* Writes JSON lines to standard error. Any thread may add a line, and the log's own thread writes
 * it. If standard error stalls or closes, lines are dropped and counted, and requests are not held
 * up. */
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

/* Adds a line, whatever the log's level. `members` holds the line's other JSON members, each with a
 * comma before it. This function empties that buffer. */
void log_line(struct log *log, enum log_level level, const char *message, struct buffer *members);

/* Adds a line with nothing but its message, if its level is wanted. */
void log_message(struct log *log, enum log_level level, const char *message);

#endif
