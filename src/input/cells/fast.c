#include "input/cells/fast.h"

enum {
    NARROW_ROW = 4,  /* below this a vector block is mostly wasted */
    WORTHWHILE = 16, /* so many cells repay a vector scanner's start */
    LONGEST_STRETCH = 2048,
    RETRY_DISTANCE = 64,
    MOST_AHEAD = 64 * 1024 /* of room for cells, taken before they are seen to save growing */
};

enum { CALL_EFFORT = 25, VECTOR_CELL_EFFORT = 1, SCALAR_CELL_EFFORT = 5 };

static size_t at_most(size_t size, size_t limit) {
    return size < limit ? size : limit;
}

static size_t scan_quickly(struct fast_path *fast, int32_t *cells, size_t room) {
    struct scan *scan = &fast->scan;
    if (scan->rest.at - fast->text_start < SCANNER_LOOKS_BACK) {
        return fast->kernel->scan_narrow(scan, cells, WORTHWHILE);
    }
    if (scan->cols < NARROW_ROW) {
        return fast->kernel->scan_narrow(scan, cells, room);
    }
    size_t count = fast->kernel->scan_short(scan, cells, room);
    if (count == 0 && fast->kernel->scan_point_zero) {
        count = fast->kernel->scan_point_zero(scan, cells, room);
    }
    return count;
}

/* The stretch doubles for as long as the quick scanners get nowhere, so that trying them costs
 * little whether odd spellings are rare or the rule. */
static size_t scan_patiently(struct fast_path *fast, int32_t *cells, size_t room) {
    fast->stretch = at_most(2 * fast->stretch + 1, LONGEST_STRETCH);
    return fast->kernel->scan_any(&fast->scan, cells, at_most(fast->stretch, room));
}

static bool make_room(const struct fast_path *fast, struct buffer *cells) {
    size_t least = SCANNER_LEAST_ROOM * sizeof(int32_t);
    size_t ahead = cells->capacity == 0 ? at_most(span_size(fast->scan.rest), MOST_AHEAD) : 0;
    return buffer_reserve(cells, ahead > least ? ahead : least);
}

size_t fast_path_read(struct fast_path *fast, struct buffer *cells) {
    size_t offset = (size_t)(fast->scan.rest.at - fast->text_start);
    if (offset < fast->retry_offset || !make_room(fast, cells)) {
        return 0;
    }
    int32_t *next = (int32_t *)(void *)(cells->data + cells->size);
    size_t room = (cells->capacity - cells->size) / sizeof *next;
    size_t count = scan_quickly(fast, next, room);
    size_t effort = VECTOR_CELL_EFFORT * count;
    if (count >= WORTHWHILE) {
        fast->stretch = 0;
    } else if (count == 0) {
        count = scan_patiently(fast, next, room);
        effort = SCALAR_CELL_EFFORT * count;
    }
    fast->retry_offset = count == 0 ? offset + RETRY_DISTANCE : 0;
    cells->size += count * sizeof *next;
    return account_spend(cells->account, CALL_EFFORT + effort) ? count : 0;
}
