/* The faults that JSON and text grids have in common. Each function returns false. */
#ifndef INPUT_GRID_FAULT_H
#define INPUT_GRID_FAULT_H

#include "base/problem.h"
#include "minhp.h"

#define EXPORT_THE_LAYER "If it is a level editor's own file, export its tile layer as CSV"

static inline bool fail_side(struct problem *problem, const char *what) {
    return fail_limit(problem, "side", MINHP_MAX_SIDE,
                      "The grid has more than %d %s, the most that a side may have.",
                      MINHP_MAX_SIDE, what);
}

/* `size` may be NOWHERE for a row that is known only to be too long. */
static inline bool fail_ragged(struct problem *problem, struct place place, size_t size,
                               size_t cols) {
    if (size == NOWHERE) {
        return fail_at(problem, PROBLEM_RAGGED_GRID, place,
                       "has more cells than row 0, which has %zu. Make all rows equally long.",
                       cols);
    }
    return fail_at(problem, PROBLEM_RAGGED_GRID, place,
                   "has %zu cell%s, but row 0 has %zu. Make all rows equally long.", size,
                   size == 1 ? "" : "s", cols);
}

#endif
