#include "input/stream.h"

#include "input/body.h"

#include <assert.h>
#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

enum { GZIP_WINDOW_BITS = 16 + MAX_WBITS };

struct inflater {
    z_stream zlib;
    bool between_members;
    unsigned char packed[STREAM_WINDOW];
};

static bool is_readable(int fd, int timeout) {
    return poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, timeout) > 0;
}

/* Returns 0 at the end, and after a failure. */
static size_t read_plain(struct stream *stream, void *into, size_t room) {
    bool would_block = stream->may_block && !is_readable(stream->fd, 0);
    if (!stream->watcher.before_read(stream->watcher.context, stream->read_so_far, would_block)) {
        return 0;
    }
    ssize_t size = read(stream->fd, into, room);
    while (size < 0 && (errno == EINTR || (errno == EAGAIN && is_readable(stream->fd, -1)))) {
        size = read(stream->fd, into, room);
    }
    if (size < 0) {
        fail(&stream->problem, PROBLEM_UNREADABLE_FILE, "%s.", strerror(errno));
        return 0;
    }
    stream->read_so_far += (size_t)size;
    return (size_t)size;
}

static bool fail_gzip(struct stream *stream, const char *reason) {
    return fail(&stream->problem, PROBLEM_INVALID_ENCODING,
                "The input starts as gzip, but is not valid gzip (%s). Pack or copy it again.",
                reason);
}

static bool read_packed(struct stream *stream) {
    struct inflater *inflater = stream->inflater;
    inflater->zlib.next_in = inflater->packed;
    inflater->zlib.avail_in = (uInt)read_plain(stream, inflater->packed, sizeof inflater->packed);
    if (inflater->zlib.avail_in > 0) {
        return true;
    }
    if (!inflater->between_members && stream->problem.code == PROBLEM_NONE) {
        fail_gzip(stream, "it is cut off");
    }
    return false;
}

static bool inflate_some(struct stream *stream) {
    struct inflater *inflater = stream->inflater;
    if (inflater->between_members && inflater->zlib.avail_in == 0) {
        return true;
    }
    int status = inflate(&inflater->zlib, Z_SYNC_FLUSH);
    inflater->between_members = status == Z_STREAM_END;
    if (status == Z_STREAM_END) {
        status = inflateReset(&inflater->zlib);
    }
    if (status == Z_MEM_ERROR) {
        return fail_no_memory(&stream->problem);
    }
    return status == Z_OK || status == Z_BUF_ERROR ||
           fail_gzip(stream, inflater->zlib.msg ? inflater->zlib.msg : "it is damaged");
}

/* What came before a fault is still handed over, and the next call returns 0. */
static size_t read_inflated(struct stream *stream, char *into, size_t room) {
    z_stream *zlib = &stream->inflater->zlib;
    zlib->next_out = (unsigned char *)into;
    zlib->avail_out = (uInt)room;
    bool going = stream->problem.code == PROBLEM_NONE;
    while (going) {
        going = inflate_some(stream) && zlib->avail_out == room &&
                (zlib->avail_in > 0 || read_packed(stream));
    }
    return room - zlib->avail_out;
}

bool stream_read_more(struct stream *stream) {
    if (stream->ended) {
        return false;
    }
    size_t kept = span_size(stream->ahead);
    assert(kept < STREAM_WINDOW);
    memmove(stream->window, stream->ahead.at, kept);
    char *end = stream->window + kept;
    size_t size = stream->inflater ? read_inflated(stream, end, STREAM_WINDOW - kept)
                                   : read_plain(stream, end, STREAM_WINDOW - kept);
    stream->ahead = (struct span){stream->window, end + size};
    stream->ended = size == 0;
    return size > 0;
}

bool stream_starts(struct stream *stream, const char *magic) {
    for (size_t k = 0; magic[k] != '\0'; k++) {
        if (!stream_has(stream, k + 1) || stream->ahead.at[k] != magic[k]) {
            return false;
        }
    }
    return true;
}

size_t stream_take(struct stream *stream, size_t size, struct buffer *into) {
    size_t taken = 0;
    while (taken < size && stream_has(stream, 1)) {
        size_t ahead = span_size(stream->ahead);
        size_t piece = ahead < size - taken ? ahead : size - taken;
        if (into && (into->failed || !buffer_append(into, stream->ahead.at, piece))) {
            break;
        }
        stream->ahead.at += piece;
        taken += piece;
    }
    return taken;
}

/* What is ahead was read to find the gzip magic, so it becomes the inflater's first input. */
static bool start_inflating(struct stream *stream) {
    struct span packed = stream->ahead;
    stream->ahead.end = stream->ahead.at;
    struct inflater *inflater = malloc(sizeof *inflater);
    if (!inflater) {
        return false;
    }
    memcpy(inflater->packed, packed.at, span_size(packed));
    inflater->zlib = (z_stream){.next_in = inflater->packed, .avail_in = (uInt)span_size(packed)};
    inflater->between_members = false;
    stream->inflater = inflater;
    return inflateInit2(&inflater->zlib, GZIP_WINDOW_BITS) == Z_OK;
}

void stream_open(struct stream *stream, int fd, struct stream_watcher watcher) {
    struct stat file;
    *stream = (struct stream){
        .ahead = span_of(""),
        .fd = fd,
        .watcher = watcher,
        .may_block = fstat(fd, &file) != 0 || !S_ISREG(file.st_mode),
        .window = malloc(STREAM_WINDOW),
    };
    if (!stream->window || (stream_starts(stream, GZIP_MAGIC) && !start_inflating(stream))) {
        stream->ended = true;
        fail_no_memory(&stream->problem);
    }
}

void stream_close(struct stream *stream) {
    if (stream->inflater) {
        inflateEnd(&stream->inflater->zlib);
    }
    free(stream->inflater);
    free(stream->window);
}
