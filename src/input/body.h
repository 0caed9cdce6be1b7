/* A body: the bytes that a caller sent, and the UTF-8 text that they hold. */
#ifndef INPUT_BODY_H
#define INPUT_BODY_H

#include "base/buffer.h"
#include "base/problem.h"
#include "minhp.h"

/* The Content-Type, as far as it matters. Keep the kinds of CSV last, since input.c compares with
 * MEDIA_CSV. */
enum media_type {
    MEDIA_OTHER,
    MEDIA_JSON,
    MEDIA_FORM,
    MEDIA_CSV,
    MEDIA_CSV_WITH_HEADER,
    MEDIA_CSV_WITHOUT_HEADER
};

struct body {
    struct buffer bytes;

    /* What the source of the bytes knows about them. */
    enum media_type media_type;
    bool gzip;
    bool utf16;              /* the bytes are UTF-8 by now, but they came as UTF-16 */
    bool may_lose_line_ends; /* on its way here, as a file does that is sent with `curl -d` */
    size_t lines_before;     /* messages add this to their line numbers */

    struct span text; /* set by body_decode: the bytes without a byte-order mark */
};

static inline bool has_line_end(struct span text) {
    return memchr(text.at, '\n', span_size(text)) || memchr(text.at, '\r', span_size(text));
}

/* Sets the body's text. It replaces the bytes if it has to unpack gzip or convert UTF-16. max_size
 * bounds the unpacked size. It may be called again after a failure. */
bool body_decode(struct body *body, size_t max_size, struct problem *problem);

/* Converts a place in the text to an offset in the bytes as they were sent, but after gunzip. */
size_t body_offset(const struct body *body, const char *at);

/* Sets the problem's offset and length to those of a part of the text. */
void problem_mark(struct problem *problem, const struct body *body, struct span part);

/* Says why the body is no text, if it is binary data. Otherwise the cause is NULL. */
struct diagnosis body_foreign_kind(const struct body *body);

#endif
