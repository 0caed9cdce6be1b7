/* From the bytes that were sent to UTF-8 text. */
#ifndef INPUT_BODY_H
#define INPUT_BODY_H

#include "base/buffer.h"
#include "base/problem.h"

#define GZIP_MAGIC "\x1F\x8B"

/* The Content-Type, as far as it matters. */
enum label { LABEL_OTHER, LABEL_JSON, LABEL_FORM, LABEL_CSV, LABEL_CSV_WITH_HEADER };

struct npy_grid;

struct body {
    struct buffer bytes;
    enum label label;
    bool gzip;
    size_t lines_before;          /* in the file of which it is one line */
    const struct npy_grid *array; /* NULL, or a grid in binary form that stands in for the bytes */

    /* Set by body_decode. */
    struct span text; /* in `bytes`, without a byte-order mark, and not all blank */
    bool utf16;
};

/* Replaces the bytes as it inflates and converts them, and may be called again after a failure.
 * max_size bounds what gzip may yield. */
bool body_decode(struct body *body, size_t max_size, struct problem *problem);

/* The offset of a place in the text within what was sent, after gunzip. */
size_t body_offset(const struct body *body, const char *at);

/* Says what the text is, if it is a file of a known kind that cannot be read. Otherwise the cause
 * is NULL. */
struct diagnosis body_foreign_kind(const struct body *body);

#endif
