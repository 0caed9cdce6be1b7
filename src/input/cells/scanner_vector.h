/* The vector scanners, written once for every instruction set. They work in three steps:
 *
 * - A window of 64 bytes is classified into bit masks, such as one for digits. Shifts on the masks
 *   check the grammar.
 * - For each number, the eight bytes before its separator are gathered into a 64-bit word.
 * - The words are converted into numbers, a vector at a time.
 *
 * The first eight bytes of a window repeat the end of the last one, and no rule looks further back.
 * So no state carries over, and the processor can work on several windows at once.
 *
 * The file for an instruction set defines VECTOR_BYTES, includes this file, and then defines the
 * four primitives that are declared below. */
#ifndef INPUT_CELLS_SCANNER_VECTOR_H
#define INPUT_CELLS_SCANNER_VECTOR_H

#include "input/cells/scanner.h"

#define INLINE static inline __attribute__((always_inline))

enum {
    WINDOW = 64,
    CONTEXT = 8,
    STRIDE = WINDOW - CONTEXT,
    MOST_IN_WINDOW = STRIDE / 2,
    MOST_GATHERED = 1024,
    LANES = VECTOR_BYTES / sizeof(int32_t)
};

enum spelling { SHORT, POINT_ZERO, LONG };

_Static_assert(CONTEXT + 8 <= SCANNER_LOOKS_BACK, "a long number's first digits lie further back");
_Static_assert(MOST_IN_WINDOW + LANES <= SCANNER_LEAST_CAPACITY,
               "cells are stored a vector at a time");

/* Bit k tells what byte k of a window is. */
struct masks {
    uint64_t digit, zero, minus, point, separator, blank;
};

/* Operators work on each lane, and a comparison gives all ones where it holds. */
typedef uint32_t lanes __attribute__((vector_size(VECTOR_BYTES)));

/* LANES numbers, in whatever order suits the instruction set. */
struct numbers {
    lanes sizes;
    lanes full;     /* all ones where the whole word is digits */
    lanes positive; /* all ones where no minus stands before the digits */
};

INLINE struct masks classify(const char *window, const struct syntax *syntax);

/* Stores a word for each bit of `ends`, except for those in the first CONTEXT bytes. The word holds
 * the eight bytes before that place, in reverse order. Returns the end of the stored words. It may
 * overwrite four more. */
INLINE uint64_t *gather(const char *window, uint64_t ends, uint64_t *words);

/* Reads LANES words, each up to its first byte that is no digit. */
INLINE struct numbers read_words(const uint64_t *words);

/* Stores what read_words gave in the order of the words. */
INLINE void store_in_order(int32_t *cells, lanes values);

/* The places where a cell could end. */
INLINE uint64_t after_cells(struct masks is, enum spelling spelling) {
    return spelling == POINT_ZERO ? is.point << 2 : is.digit << 1;
}

/* Marks the bytes that break the grammar, which is: blanks, a number, a separator, and so on. Only
 * the lowest bit of the result has a meaning. */
INLINE uint64_t faults_in(struct masks is, enum spelling spelling) {
    uint64_t after_digit = is.digit << 1;
    uint64_t in_number = after_digit | is.minus << 1;
    uint64_t allowed = is.digit | (is.separator & after_cells(is, spelling)) |
                       ((is.minus | is.blank) & ~in_number);
    if (spelling == POINT_ZERO) {
        allowed |= is.point & after_digit;
        allowed &= (~(is.point << 1) | is.zero) & (~(is.point << 2) | is.separator);
    }
    uint64_t after_leading_zero = (is.zero & ~after_digit) << 1 & is.digit;
    uint64_t two = is.digit & after_digit;
    uint64_t four = two & two << 2;
    uint64_t eighth_digit = spelling == LONG ? 0 : four & four << 4;
    return (~allowed | after_leading_zero | eighth_digit) & UINT64_MAX << CONTEXT;
}

/* A table of shuffles for `gather`. Its index has a bit for each of eight bytes, which is set where
 * a number ends. The shuffle takes those eight bytes and the eight before them, and makes one word
 * for each number, last digit first. Two ends are never adjacent, so there are at most four
 * words. */
#define WORD(ends)                                                                                 \
    (UINT64_C(0x0001020304050607) + UINT64_C(0x0101010101010101) * __builtin_ctz((ends) | 256))
#define REST(ends) ((ends) & ((ends)-1))
#define SHUFFLE(n)                                                                                 \
    { WORD(n), WORD(REST(n)), WORD(REST(REST(n))), WORD(REST(REST(REST(n)))) }
#define SHUFFLES_4(n) SHUFFLE(n), SHUFFLE((n) + 1), SHUFFLE((n) + 2), SHUFFLE((n) + 3)
#define SHUFFLES_16(n) SHUFFLES_4(n), SHUFFLES_4((n) + 4), SHUFFLES_4((n) + 8), SHUFFLES_4((n) + 12)
#define SHUFFLES_64(n)                                                                             \
    SHUFFLES_16(n), SHUFFLES_16((n) + 16), SHUFFLES_16((n) + 32), SHUFFLES_16((n) + 48)

static const _Alignas(32) uint64_t shuffles[192][4] = {SHUFFLES_64(0), SHUFFLES_64(64),
                                                       SHUFFLES_64(128)};

INLINE lanes with_signs(lanes sizes, lanes positive) {
    return positive - (sizes ^ positive);
}

INLINE void convert(const uint64_t *words, int32_t *cells, size_t count) {
    for (size_t k = 0; k < count; k += LANES) {
        struct numbers numbers = read_words(words + k);
        store_in_order(cells + k, with_signs(numbers.sizes, numbers.positive));
    }
}

/* Converts numbers of up to 16 digits. Each of `high_words` holds the eight bytes before the word
 * of the same index. It counts only if that word is all digits. Returns whether every number fits
 * 32 bits. */
INLINE bool convert_long(const uint64_t *words, const uint64_t *high_words, int32_t *cells,
                         size_t count) {
    lanes too_large = {0};
    for (size_t k = 0; k < count; k += LANES) {
        struct numbers low = read_words(words + k);
        struct numbers high = read_words(high_words + k);
        lanes top = high.sizes & low.full;
        lanes positive = (low.positive & ~low.full) | (high.positive & low.full);
        lanes sizes = low.sizes + top * 100000000;
        /* `sizes` cannot wrap around while `top` is at most 21, and a larger `top` is no cell. The
         * limit is 2^31 for a negative number, and one less for a positive one. */
        lanes limit = positive + (UINT32_C(1) << 31);
        too_large |= (lanes)(sizes > limit) | (lanes)(top > 21) | (low.full & high.full);
        store_in_order(cells + k, with_signs(sizes, positive));
    }
    uint32_t any = 0;
    for (size_t k = 0; k < LANES; k++) {
        any |= too_large[k];
    }
    return any == 0;
}

/* The words of the numbers seen so far. Only long numbers have high ones. */
struct gathered {
    uint64_t words[MOST_GATHERED];
    uint64_t high_words[MOST_GATHERED];
};

/* Returns the new count. */
INLINE size_t gather_spelled(enum spelling spelling, const char *window, uint64_t ends,
                             struct gathered *all, size_t count) {
    if (spelling == LONG) {
        gather(window - 8, ends, all->high_words + count);
    }
    const char *digits = spelling == POINT_ZERO ? window - strlen(".0") : window;
    return (size_t)(gather(digits, ends, all->words + count) - all->words);
}

INLINE bool convert_spelled(enum spelling spelling, struct gathered *all, int32_t *cells,
                            size_t count) {
    memset(all->words + count, 0, LANES * sizeof *all->words);
    if (spelling != LONG) {
        convert(all->words, cells, count);
        return true;
    }
    memset(all->high_words + count, 0, LANES * sizeof *all->words);
    return convert_long(all->words, all->high_words, cells, count);
}

/* Everything before `stop` has been checked, so the last cell ends at the last byte that follows a
 * digit and is no part of a number. */
static const char *end_of_last_cell(const char *stop) {
    const char *end = stop - 1;
    while (is_digit(*end) || *end == '.' || !is_digit(end[-1])) {
        end--;
    }
    return end;
}

INLINE size_t scan_spelled(enum spelling spelling, struct scan *scan, int32_t *cells,
                           size_t capacity) {
    const struct syntax syntax = scan->syntax;
    struct gathered all;
    size_t count = 0;
    size_t full = (capacity < MOST_GATHERED ? capacity : MOST_GATHERED) - MOST_IN_WINDOW - LANES;
    const char *last_window = scan->rest.end - WINDOW;
    const char *window = scan->rest.at - CONTEXT;
    size_t rows = 0;
    size_t row_start = 0 - scan->row_size; /* as an index of the words; it may wrap around */
    while (count <= full && window <= last_window) {
        struct masks is = classify(window, &syntax);
        uint64_t faults = faults_in(is, spelling);
        uint64_t ends = is.separator & after_cells(is, spelling);
        if (__builtin_expect(faults == 0, 1)) {
            count = gather_spelled(spelling, window, ends, &all, count);
            window += STRIDE;
            continue;
        }
        uint64_t first = faults & (0 - faults);
        const char *fault = window + __builtin_ctzll(faults);
        bool row_end =
            (first & after_cells(is, spelling)) && syntax_ends_row(&scan->syntax, *fault);
        ends = (ends & (first - 1)) | (row_end ? first : 0);
        count = gather_spelled(spelling, window, ends, &all, count);
        if (!row_end || !row_goes_on(scan, fault, count - row_start)) {
            window = fault + row_end - CONTEXT;
            break;
        }
        rows++;
        row_start = count;
        window = fault + scan->row_break.size - CONTEXT;
    }
    if (count == 0 || !convert_spelled(spelling, &all, cells, count)) {
        return 0;
    }
    scan_stop(scan, end_of_last_cell(window + CONTEXT), rows, count - row_start);
    return count;
}

INLINE size_t scan_short_vector(struct scan *scan, int32_t *cells, size_t capacity) {
    return span_size(scan->rest) < STRIDE ? scan_short_portable(scan, cells, capacity)
                                          : scan_spelled(SHORT, scan, cells, capacity);
}

/* The end of a cell is recognised by the point two bytes before it. So the scan must not start
 * right after another cell's point. */
INLINE size_t scan_point_zero_vector(struct scan *scan, int32_t *cells, size_t capacity) {
    bool may_start = span_size(scan->rest) >= STRIDE && scan->rest.at[-2] != '.';
    return may_start ? scan_spelled(POINT_ZERO, scan, cells, capacity) : 0;
}

INLINE size_t scan_long_vector(struct scan *scan, int32_t *cells, size_t capacity) {
    return span_size(scan->rest) < STRIDE ? 0 : scan_spelled(LONG, scan, cells, capacity);
}

#endif
