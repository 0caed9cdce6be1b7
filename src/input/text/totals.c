/* The doubt about totals: a spreadsheet's AutoSum and a pivot table add a last row or column of
 * sums, which would pass for rooms. */
#include "input/text/reading.h"

#include <stdio.h>

/* Either all rows of a grid or all of its columns. In each one, the last cell may be the sum of the
 * others. */
struct series {
    size_t count;
    size_t length;
    size_t step;        /* from one series to the next */
    size_t cell_stride; /* from one cell of a series to the next */
};

/* Whether the last row or column holds sums. A sum with only one term that is not 0 is just a copy,
 * and rooms often repeat. So a sum is evidence only if it has two such terms or more. */
struct edge {
    bool is_sums;
    size_t telling_sums;
};

static struct edge edge_of(const int32_t *cells, struct series series) {
    struct edge edge = {.is_sums = series.length > 1};
    for (size_t k = 0; k < series.count && edge.is_sums; k++) {
        const int32_t *cell = cells + k * series.step;
        int64_t sum = 0;
        size_t terms = 0;
        for (size_t left = series.length - 1; left > 0; left--, cell += series.cell_stride) {
            sum += *cell;
            terms += *cell != 0;
        }
        edge.is_sums = sum == *cell;
        edge.telling_sums += terms >= 2;
    }
    return edge.is_sums ? edge : (struct edge){0};
}

static struct edge last_row(const struct reading *reading, size_t first_row) {
    size_t cols = reading->cols;
    return edge_of(cells_of(reading) + first_row * cols,
                   (struct series){cols, reading->rows - first_row, 1, cols});
}

static struct edge last_col(const struct reading *reading, size_t first_col) {
    size_t cols = reading->cols;
    return edge_of(cells_of(reading) + first_col,
                   (struct series){reading->rows, cols - first_col, cols, 1});
}

static bool is_zero(struct skip skip) {
    return skip.given && skip.count == 0;
}

/* Nobody adds up tile numbers, so a legend rules out totals. And `skip_rows=0&skip_cols=0` is how a
 * program says that its text holds only rooms. */
static bool is_settled(const struct text_source *source) {
    return source->exit.kind != END_AT_CORNER || has_legend(source->rules) ||
           (is_zero(source->skip_rows) && is_zero(source->skip_cols));
}

bool totals_check(const struct reading *reading) {
    if (is_settled(reading->source)) {
        return true;
    }
    struct edge below = last_row(reading, 0);
    struct edge beside = last_col(reading, 0);
    if (below.telling_sums + beside.telling_sums < 2) {
        return true;
    }
    /* Once the caller gives an exit, this doubt is never raised again. So both edges must be asked
     * about now. The sums of the other edge may leave out a first row or column of labels. */
    bool in_last_row = below.is_sums || last_row(reading, 1).telling_sums > 0;
    bool in_last_col = beside.is_sums || last_col(reading, 1).telling_sums > 0;
    struct problem *problem = reading->problem;
    fail(problem, PROBLEM_AMBIGUOUS_LAYOUT, "%s",
         !in_last_col ? "The last row is the sum of the rows above it, so it may be totals."
         : !in_last_row
             ? "The last column is the sum of those to its left, so it may be totals."
             : "The grid ends in a row and a column of sums, so that edge may be totals.");
    problem->place.line = reading->start.passed + 1;
    problem->choices = (struct choices){.option = LAYOUT_EXIT, .keep = "-1,-1"};
    snprintf(problem->choices.leave_out, sizeof problem->choices.leave_out, "%d,%d",
             in_last_row ? -2 : -1, in_last_col ? -2 : -1);
    return with_hint(problem, HINT_CHOICES);
}
