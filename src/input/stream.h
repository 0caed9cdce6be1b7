/* A descriptor read through a window of fixed size, unpacked if it is gzip, and converted if it is
 * UTF-16. It never waits for more than it was asked for, so that the writer of a pipe may wait for
 * an answer. */
#ifndef INPUT_STREAM_H
#define INPUT_STREAM_H

#include "base/buffer.h"
#include "input/gzip.h"
#include "input/utf16.h"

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

    int fd;
    struct stream_watcher watcher;
    bool may_block;
    bool ended;
    size_t read_so_far;
    char *window;

    /* Each of these steps has its own window, and the part of that which it has yet to take. */
    struct step {
        char *window; /* NULL if the stream does not need the step */
        struct span ahead;
    } packed, wide;
    struct inflater *inflater;
    iconv_t converter;
};

/* It borrows the descriptor. A failure leaves a stream that has ended, with its problem. */
void stream_open(struct stream *stream, int fd, struct stream_watcher watcher);
void stream_close(struct stream *stream);

/* Adds at least one byte to `ahead`, which may move and must be shorter than the window. False at
 * the end. */
bool stream_read_more(struct stream *stream);

/* Whether there are `size` bytes ahead, which may be STREAM_WINDOW at most. */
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
