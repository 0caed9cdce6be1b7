/* The fast path through plainly written cells.
 *
 * A scanner starts where a cell is due and reads as many as it likes, possibly none, of those that
 * are short integers directly followed by a comma or the row's `]`. It goes on into the next row if
 * this one has the expected number of cells and ends in the expected bytes. It reports no errors:
 * whatever it leaves is judged by number_read_json. */
#ifndef INPUT_CELLS_SCANNER_H
#define INPUT_CELLS_SCANNER_H

#include "base/span.h"

#include <stdint.h>

enum {
    SCANNER_LOOKS_BACK = 8, /* this many bytes before the first cell must be readable */
    SCANNER_LEAST_ROOM = 48
};

/* The bytes between two rows, such as `],[`, if there are at most eight. */
struct row_break {
    uint64_t bytes;
    uint64_t mask;
    size_t size; /* 0 keeps a scanner within its row */
};

struct scan {
    struct span rest; /* left behind the last cell that was read, before its separator */
    struct row_break row_break;
    size_t cols;     /* how many cells a row is expected to have */
    size_t row;      /* of the last cell that was read */
    size_t row_size; /* the cells of that row so far */
};

/* Returns how many cells it read, and changes nothing in the scan if that is 0. It may overwrite
 * all `room` values. */
typedef size_t scanner(struct scan *scan, int32_t *cells, size_t room);

scanner scan_portable;
scanner scan_avx2;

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

/* Notes where a scanner has stopped, `size` cells into a row that lies `rows` further down. A row
 * counts only once it has a cell. */
static inline void scan_stop(struct scan *scan, const char *at, size_t rows, size_t size) {
    bool empty_row = rows > 0 && size == 0;
    scan->rest.at = at;
    scan->row += rows - empty_row;
    scan->row_size = empty_row ? scan->cols : size;
}

#endif
