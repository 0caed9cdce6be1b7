#include "input/text/contest.h"

#include "input/text/cell.h"

/* A line of one or two numbers that could be sides of a grid. */
struct sizes {
    size_t count; /* 0 if the line is anything else */
    size_t values[2];
    struct line line;
    struct lines after;
};

static struct sizes read_sizes(struct lines lines) {
    struct sizes none = {0};
    struct sizes sizes = {.after = lines};
    if (!line_next_content(&sizes.after, &sizes.line)) {
        return none;
    }
    struct splitter splitter = {sizes.line.text, line_separator(sizes.line.text), false, false};
    for (struct span cell; cell_next(&splitter, &cell); sizes.count++) {
        int32_t value = 0;
        if (sizes.count == 2 || text_cell_read(cell, &value) || value < 1 ||
            value > MINHP_MAX_SIDE) {
            return none;
        }
        sizes.values[sizes.count] = (size_t)value;
    }
    return splitter.trailing ? none : sizes;
}

static bool has_shape(const struct reading *reading, size_t rows, size_t cols) {
    return reading->fault.kind == TEXT_GOOD && reading->rows == rows && reading->cols == cols;
}

static struct reading read_below(const struct reading *failed, const struct sizes *sizes) {
    struct reading below = *failed;
    size_t cells = sizes->values[0] * sizes->values[sizes->count - 1];
    below.widest = cells > below.widest ? cells : below.widest;
    rows_read(&below, sizes->after);
    return below;
}

/* `cases` is the line above the size, if there is one. */
static void read_case(struct reading *reading, const struct sizes *size,
                      const struct sizes *cases) {
    size_t rows = size->values[0];
    size_t cols = size->values[1];
    struct reading below = read_below(reading, size);
    if (has_shape(&below, rows, cols) || has_shape(&below, 1, rows * cols)) {
        *reading = below;
        reading->rows = rows;
        reading->cols = cols;
        reading->header.number = 0;
        warn(reading->warnings, "skipped_line",
             "Line %zu was skipped as the grid's size, %zu by %zu%s.", size->line.number, rows,
             cols, cases ? ", and the 1 above it as the number of cases" : "");
        return;
    }
    bool may_be_row = cols == 2 && !cases && line_separator(size->line.text) == reading->separator;
    bool whole_case = below.rows * below.cols == rows * cols;
    if (whole_case && below.fault.kind == TEXT_RAGGED && below.fault.size == 2) {
        reading->size_line = SIZE_OF_SEVERAL_CASES;
    } else if (below.fault.kind == TEXT_NO_MEMORY ||
               (below.fault.kind != TEXT_GOOD && below.cols == cols && !may_be_row)) {
        *reading = below; /* its rows began as the size promised, so its fault is the real one */
        reading->size_line = SIZE_SKIPPED;
    } else {
        reading->size_line =
            !cases && has_shape(&below, cols, rows) ? SIZE_REMOVABLE : SIZE_MISMATCHED;
    }
}

void contest_read(struct reading *reading) {
    struct sizes first = read_sizes(reading->grid_start);
    if (first.count != 1) {
        if (first.count == 2) {
            read_case(reading, &first, NULL);
        }
        return;
    }
    struct sizes second = read_sizes(first.after);
    if (second.count == 2 && first.values[0] == 1) {
        read_case(reading, &second, &first);
        return;
    }
    struct reading square = read_below(reading, &first);
    if (square.fault.kind == TEXT_NO_MEMORY) {
        *reading = square;
    } else if (has_shape(&square, first.values[0], first.values[0])) {
        reading->size_line = SIZE_REMOVABLE;
    } else {
        reading->size_line = second.count == 2 ? SIZE_OF_SEVERAL_CASES : SIZE_MISMATCHED;
    }
}
