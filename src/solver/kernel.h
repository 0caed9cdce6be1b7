/* What the solver's kernels share. A room's need is the least health with which the knight can
 * enter it and still finish. A kernel sweeps the grid from the last room to the first, and keeps
 * one row of needs:
 *
 *     need[i][j] = max(1, min(need[i + 1][j], need[i][j + 1]) - cell[i][j])
 *
 * Under rules, some rooms are dead, and have an infinite need. A room is dead if it is a wall, if
 * both next rooms are dead, or if its need is above the cap.
 *
 * The cap also cuts off healing, but the formula can ignore that. A finite need is at most the cap,
 * so health above the cap was never needed. */
#ifndef SOLVER_KERNEL_H
#define SOLVER_KERNEL_H

#include "minhp.h"

/* A vector kernel solves a strip of LANES rows at once. Strips are counted from the bottom, so only
 * the top one can be short. A row's place in its strip is its lane. */
enum { LANES = 8 };

/* The need of a dead room, and of those outside the grid. No cell can overflow it, or heal it down
 * to MINHP_MAX_HP. */
#define INFINITE_NEED (INT64_C(1) << 62)

struct sweep {
    minhp_grid grid;
    const minhp_rules *rules; /* NULL for the plain problem; its max_hp is never 0 */
    int64_t *need;            /* cols values: the needs of the row below the next one to solve */
    int32_t *lanes;           /* LANES + strip_steps() values of scratch for the vector kernel */
    uint8_t *descents; /* NULL, or a bit a cell, set where the path goes down; starts all zero */
    int64_t *table;    /* NULL, or rows * cols values */
};

/* Each lane trails the one below it by a column, so a strip takes a few more steps than columns. */
static inline size_t strip_steps(size_t cols) {
    return (cols + LANES - 2) / LANES * LANES + LANES;
}

static inline size_t strip_count(size_t rows) {
    return (rows + LANES - 1) / LANES;
}

static inline unsigned row_lane(const struct sweep *sweep, size_t row) {
    return (unsigned)((row - sweep->grid.rows) % LANES);
}

/* Bit row_lane() of element j tells whether the path leaves room (row, j) downwards. */
static inline uint8_t *row_descents(const struct sweep *sweep, size_t row) {
    size_t strip = (sweep->grid.rows - 1 - row) / LANES;
    return sweep->descents + strip * strip_steps(sweep->grid.cols) + row_lane(sweep, row);
}

/* Solves the top `rows` rows in 64 bits. */
void minhp_sweep_portable(const struct sweep *sweep, size_t rows);

/* The same for a sweep that has rules. */
void minhp_sweep_portable_with_rules(const struct sweep *sweep, size_t rows);

/* The need of a route that is known to end in the last room, or INFINITE_NEED. */
int64_t minhp_route_need(const minhp_grid *grid, const minhp_rules *rules, const char *moves);

/* Solves whole strips from the bottom up, in 32 bits. Returns how many rows are left above them. If
 * 32 bits could overflow, it returns all rows, and leaves `need` and `descents` as they were. */
typedef size_t vector_sweep(const struct sweep *sweep);
vector_sweep minhp_sweep_avx2;
vector_sweep minhp_sweep_neon;

#endif
