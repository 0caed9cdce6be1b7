#include "fuzz/pump.h"

#include <stdio.h>
#include <stdlib.h>

enum { SMALL = 16 << 10, MIDDLE = 2 * SMALL, LARGE = 4 * SMALL, REPEATS = 3 };

/* For the large size: a microsecond a byte, which leaves room for the sanitizers. */
static const double allowance = LARGE * 1e-6;

/* Doubling the size doubles a linear time and quadruples a quadratic one. */
static const double steep = 2.8;

struct pieces {
    struct span a, x, b, y, c;
};

/* FNV-1a. */
uint64_t hash_of(struct span bytes) {
    uint64_t hash = 0xcbf29ce484222325;
    for (; bytes.at < bytes.end; bytes.at++) {
        hash = (hash ^ (unsigned char)*bytes.at) * 0x100000001b3;
    }
    return hash;
}

static size_t random_below(uint64_t *state, size_t bound) {
    *state = *state * 6364136223846793005 + 1442695040888963407;
    return (size_t)(*state >> 33) % bound;
}

/* Mostly a few bytes, as a token is, and sometimes as many as a line has. It is never empty. */
static struct span random_piece(uint64_t *state, struct span text) {
    const char *at = text.at + random_below(state, span_size(text));
    size_t most = (size_t)1 << random_below(state, 7);
    size_t left = (size_t)(text.end - at);
    return (struct span){at, at + 1 + random_below(state, most < left ? most : left)};
}

static struct pieces cut_up(struct span body, unsigned cut) {
    uint64_t state = hash_of(body) + cut * 0x9e3779b97f4a7c15;
    const char *middle = body.at + 1 + random_below(&state, span_size(body) - 1);
    struct span x = random_piece(&state, (struct span){body.at, middle});
    struct span y = random_piece(&state, (struct span){middle, body.end});
    return (struct pieces){{body.at, x.at}, x, {x.end, y.at}, y, {y.end, body.end}};
}

static void put(struct buffer *out, struct span piece, size_t times) {
    for (size_t k = 0; k < times; k++) {
        if (!buffer_append(out, piece.at, span_size(piece))) {
            abort();
        }
    }
}

static double seconds_at(struct ask request, const struct pieces *pieces, size_t size) {
    struct buffer body = {0};
    put(&body, pieces->a, 1);
    put(&body, pieces->x, size / 2 / span_size(pieces->x));
    put(&body, pieces->b, 1);
    put(&body, pieces->y, size / 2 / span_size(pieces->y));
    put(&body, pieces->c, 1);
    request.body = buffer_span(&body);
    request.max_body = 2 * LARGE;
    struct outcome outcome = ask(request);
    outcome_free(&outcome);
    buffer_free(&body);
    return outcome.seconds;
}

/* Both doublings must be steep, since one alone may be a body that is refused at one size and
 * answered at the next. It stops early if even a quadratic cost would stay in the allowance. */
static bool grows_steeply(struct ask request, const struct pieces *pieces, double seconds[3]) {
    seconds[0] = seconds_at(request, pieces, SMALL);
    if (seconds[0] < allowance / 16) {
        return false;
    }
    seconds[1] = seconds_at(request, pieces, MIDDLE);
    if (seconds[1] < steep * seconds[0]) {
        return false;
    }
    seconds[2] = seconds_at(request, pieces, LARGE);
    return seconds[2] > steep * seconds[1] && seconds[2] > allowance;
}

static void print_piece(struct span body, struct span piece) {
    fprintf(stderr, "pump: repeated the %zu bytes at offset %td of the body\n", span_size(piece),
            piece.at - body.at);
}

bool pumping_is_slow(struct ask request, unsigned cut) {
    if (span_size(request.body) < 2) {
        return false;
    }
    struct pieces pieces = cut_up(request.body, cut);
    double seconds[3];
    /* A busy machine may distort one measurement, but not each of them in the same way. */
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        if (!grows_steeply(request, &pieces, seconds)) {
            return false;
        }
    }
    print_piece(request.body, pieces.x);
    print_piece(request.body, pieces.y);
    fprintf(stderr, "pump: 16, 32 and 64 KiB took %.3f, %.3f and %.3f s\n", seconds[0], seconds[1],
            seconds[2]);
    return true;
}
