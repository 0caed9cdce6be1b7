/* The forms that an answer can take. A new one is its writer and a row in formats.c. */
#ifndef OUTPUT_FORMATS_H
#define OUTPUT_FORMATS_H

#include "base/buffer.h"
#include "base/question.h"

struct format {
    const char *name;
    const char *media_type;
    /* A picture shows the path, and can also show a level that has no route. */
    bool is_picture;
    /* Whether several may follow each other in one stream. */
    bool may_repeat;
    void (*put)(struct buffer *out, const struct question *question, const struct answer *answer);
};

/* NULL if there is none of that name. With no name at all, it is JSON. */
const struct format *format_named(struct span name);

/* Says which formats there are, and returns false. */
bool fail_format(struct span name, struct problem *problem);

#endif
