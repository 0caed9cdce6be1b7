/* Writes answers and problems as JSON. It does not use cJSON, which rounds large integers. */
#ifndef OUTPUT_JSON_H
#define OUTPUT_JSON_H

#include "base/buffer.h"
#include "base/question.h"

/* Writes any bytes as a valid JSON string. */
void json_put_string(struct buffer *out, struct span text);

/* Each writes `before`, such as a comma and a key, and then the value. */
static inline void json_put_number_after(struct buffer *out, const char *before, int64_t value) {
    buffer_put(out, before);
    buffer_put_integer(out, value);
}

static inline void json_put_string_after(struct buffer *out, const char *before,
                                         const char *value) {
    buffer_put(out, before);
    json_put_string(out, span_of(value));
}

/* An answer with no route is written like a failed item of a batch. */
void json_put_answer(struct buffer *out, const struct question *question,
                     const struct answer *answer);

/* These two leave out the braces, so that the caller can add members of its own. `line` is the
 * grid's line in a file, which a `no_route` reports, or NOWHERE. */
void json_put_answer_members(struct buffer *out, const struct question *question,
                             const struct answer *answer, size_t line);
void json_put_failure_members(struct buffer *out, const struct question *question,
                              const struct problem *problem);

/* Each is an RFC 9457 problem. The picture may be empty. */
void json_put_problem(struct buffer *out, const struct problem *problem, const struct id *id);
void json_put_no_route(struct buffer *out, const struct question *question,
                       const struct answer *answer, struct span picture);

#endif
