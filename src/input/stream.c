#include "input/stream.h"

#include <assert.h>
#include <errno.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#define ZLIB_CONST
#include <zlib.h>

/* The most bytes that one character takes, in UTF-8 or UTF-16. */
enum { LONGEST_CHARACTER = 4 };

/* A request is charged for the windows of its stream, so they are smaller than a file's. */
enum { MEMORY_WINDOW = 64 * 1024 };

static bool is_readable(int fd, int timeout) {
    return poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, timeout) > 0;
}

/* Returns 0 at the end, and after a failure. */
static size_t read_plain(struct stream *stream, void *into, size_t capacity) {
    if (stream->fd < 0) {
        return 0;
    }
    bool would_block = stream->may_block && !is_readable(stream->fd, 0);
    struct stream_watcher watcher = stream->watcher;
    if (watcher.before_read &&
        !watcher.before_read(watcher.context, stream->read_so_far, would_block)) {
        return 0;
    }
    ssize_t size = read(stream->fd, into, capacity);
    while (size < 0 && (errno == EINTR || (errno == EAGAIN && is_readable(stream->fd, -1)))) {
        size = read(stream->fd, into, capacity);
    }
    if (size < 0) {
        fail(&stream->problem, PROBLEM_UNREADABLE_FILE, "%s.", strerror(errno));
        return 0;
    }
    stream->read_so_far += (size_t)size;
    return (size_t)size;
}

typedef size_t reader(struct stream *stream, void *into, size_t capacity);

/* Moves what is ahead to the start of the window, and reads more behind it. False at the end. */
static bool refill(struct stream *stream, reader *read_from, struct buffer *window,
                   struct span *ahead) {
    size_t kept = span_size(*ahead);
    assert(kept < stream->window_size);
    if (!buffer_reserve(window, stream->window_size)) {
        return fail_no_memory(&stream->problem);
    }
    memmove(window->data, ahead->at, kept);
    size_t size = read_from(stream, window->data + kept, stream->window_size - kept);
    *ahead = (struct span){window->data, window->data + kept + size};
    return size > 0;
}

static bool is_sound(const struct stream *stream) {
    return stream->problem.code == PROBLEM_NONE;
}

static void fail_gzip(struct stream *stream, const char *reason) {
    fail(&stream->problem, PROBLEM_INVALID_ENCODING, "The input is not valid gzip: %s.", reason);
    with_hint(&stream->problem, HINT_NOT_GZIP);
}

/* It lies in the stream's arena, as does all that zlib allocates. */
struct inflater {
    z_stream zlib;
    bool is_in_member; /* a gzip file is one or more members, each with a header and a checksum */
};

/* Returns how many bytes it unpacked. If it finds damage it returns 0, since those bytes may be
 * garbage. */
static size_t inflate_some(struct stream *stream, void *into, size_t capacity) {
    z_stream *zlib = &stream->inflater->zlib;
    struct span *packed = &stream->packed.ahead;
    zlib->next_in = (const Bytef *)packed->at;
    zlib->avail_in = (uInt)at_most(span_size(*packed), INT32_MAX);
    zlib->next_out = into;
    zlib->avail_out = (uInt)capacity;
    int status = inflate(zlib, Z_NO_FLUSH);
    packed->at = (const char *)zlib->next_in;
    if (status == Z_MEM_ERROR) {
        return fail_no_memory(&stream->problem);
    }
    if (status == Z_DATA_ERROR) {
        bool is_at_start = zlib->total_in <= strlen(GZIP_MAGIC);
        fail_gzip(stream, is_at_start ? "it has no gzip header" : "it is damaged");
        return 0;
    }
    stream->inflater->is_in_member = status != Z_STREAM_END;
    return capacity - zlib->avail_out;
}

/* Starts the next gzip member if the last one has ended. It skips zero bytes between them, which
 * are padding. Returns false if only padding was left. */
static bool enter_member(struct stream *stream) {
    struct inflater *inflater = stream->inflater;
    struct span *packed = &stream->packed.ahead;
    while (!inflater->is_in_member && packed->at < packed->end && *packed->at == '\0') {
        packed->at++;
    }
    if (!inflater->is_in_member && packed->at < packed->end) {
        inflateReset(&inflater->zlib);
        inflater->is_in_member = true;
    }
    return inflater->is_in_member;
}

static size_t read_inflated(struct stream *stream, void *into, size_t capacity) {
    struct stage *packed = &stream->packed;
    size_t size = 0;
    while (size == 0 && is_sound(stream)) {
        size = enter_member(stream) ? inflate_some(stream, into, capacity) : 0;
        if (size == 0 && is_sound(stream) && span_size(packed->ahead) == 0 &&
            (stream->fd < 0 || !refill(stream, read_plain, &packed->window, &packed->ahead))) {
            if (is_sound(stream) && stream->inflater->is_in_member) {
                fail_gzip(stream, "it is cut off");
            }
            break;
        }
    }
    stream->inflated += size;
    if (stream->inflated > stream->max_inflated) {
        fail_limit(&stream->problem, "max-body", stream->max_inflated,
                   "The input inflates to more than %zu bytes. Make it smaller, or raise max-body.",
                   stream->max_inflated);
        return 0;
    }
    return size;
}

static reader *reader_of_bytes(const struct stream *stream) {
    return stream->is_gzip ? read_inflated : read_plain;
}

/* iconv stops before a character that is broken or incomplete. */
static size_t read_converted(struct stream *stream, void *into, size_t capacity) {
    struct stage *wide = &stream->wide;
    assert(capacity >= LONGEST_CHARACTER);
    size_t capacity_left = capacity;
    do {
        char *from = (char *)wide->ahead.at;
        char *to = into;
        iconv(stream->converter, &from, &(size_t){span_size(wide->ahead)}, &to, &capacity_left);
        wide->ahead.at = from;
    } while (capacity_left == capacity && span_size(wide->ahead) < LONGEST_CHARACTER &&
             refill(stream, reader_of_bytes(stream), &wide->window, &wide->ahead));
    if (capacity_left == capacity && span_size(wide->ahead) > 0 && is_sound(stream)) {
        fail(&stream->problem, PROBLEM_INVALID_ENCODING,
             "The input starts as UTF-16, but is broken or cut off. Save it as UTF-8.");
    }
    return capacity - capacity_left;
}

bool stream_read_more(struct stream *stream) {
    reader *read_from = stream->is_utf16 ? read_converted : reader_of_bytes(stream);
    stream->ended = stream->ended || !refill(stream, read_from, &stream->window, &stream->ahead);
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

/* Adds a stage. What has been read so far becomes its input, and the stream gets a new window for
 * its output. */
static void add_stage(struct stream *stream, struct stage *stage) {
    *stage = (struct stage){stream->window, stream->ahead};
    stream->window = (struct buffer){.account = stage->window.account};
    stream->ahead = span_of("");
}

static void *allocate_for_zlib(void *arena, uInt count, uInt size) {
    return arena_allocate(arena, (size_t)count * size);
}

/* The arena frees all of it at once. */
static void release_for_zlib(void *arena, void *memory) {
    (void)arena;
    (void)memory;
}

static bool start_inflating(struct stream *stream) {
    enum { GZIP_ONLY = 16 };
    stream->arena.chunk.account = stream->window.account;
    stream->inflater = arena_allocate(&stream->arena, sizeof *stream->inflater);
    if (!stream->inflater) {
        return fail_no_memory(&stream->problem);
    }
    *stream->inflater = (struct inflater){
        {.zalloc = allocate_for_zlib, .zfree = release_for_zlib, .opaque = &stream->arena}, true};
    if (inflateInit2(&stream->inflater->zlib, MAX_WBITS + GZIP_ONLY) != Z_OK) {
        return fail_no_memory(&stream->problem);
    }
    add_stage(stream, &stream->packed);
    stream->is_gzip = true;
    return true;
}

static iconv_t open_converter(void) {
    return iconv_open("UTF-8", "UTF-16");
}

static bool is_open(iconv_t converter) {
    return (intptr_t)converter != -1;
}

iconv_t stream_pin_utf16(void) {
    return open_converter();
}

void stream_unpin_utf16(iconv_t converter) {
    if (is_open(converter)) {
        iconv_close(converter);
    }
}

static bool start_converting(struct stream *stream) {
    stream->converter = open_converter();
    if (!is_open(stream->converter)) {
        return errno == EINVAL ? fail(&stream->problem, PROBLEM_INVALID_ENCODING,
                                      "The input is UTF-16, for which this system's C library has "
                                      "no converter. Save it as UTF-8.")
                               : fail_no_memory(&stream->problem);
    }
    add_stage(stream, &stream->wide);
    stream->is_utf16 = true;
    return true;
}

static void add_stages(struct stream *stream, bool is_gzip) {
    if ((is_gzip && !start_inflating(stream)) ||
        ((stream_starts(stream, UTF16_LITTLE_ENDIAN) || stream_starts(stream, UTF16_BIG_ENDIAN)) &&
         !start_converting(stream))) {
        stream->ahead = span_of("");
        stream->ended = true;
    }
}

void stream_open(struct stream *stream, int fd, struct stream_watcher watcher) {
    struct stat file;
    *stream = (struct stream){
        .ahead = span_of(""),
        .fd = fd,
        .watcher = watcher,
        .may_block = fstat(fd, &file) != 0 || !S_ISREG(file.st_mode),
        .window_size = STREAM_WINDOW,
        .max_inflated = SIZE_MAX,
    };
    add_stages(stream, stream_starts(stream, GZIP_MAGIC));
}

void stream_open_memory(struct stream *stream, const struct buffer *bytes, bool is_gzip,
                        size_t max_inflated) {
    *stream = (struct stream){
        .ahead = buffer_span(bytes),
        .fd = -1,
        .window_size = MEMORY_WINDOW,
        .window.account = bytes->account,
        .max_inflated = max_inflated,
    };
    add_stages(stream, is_gzip);
}

void stream_close(struct stream *stream) {
    if (stream->is_utf16) {
        iconv_close(stream->converter);
    }
    arena_free(&stream->arena);
    buffer_free(&stream->packed.window);
    buffer_free(&stream->wide.window);
    buffer_free(&stream->window);
}
