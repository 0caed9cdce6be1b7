#include "input/gzip.h"

#include "base/arena.h"

#define ZLIB_CONST
#include <zlib.h>

enum { GZIP_ONLY = 16, MOST_AT_ONCE = 1 << 20, PACKED_BYTE_EFFORT = 20, BYTE_EFFORT = 2 };

static void *allocate(void *arena, unsigned count, unsigned size) {
    return arena_allocate(arena, (size_t)count * size);
}

static void leave_to_arena(void *arena, void *memory) {
    (void)arena;
    (void)memory;
}

static unsigned portion(size_t size) {
    return size < MOST_AT_ONCE ? (unsigned)size : MOST_AT_ONCE;
}

/* Returns zlib's status. */
static int inflate_some(z_stream *stream, struct span *packed, struct buffer *out) {
    if (!buffer_reserve(out, 1) ||
        !account_spend(out->account, BYTE_EFFORT * (out->capacity - out->size))) {
        return Z_MEM_ERROR;
    }
    stream->next_in = (const Bytef *)packed->at;
    stream->avail_in = portion(span_size(*packed));
    stream->next_out = (Bytef *)out->data + out->size;
    stream->avail_out = portion(out->capacity - out->size);
    int status = inflate(stream, Z_NO_FLUSH);
    packed->at = (const char *)stream->next_in;
    out->size = (size_t)((char *)stream->next_out - out->data);
    return status == Z_STREAM_END && packed->at < packed->end ? inflateReset(stream) : status;
}

bool gzip_inflate(struct span packed, size_t max_size, struct buffer *out,
                  struct problem *problem) {
    if (!account_spend(out->account, PACKED_BYTE_EFFORT * span_size(packed))) {
        return fail_no_memory(problem);
    }
    struct arena arena = {.chunk.account = out->account};
    z_stream stream = {.zalloc = allocate, .zfree = leave_to_arena, .opaque = &arena};
    int status = inflateInit2(&stream, GZIP_ONLY + MAX_WBITS);
    while (status == Z_OK && out->size <= max_size) {
        status = inflate_some(&stream, &packed, out);
    }
    arena_free(&arena);
    if (out->size > max_size) {
        return fail_limit(problem, "max-body", max_size,
                          "The body inflates to more than %zu bytes. Send a smaller one, or raise "
                          "max-body.",
                          max_size);
    }
    if (status == Z_MEM_ERROR) {
        return fail_no_memory(problem);
    }
    return status == Z_STREAM_END ||
           fail(problem, PROBLEM_INVALID_ENCODING,
                "The body is labelled gzip, but is not valid gzip (%s). Send the whole file "
                "unchanged, with --data-binary in curl, or leave out Content-Encoding.",
                stream.msg ? stream.msg : "it is cut off, or a stray byte follows it");
}

size_t gzip_size_hint(struct span packed) {
    size_t size = 0;
    for (size_t k = 1; k <= 4 && k <= span_size(packed); k++) {
        size = size << 8 | (unsigned char)*(packed.end - k);
    }
    return size;
}
