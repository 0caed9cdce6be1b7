/* The forms that an answer can take. */
#ifndef OUTPUT_FORMATS_H
#define OUTPUT_FORMATS_H

#include "base/buffer.h"
#include "base/question.h"

struct format {
    const char *media_type;
    /* A picture shows the path, and can also show a level that has no route. */
    bool is_picture;
    /* Whether several may follow each other in one stream. */
    bool may_repeat;
    void (*put)(struct buffer *out, const struct question *question, const struct answer *answer);
};

extern const struct format formats[FORMATS];

typedef void answer_writer(void *context, struct buffer *out, const struct question *question,
                           const struct answer *answer);

/* The body of an HTTP response, for which it needs no context. An answer with no route is a
 * problem, which holds any picture as a string. */
answer_writer put_response;

#endif
