#include "input/stream.h"

#include "input/body.h"

#include <assert.h>
#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_readable(int fd, int timeout) {
    return poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, timeout) > 0;
}

/* Returns 0 at the end, and after a failure. */
static size_t read_plain(struct stream *stream, void *into, size_t room) {
    bool would_block = stream->may_block && !is_readable(stream->fd, 0);
    struct stream_watcher watcher = stream->watcher;
    if (watcher.before_read &&
        !watcher.before_read(watcher.context, stream->read_so_far, would_block)) {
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

typedef size_t reader(struct stream *stream, void *into, size_t room);

/* Moves what is ahead to the start of the window, and reads more behind it. False at the end. */
static bool refill(struct stream *stream, reader *read_from, char *window, struct span *ahead) {
    size_t kept = span_size(*ahead);
    assert(kept < STREAM_WINDOW);
    memmove(window, ahead->at, kept);
    size_t size = read_from(stream, window + kept, STREAM_WINDOW - kept);
    *ahead = (struct span){window, window + kept + size};
    return size > 0;
}

static bool is_sound(const struct stream *stream) {
    return stream->problem.code == PROBLEM_NONE;
}

/* What came before a fault is still handed over, and the next call returns 0. */
static size_t read_unpacked(struct stream *stream, void *into, size_t room) {
    struct step *packed = &stream->packed;
    if (!packed->window) {
        return read_plain(stream, into, room);
    }
    size_t size = 0;
    while (size == 0 && is_sound(stream)) {
        size = inflater_run(stream->inflater, &packed->ahead, into, room, &stream->problem);
        if (size == 0 && is_sound(stream) &&
            !refill(stream, read_plain, packed->window, &packed->ahead)) {
            if (is_sound(stream)) {
                inflater_finish(stream->inflater, &stream->problem);
            }
            break;
        }
    }
    return size;
}

static size_t read_converted(struct stream *stream, void *into, size_t room) {
    struct step *wide = &stream->wide;
    assert(room >= LONGEST_CHARACTER);
    size_t size = 0;
    do {
        size = utf16_convert(stream->converter, &wide->ahead, into, room);
    } while (size == 0 && span_size(wide->ahead) < LONGEST_CHARACTER &&
             refill(stream, read_unpacked, wide->window, &wide->ahead));
    if (size == 0 && span_size(wide->ahead) > 0 && is_sound(stream)) {
        fail_utf16(&stream->problem);
        problem_add(&stream->problem, "The rest of the file was not read.");
    }
    return size;
}

bool stream_read_more(struct stream *stream) {
    reader *read_from = stream->wide.window ? read_converted : read_unpacked;
    stream->ended = stream->ended || !refill(stream, read_from, stream->window, &stream->ahead);
    return !stream->ended;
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

/* What has been read so far becomes the step's first input, and the stream gets a new window. */
static bool add_step(struct stream *stream, struct step *step) {
    *step = (struct step){stream->window, stream->ahead};
    stream->window = malloc(STREAM_WINDOW);
    stream->ahead = span_of("");
    return stream->window || fail_no_memory(&stream->problem);
}

static bool find_steps(struct stream *stream) {
    if (stream_starts(stream, GZIP_MAGIC)) {
        stream->inflater = inflater_new();
        if (!stream->inflater || !add_step(stream, &stream->packed)) {
            return fail_no_memory(&stream->problem);
        }
    }
    bool wide =
        stream_starts(stream, UTF16_LITTLE_ENDIAN) || stream_starts(stream, UTF16_BIG_ENDIAN);
    return !wide ||
           (utf16_open(&stream->converter, &stream->problem) && add_step(stream, &stream->wide));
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
    if (!(stream->window ? find_steps(stream) : fail_no_memory(&stream->problem))) {
        stream->ahead = span_of("");
        stream->ended = true;
    }
}

void stream_close(struct stream *stream) {
    if (stream->wide.window) {
        iconv_close(stream->converter);
    }
    inflater_free(stream->inflater);
    free(stream->packed.window);
    free(stream->wide.window);
    free(stream->window);
}
