/* The kernel for any processor, in 64 bits. It also solves the rows that a vector kernel leaves. */
#include "solver/kernel.h"

#include <string.h>

static inline int64_t need_before(int64_t right, int64_t below, int32_t cell) {
    int64_t need = (below < right ? below : right) - cell;
    return need < 1 ? 1 : need;
}

static void solve_row(const int32_t *cells, int64_t *need, size_t cols) {
    int64_t right = INT64_MAX;
    for (size_t j = cols; j-- > 0;) {
        right = need[j] = need_before(right, need[j], cells[j]);
    }
}

/* Each need waits for its right neighbour, so the processor solves two rows side by side in little
 * more time than one. `cells` is the upper row. */
static void solve_two_rows(const int32_t *cells, int64_t *need, size_t cols) {
    int64_t lower = INT64_MAX;
    int64_t upper = INT64_MAX;
    for (size_t j = cols; j-- > 0;) {
        lower = need_before(lower, need[j], cells[cols + j]);
        upper = need[j] = need_before(upper, lower, cells[j]);
    }
}

static void solve_row_with_path(const struct sweep *sweep, size_t row) {
    const int32_t *cells = sweep->grid.cells + row * sweep->grid.cols;
    uint8_t *descents = row_descents(sweep, row);
    unsigned lane = row_lane(sweep, row);
    int64_t *need = sweep->need;
    int64_t right = INT64_MAX;
    for (size_t j = sweep->grid.cols; j-- > 0;) {
        int64_t below = need[j];
        descents[j] |= (uint8_t)((below < right) << lane);
        right = need[j] = need_before(right, below, cells[j]);
    }
}

void minhp_sweep_portable(const struct sweep *sweep, size_t rows) {
    size_t cols = sweep->grid.cols;
    for (; rows >= 2 && !sweep->descents && !sweep->table; rows -= 2) {
        solve_two_rows(sweep->grid.cells + (rows - 2) * cols, sweep->need, cols);
    }
    for (size_t row = rows; row-- > 0;) {
        if (sweep->descents) {
            solve_row_with_path(sweep, row);
        } else {
            solve_row(sweep->grid.cells + row * cols, sweep->need, cols);
        }
        if (sweep->table) {
            memcpy(sweep->table + row * cols, sweep->need, cols * sizeof *sweep->need);
        }
    }
}
