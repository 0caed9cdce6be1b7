/* The doubt about totals: a spreadsheet's AutoSum and a pivot table add a last row or column of
 * sums, which would pass for rooms. */
#include "input/text/reading.h"

#include <stdio.h>

/* The rows of a grid, or its columns, each seen as some terms and a last cell. */
struct series {
    size_t count;
    size_t length;
    size_t step;        /* from one series to the next */
    size_t cell_stride; /* from one cell of a series to the next */
};

/* A sum with only one term that is not 0 is just a copy, and rooms often repeat. So two of the sums
 * must have several such terms. */
static bool ends_in_sums(const int32_t *cells, struct series series) {
    size_t telling = 0;
    for (size_t k = 0; k < series.count; k++) {
        const int32_t *cell = cells + k * series.step;
        int64_t sum = 0;
        size_t terms = 0;
        for (size_t left = series.length - 1; left > 0; left--, cell += series.cell_stride) {
            sum += *cell;
            terms += *cell != 0;
        }
        if (sum != *cell) {
            return false;
        }
        telling += terms >= 2;
    }
    return telling >= 2;
}

static bool has_totals_below(const struct reading *reading, size_t first_row) {
    size_t cols = reading->cols;
    return ends_in_sums(cells_of(reading) + first_row * cols,
                        (struct series){cols, reading->rows - first_row, 1, cols});
}

static bool has_totals_beside(const struct reading *reading, size_t first_col) {
    size_t cols = reading->cols;
    return ends_in_sums(cells_of(reading) + first_col,
                        (struct series){reading->rows, cols - first_col, cols, 1});
}

static bool is_zero(struct skip skip) {
    return skip.given && skip.count == 0;
}

/* Tiles are never added up. Two skips of 0 are how a program says that its grid is bare. */
static bool is_settled(const struct text_source *source) {
    return source->exit.kind != END_AT_CORNER || has_legend(source->rules) ||
           (is_zero(source->skip_rows) && is_zero(source->skip_cols));
}

bool totals_check(const struct reading *reading) {
    if (is_settled(reading->source)) {
        return true;
    }
    bool in_last_row = has_totals_below(reading, 0);
    bool in_last_col = has_totals_beside(reading, 0);
    if (!in_last_row && !in_last_col) {
        return true;
    }
    /* An exit settles both edges, so this is the only chance to ask about the other one. Its sums
     * may leave out a first column or row of labels. */
    in_last_row = in_last_row || has_totals_below(reading, 1);
    in_last_col = in_last_col || has_totals_beside(reading, 1);
    struct problem *problem = reading->problem;
    fail(problem, PROBLEM_AMBIGUOUS_LAYOUT, "%s",
         !in_last_col ? "The last row is the sum of the rows above it, so it may be totals."
         : !in_last_row
             ? "The last column is the sum of those to its left, so it may be totals."
             : "The grid ends in a row and a column of sums, so that edge may be totals.");
    problem->place.line = reading->start.passed + 1;
    problem->choices = (struct choices){.option = SETTLED_BY_EXIT, .keep = "-1,-1"};
    snprintf(problem->choices.leave_out, sizeof problem->choices.leave_out, "%d,%d",
             in_last_row ? -2 : -1, in_last_col ? -2 : -1);
    return with_hint(problem, HINT_CHOICES);
}
