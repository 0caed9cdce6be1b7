/* Turns bytes into UTF-8 text. A stream reads from a descriptor or from memory. It unpacks gzip and
 * converts UTF-16, one window at a time.
 *
 * It never waits for more bytes than it was asked for. So the writer of a pipe can wait for an
 * answer before it writes more. */
#ifndef INPUT_STREAM_H
#define INPUT_STREAM_H

#include "base/arena.h"
#include "base/problem.h"

#include <iconv.h>

#define GZIP_MAGIC "\x1F\x8B"
#define UTF16_LITTLE_ENDIAN "\xFF\xFE"
#define UTF16_BIG_ENDIAN "\xFE\xFF"

/* Large enough to make system calls rare, and small enough to stay in the processor's cache. */
enum { STREAM_WINDOW = 128 * 1024 };

/* Called before each read, unless it is NULL. It returns false to end the stream there. */
struct stream_watcher {
    bool (*before_read)(void *context, size_t read_so_far, bool would_block);
    void *context;
};

struct stream {
    struct span ahead;      /* read and not yet taken; move `at` on to take bytes */
    struct problem problem; /* why it ended early, if it did */
    bool ended;
    bool is_gzip;
    bool is_utf16;

    int fd; /* or -1 for memory */
    struct stream_watcher watcher;
    bool may_block;
    size_t read_so_far;
    size_t window_size;
    struct buffer window; /* its account pays for all of the stream's memory */

    /* The input that waits for each stage: `packed` for gunzip, and `wide` for the UTF-16
     * converter. */
    struct stage {
        struct buffer window;
        struct span ahead;
    } packed, wide;
    struct arena arena; /* owns the inflater */
    struct inflater *inflater;
    size_t inflated; /* bytes so far */
    size_t max_inflated;
    iconv_t converter;
};

/* Each borrows its source. If it fails, the stream has ended and has a problem. A file counts as
 * gzip if it starts like gzip. For bytes in memory, the caller says so. */
void stream_open(struct stream *stream, int fd, struct stream_watcher watcher);
void stream_open_memory(struct stream *stream, const struct buffer *bytes, bool is_gzip,
                        size_t max_inflated);
void stream_close(struct stream *stream);

/* glibc loads its UTF-16 converter from a file at the first use, and remembers a failure for good.
 * A program that may run out of descriptors must therefore pin the converter when it starts. */
iconv_t stream_pin_utf16(void);
void stream_unpin_utf16(iconv_t converter);

/* UTF-16 is recognised by its byte-order mark. */
static inline bool starts_as_utf16(struct span bytes) {
    return span_starts(bytes, UTF16_LITTLE_ENDIAN) || span_starts(bytes, UTF16_BIG_ENDIAN);
}

/* Adds at least one byte to `ahead`, which may move in memory. `ahead` must be shorter than the
 * window. Returns false at the end. */
bool stream_read_more(struct stream *stream);

/* Reads until `size` bytes are ahead, and returns false if the stream ends first. `size` may be
 * STREAM_WINDOW at most. */
static inline bool stream_has(struct stream *stream, size_t size) {
    while (span_size(stream->ahead) < size) {
        if (!stream_read_more(stream)) {
            return false;
        }
    }
    return true;
}

bool stream_starts(struct stream *stream, const char *magic);

/* Takes `size` bytes, or all that are left, and returns how many. They are dropped if `into` is
 * NULL. It stops early if `into` fails. */
size_t stream_take(struct stream *stream, size_t size, struct buffer *into);

#endif
