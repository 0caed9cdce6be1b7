#include "input/gzip.h"

#include <assert.h>
#include <libdeflate.h>
#include <limits.h>
#include <stdlib.h>

#define ZLIB_CONST
#include <zlib.h>

enum {
    INFLATER_SIZE = 48 * 1024, /* more than either library allocates */
    BEST_RATIO = 1032,         /* deflate cannot pack tighter */
    GZIP_WINDOW_BITS = 16 + MAX_WBITS
};

struct inflater {
    z_stream zlib;
    bool between_members;
};

struct inflater *inflater_new(void) {
    struct inflater *inflater = calloc(1, sizeof *inflater);
    if (inflater && inflateInit2(&inflater->zlib, GZIP_WINDOW_BITS) != Z_OK) {
        free(inflater);
        return NULL;
    }
    return inflater;
}

void inflater_free(struct inflater *inflater) {
    if (inflater) {
        inflateEnd(&inflater->zlib);
        free(inflater);
    }
}

static bool fail_gzip(struct problem *problem, const char *reason) {
    fail(problem, PROBLEM_INVALID_ENCODING, "The input is not valid gzip: %s.", reason);
    return with_hint(problem, HINT_NOT_GZIP);
}

/* Returns whether there may be more to do. */
static bool inflate_some(struct inflater *inflater, struct span *packed, struct problem *problem) {
    z_stream *zlib = &inflater->zlib;
    while (inflater->between_members && packed->at < packed->end && *packed->at == '\0') {
        packed->at++;
    }
    if (inflater->between_members && packed->at == packed->end) {
        return false;
    }
    zlib->next_in = (const Bytef *)packed->at;
    zlib->avail_in = (uInt)at_most(span_size(*packed), UINT_MAX);
    int status = inflate(zlib, Z_SYNC_FLUSH);
    packed->at = (const char *)zlib->next_in;
    inflater->between_members = status == Z_STREAM_END;
    if (status == Z_STREAM_END) {
        return inflateReset(zlib) == Z_OK;
    }
    if (status == Z_MEM_ERROR) {
        return fail_no_memory(problem);
    }
    return status == Z_OK ||
           (status != Z_BUF_ERROR && fail_gzip(problem, zlib->msg ? zlib->msg : "it is damaged"));
}

size_t inflater_run(struct inflater *inflater, struct span *packed, char *into, size_t room,
                    struct problem *problem) {
    inflater->zlib.next_out = (Bytef *)into;
    inflater->zlib.avail_out = (uInt)at_most(room, UINT_MAX);
    while (inflate_some(inflater, packed, problem)) {
    }
    return (size_t)((char *)inflater->zlib.next_out - into);
}

bool inflater_finish(const struct inflater *inflater, struct problem *problem) {
    return inflater->between_members || fail_gzip(problem, "it is cut off");
}

/* It inflates through a window, so that `out` grows only for bytes that exist. */
static bool inflate_piecewise(struct span packed, size_t max_size, struct buffer *out,
                              struct problem *problem) {
    struct inflater *inflater = inflater_new();
    if (!inflater) {
        return fail_no_memory(problem);
    }
    problem->code = PROBLEM_NONE;
    for (size_t made = 1; made > 0 && problem->code == PROBLEM_NONE;) {
        char window[32 * 1024];
        made = inflater_run(inflater, &packed, window, sizeof window, problem);
        if (made > max_size - out->size) {
            fail_limit(problem, "max-body", max_size,
                       "The input inflates to more than %zu bytes. Make it smaller, or raise "
                       "max-body.",
                       max_size);
        } else if (!buffer_append(out, window, made)) {
            fail_no_memory(problem);
        }
    }
    bool complete = problem->code == PROBLEM_NONE && inflater_finish(inflater, problem);
    inflater_free(inflater);
    return complete;
}

/* The size that the last four bytes claim. It may be false, or that of the last member alone. */
static size_t size_in_trailer(struct span packed) {
    size_t size = 0;
    for (size_t k = 1; k <= 4 && k <= span_size(packed); k++) {
        size = size << 8 | (unsigned char)*(packed.end - k);
    }
    return size;
}

/* libdeflate is twice as fast as zlib, but needs all the room beforehand. So it gets the usual
 * case: one member, whose trailer is true. Returns false, and leaves `out` empty, for any other. */
static bool inflate_at_once(struct span packed, size_t max_size, struct buffer *out) {
    size_t size = size_in_trailer(packed);
    if (size == 0 || size > max_size || size / BEST_RATIO > span_size(packed)) {
        return false;
    }
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    size_t taken = 0;
    bool whole = inflater && buffer_reserve(out, size) &&
                 libdeflate_gzip_decompress_ex(inflater, packed.at, span_size(packed), out->data,
                                               size, &taken, NULL) == LIBDEFLATE_SUCCESS &&
                 taken == span_size(packed);
    libdeflate_free_decompressor(inflater);
    if (whole) {
        out->size = size;
    } else {
        buffer_free(out);
        out->account->refused = 0;
    }
    return whole;
}

bool gzip_inflate(struct span packed, size_t max_size, struct buffer *out,
                  struct problem *problem) {
    assert(out->size == 0);
    if (!account_charge(out->account, INFLATER_SIZE)) {
        return fail_no_memory(problem);
    }
    bool inflated =
        inflate_at_once(packed, max_size, out) || inflate_piecewise(packed, max_size, out, problem);
    account_refund(out->account, INFLATER_SIZE);
    return inflated;
}
