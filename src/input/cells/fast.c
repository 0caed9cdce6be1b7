#include "input/cells/fast.h"

enum {
    NARROW_ROW = 4,  /* below this a vector block is mostly wasted */
    WORTHWHILE = 16, /* so many cells repay a vector scanner's start */
    LONGEST_STRETCH = 2048,
    RETRY_DISTANCE = 64,
    MOST_AHEAD = 64 * 1024 /* bytes reserved for cells at the start, to save growing later */
};

static bool suits_vectors(const struct fast_path *fast) {
    return fast->scan.rest.at - fast->text_start >= SCANNER_LOOKS_BACK &&
           fast->scan.cols >= NARROW_ROW;
}

static size_t try_scanner(struct fast_path *fast, scanner *scan, size_t most,
                          struct buffer *cells) {
    size_t capacity = (cells->capacity - cells->size) / sizeof(int32_t);
    int32_t *next = (int32_t *)(void *)(cells->data + cells->size);
    size_t count = scan ? scan(&fast->scan, next, at_most(most, capacity)) : 0;
    cells->size += count * sizeof *next;
    return count;
}

static size_t scan_short_cells(struct fast_path *fast, struct buffer *cells) {
    const struct kernel *kernel = fast->kernel;
    if (!suits_vectors(fast)) {
        size_t most = fast->scan.cols < NARROW_ROW ? SIZE_MAX : WORTHWHILE;
        return try_scanner(fast, kernel->scan_narrow, most, cells);
    }
    size_t count = try_scanner(fast, kernel->scan_short, SIZE_MAX, cells);
    return count > 0 ? count : try_scanner(fast, kernel->scan_point_zero, SIZE_MAX, cells);
}

/* Reads cells that the scanners for short cells have declined. Short cells are tried again after a
 * stretch of these. The stretch doubles each time that they fail, so the tries cost little. Its
 * upper limit also bounds the work that is lost when scan_long declines. */
static size_t scan_other_cells(struct fast_path *fast, struct buffer *cells) {
    const struct kernel *kernel = fast->kernel;
    fast->stretch = at_most(2 * fast->stretch + 1, LONGEST_STRETCH);
    size_t count = 0;
    if (fast->stretch >= SCANNER_LEAST_CAPACITY && suits_vectors(fast)) {
        count = try_scanner(fast, kernel->scan_long, fast->stretch, cells);
    }
    return count > 0 ? count : try_scanner(fast, kernel->scan_any, fast->stretch, cells);
}

static bool reserve_cells(const struct fast_path *fast, struct buffer *cells) {
    size_t least = SCANNER_LEAST_CAPACITY * sizeof(int32_t);
    size_t ahead = cells->capacity == 0 ? at_most(span_size(fast->scan.rest), MOST_AHEAD) : 0;
    return buffer_reserve(cells, ahead > least ? ahead : least);
}

size_t fast_path_read(struct fast_path *fast, struct buffer *cells) {
    size_t offset = (size_t)(fast->scan.rest.at - fast->text_start);
    if (offset < fast->retry_offset || !reserve_cells(fast, cells)) {
        return 0;
    }
    size_t short_count = scan_short_cells(fast, cells);
    size_t count = short_count > 0 ? short_count : scan_other_cells(fast, cells);
    if (short_count >= WORTHWHILE || count == 0) {
        fast->stretch = 0;
    }
    fast->retry_offset = count == 0 ? offset + RETRY_DISTANCE : 0;
    return count;
}
