/* The formats in which an answer can be written: JSON, and the two kinds of picture. */
#ifndef OUTPUT_FORMATS_H
#define OUTPUT_FORMATS_H

#include "base/buffer.h"
#include "base/question.h"

enum { MAX_PICTURE = 40000 }; /* in rooms */

struct format {
    const char *media_type;
    /* A picture shows the path, and can also show a level that has no route. */
    bool is_picture;
    /* Whether several may follow each other in one stream. */
    bool may_repeat;
    void (*put)(struct buffer *out, const struct question *question, const struct answer *answer);
};

extern const struct format formats[FORMATS];

/* Whether the output has the best route or, for a level with no route, the remedy. */
static inline bool shows_a_route(const struct question *question) {
    return question->options.path || formats[question->options.format].is_picture;
}

/* Fails if the question asks for a picture of too many rooms. */
bool check_picture_size(const struct question *question, struct problem *problem);

/* Writes the body of an HTTP response. An answer with no route is written as a problem, which holds
 * any picture as a string. */
void put_response(struct buffer *out, const struct question *question, const struct answer *answer);

#endif
