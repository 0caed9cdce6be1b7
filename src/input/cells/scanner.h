/* Scanners are the fast path for reading cells, from JSON and from text alike.
 *
 * A scanner starts where a cell is due: after a bracket, a separator, a blank or a line end. It
 * reads cells for as long as they have the one spelling that it knows, and it may stop earlier. It
 * goes on into the next row if the present row has the expected size and the expected ending.
 *
 * A scanner never reports an error. It just stops, and number.c then reads the next cell slowly. So
 * the result cannot depend on which scanner ran. */
#ifndef INPUT_CELLS_SCANNER_H
#define INPUT_CELLS_SCANNER_H

#include "base/span.h"

#include <stddef.h>
#include <stdint.h>

enum {
    SCANNER_LOOKS_BACK = 16,    /* a vector scanner reads this many bytes before the first cell */
    SCANNER_LEAST_CAPACITY = 48 /* a vector scanner needs capacity for this many cells */
};

struct syntax {
    char separator;
    char row_ends[2];
    /* What may stand before a cell. Each blank is at the index of its own low four bits. */
    char blanks[16];
};

/* The bytes between two rows, such as `],[` or a line end, if there are at most eight. */
struct row_break {
    uint64_t bytes;
    uint64_t mask;
    size_t size; /* 0 keeps a scanner within its row */
};

struct scan {
    struct span rest; /* left at the separator or the row's end that follows the last cell read */
    struct syntax syntax;
    struct row_break row_break;
    size_t cols;     /* how many cells a row is expected to have */
    size_t row;      /* of the last cell that was read */
    size_t row_size; /* the cells of that row so far */
};

/* Returns how many cells it read. If that is 0, the scan is unchanged. It may overwrite all
 * `capacity` values. */
typedef size_t scanner(struct scan *scan, int32_t *cells, size_t capacity);

/* Integers of up to seven characters; the vector ones take seven digits and a sign. */
scanner scan_short_portable;
scanner scan_short_avx2;
scanner scan_short_neon;

/* The same with `.0` after each, as languages write whole floats. */
scanner scan_point_zero_avx2;
scanner scan_point_zero_neon;

/* Integers of any length. If one of them does not fit 32 bits, it returns 0. */
scanner scan_long_avx2;
scanner scan_long_neon;

/* Any whole number of up to 19 digits that JSON allows, such as 2000000000 or -1.50e+01. */
scanner scan_any_spelling;

static inline bool syntax_is_blank(const struct syntax *syntax, char byte) {
    return syntax->blanks[byte & 15] == byte;
}

static inline bool syntax_ends_row(const struct syntax *syntax, char byte) {
    return byte == syntax->row_ends[0] || byte == syntax->row_ends[1];
}

static inline struct row_break row_break_of(struct span bytes) {
    struct row_break row_break = {0, 0, span_size(bytes)};
    if (row_break.size > sizeof row_break.bytes) {
        return (struct row_break){0, 0, 0};
    }
    memcpy(&row_break.bytes, bytes.at, row_break.size);
    memset(&row_break.mask, 0xFF, row_break.size);
    return row_break;
}

/* Whether a scanner may go on from `at`, where a row of `size` cells has ended. */
static inline bool row_goes_on(const struct scan *scan, const char *at, size_t size) {
    uint64_t bytes;
    if (size != scan->cols || scan->row_break.size == 0 || scan->rest.end - at <= 8) {
        return false;
    }
    memcpy(&bytes, at, sizeof bytes);
    return (bytes & scan->row_break.mask) == scan->row_break.bytes;
}

/* Records where a scanner has stopped: `rows` rows further down, and `size` cells into that row. If
 * it read no cell of that row, it counts as still at the end of the row before. */
static inline void scan_stop(struct scan *scan, const char *at, size_t rows, size_t size) {
    bool empty_row = rows > 0 && size == 0;
    scan->rest.at = at;
    scan->row += rows - empty_row;
    scan->row_size = empty_row ? scan->cols : size;
}

#endif
