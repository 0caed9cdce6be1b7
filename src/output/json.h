/* Answers and problems as JSON. Written directly, since cJSON rounds large integers. */
#ifndef OUTPUT_JSON_H
#define OUTPUT_JSON_H

#include "base/buffer.h"
#include "base/question.h"

/* Any bytes, as a valid JSON string. */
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

void json_put_answer(struct buffer *out, const struct question *question,
                     const struct answer *answer);

/* What a `no_route` shows besides its problem. */
struct dead_end {
    const struct question *question;
    const struct answer *answer;
    struct span picture; /* `at` is NULL if none was asked for */
};

/* An RFC 9457 problem. `dead_end` is NULL for any other than `no_route`, here and below. */
void json_put_problem(struct buffer *out, const struct problem *problem, const struct id *id,
                      const struct dead_end *dead_end);

/* A batch is its start, then answers and failed items with commas between them, then its end. */
void json_put_batch_start(struct buffer *out);
void json_put_failed_item(struct buffer *out, const struct question *question,
                          const struct problem *problem, const struct dead_end *dead_end);
void json_put_batch_end(struct buffer *out, size_t failed);

#endif
