/* JSON lines on standard error. A thread of its own writes them in batches, so a stalled or closed
 * pipe costs lines, which are counted, and nothing else. Only the network thread may log. */
#ifndef SERVER_LOG_H
#define SERVER_LOG_H

#include "base/buffer.h"

enum log_level { LOG_INFO, LOG_WARN, LOG_ERROR };

extern const char *const log_level_names[LOG_ERROR + 1];

struct log;

/* NULL on failure. */
struct log *log_start(enum log_level least);

/* Waits a moment for what is still unwritten, and frees the log. A writer that is still stalled
 * then is left to end with the process. */
void log_stop(struct log *log);

bool log_wants(const struct log *log, enum log_level level);

/* Opens a line of any level. Add members to it, each after a comma, and then call log_end. */
struct buffer *log_begin(struct log *log, enum log_level level, const char *message);
void log_end(struct log *log);

/* A line with nothing but its message, if its level is wanted. */
void log_message(struct log *log, enum log_level level, const char *message);

uint64_t log_dropped(const struct log *log);

#endif
