/* libdeflate inflates a member in one go or not at all, so the room for it has to be guessed. The
 * size in the last trailer is the best guess, but it may be a lie or belong to another member. */
#include "input/gzip.h"

#include <assert.h>
#include <libdeflate.h>

enum {
    INFLATER_SIZE = 12 * 1024, /* about what libdeflate allocates */
    USUAL_RATIO = 8,
    BEST_RATIO = 1032, /* deflate cannot pack tighter */
    LEAST_GUESS = 4096,
    /* libdeflate reads up to eight zero bytes past data that is cut off, and they may inflate to
     * this much. Only what passes the limit by more is sure to be too large. */
    MOST_PHANTOM = 9 * 1024
};

enum outcome { INFLATED, INVALID, TOO_LARGE, NO_MEMORY };

struct inflation {
    struct libdeflate_decompressor *inflater;
    struct span packed; /* the members that are still to come */
    size_t max_size;
    struct buffer *out;
};

/* The size that the last member claims to inflate to, which may be false. */
static size_t size_hint(struct span packed) {
    size_t size = 0;
    for (size_t k = 1; k <= 4 && k <= span_size(packed); k++) {
        size = size << 8 | (unsigned char)*(packed.end - k);
    }
    return size;
}

static size_t room_in(const struct buffer *out) {
    return out->capacity - out->size;
}

static bool could_ever_hold(const struct buffer *out, size_t room) {
    const struct account *account = out->account;
    size_t others = account_held(account) - (out->in_pocket ? 0 : out->capacity);
    size_t holding = others + buffer_capacity_for(out->size + room);
    return holding <= budget_share(account->budget, account->costly, holding);
}

/* Grows the room, by less than is wanted if only that could fit, since a guess must not get a body
 * refused. */
static bool make_room(struct buffer *out, size_t wanted) {
    size_t room = room_in(out);
    size_t more = wanted > room ? wanted - room : 1;
    while (more > 1 && !could_ever_hold(out, room + more)) {
        more /= 2;
    }
    return buffer_reserve(out, room + more);
}

static size_t first_guess(const struct inflation *work) {
    size_t usual = USUAL_RATIO * span_size(work->packed) + LEAST_GUESS;
    return at_most(at_most(size_hint(work->packed), usual), work->max_size);
}

/* The room for a member that did not fit. The size in the last trailer is tried if it is plausible,
 * since a true one is never more than what is still to come. Otherwise only this member's room is
 * doubled, not the whole buffer, which keeps the repeated work and the unused room in proportion to
 * the member. */
static size_t next_guess(const struct inflation *work) {
    size_t room = room_in(work->out);
    size_t allowed = work->max_size - work->out->size;
    size_t hint = size_hint(work->packed);
    if (hint > room && hint <= allowed && hint / BEST_RATIO <= span_size(work->packed)) {
        return hint;
    }
    size_t doubled = 2 * room + LEAST_GUESS;
    return doubled <= allowed ? doubled : allowed + MOST_PHANTOM;
}

static enum libdeflate_result try_member(struct inflation *work) {
    size_t taken = 0;
    size_t made = 0;
    enum libdeflate_result result =
        libdeflate_gzip_decompress_ex(work->inflater, work->packed.at, span_size(work->packed),
                                      buffer_end(work->out), room_in(work->out), &taken, &made);
    if (result == LIBDEFLATE_SUCCESS) {
        work->packed.at += taken;
        work->out->size += made;
    }
    return result;
}

static bool room_passes_limit(const struct inflation *work) {
    size_t capacity = work->out->capacity;
    return capacity >= MOST_PHANTOM && capacity - MOST_PHANTOM >= work->max_size;
}

static enum outcome inflate_members(struct inflation work, size_t first_room) {
    if (!make_room(work.out, first_room)) {
        return NO_MEMORY;
    }
    do {
        enum libdeflate_result result = try_member(&work);
        bool cramped = result == LIBDEFLATE_INSUFFICIENT_SPACE;
        if (work.out->size > work.max_size || (cramped && room_passes_limit(&work))) {
            return TOO_LARGE;
        }
        if (!cramped && result != LIBDEFLATE_SUCCESS) {
            return INVALID;
        }
        if (cramped && !make_room(work.out, next_guess(&work))) {
            return NO_MEMORY;
        }
    } while (work.packed.at < work.packed.end);
    return INFLATED;
}

/* Room that a guess left over would stay charged while the grid is read. A buffer cannot shrink,
 * and a copy would need memory for both, so the body is then inflated again at its known size. */
static enum outcome inflate_snugly(struct inflation work) {
    enum outcome outcome = inflate_members(work, first_guess(&work));
    size_t size = work.out->size;
    if (outcome != INFLATED ||
        work.out->capacity <= buffer_capacity_for(size + size / 16 + LEAST_GUESS)) {
        return outcome;
    }
    buffer_free(work.out);
    return inflate_members(work, size);
}

static enum outcome inflate_charged(struct inflation work) {
    struct account *account = work.out->account;
    if (!account_charge(account, INFLATER_SIZE)) {
        return NO_MEMORY;
    }
    work.inflater = libdeflate_alloc_decompressor();
    enum outcome outcome = work.inflater ? inflate_snugly(work) : NO_MEMORY;
    libdeflate_free_decompressor(work.inflater);
    account_refund(account, INFLATER_SIZE);
    return outcome;
}

bool gzip_inflate(struct span packed, size_t max_size, struct buffer *out,
                  struct problem *problem) {
    assert(out->size == 0);
    enum outcome outcome =
        inflate_charged((struct inflation){.packed = packed, .max_size = max_size, .out = out});
    if (outcome == TOO_LARGE) {
        return fail_limit(problem, "max-body", max_size,
                          "The body inflates to more than %zu bytes. Send a smaller one, or raise "
                          "max-body.",
                          max_size);
    }
    if (outcome == NO_MEMORY) {
        return fail_no_memory(problem);
    }
    return outcome == INFLATED ||
           fail(problem, PROBLEM_INVALID_ENCODING,
                "The body is labelled gzip, but is not valid gzip (%s). Send the whole file "
                "unchanged, with --data-binary in curl, or leave out Content-Encoding.",
                span_starts(packed, "\x1F") ? "it is cut off or damaged, or stray bytes follow it"
                                            : "it does not start as gzip does");
}
