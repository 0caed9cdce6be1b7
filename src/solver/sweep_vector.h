/* The vector kernel, written once for every instruction set.
 *
 * The needs on a diagonal do not depend on each other. So a vector holds a diagonal, with one room
 * from each of eight rows. At step s, lane k holds room (top + k, s - k). Steps count down.
 *
 * A lane that is to the right of the grid sees cells of 0, so its need stays infinite. A lane to
 * the left of the grid reads cells of the previous row. Its result is nonsense, but no room depends
 * on it. In a lane, the infinite need is INT32_MAX.
 *
 * The file for an instruction set defines `vector` as eight 32-bit lanes, includes this file, and
 * then defines the primitives that are declared below. */
#ifndef SOLVER_SWEEP_VECTOR_H
#define SOLVER_SWEEP_VECTOR_H

#include "solver/kernel.h"

#include <assert.h>
#include <string.h>

#define INLINE static inline __attribute__((always_inline))

INLINE vector all_lanes(int32_t value);
INLINE vector load(const int32_t *from);
/* Reads only the first `count` values, from 1 up. Lanes past them are 0. */
INLINE vector load_first(const int32_t *from, size_t count);
INLINE void store(int32_t *to, vector values);
INLINE void store_wide(int64_t *to, vector values);
INLINE int32_t first_lane(vector values);
/* Drops the first lane, moves the others down, and puts `last` in the last. */
INLINE vector shift_in(vector values, int32_t last);
INLINE void transpose(vector rows[LANES]);

INLINE vector minus(vector one, vector other);
INLINE vector lesser(vector one, vector other);
INLINE vector larger(vector one, vector other);

/* A mask has all ones in the lanes where something holds, and zeros in the others. */
INLINE vector is_equal(vector one, vector other);
INLINE vector is_greater(vector one, vector other);
INLINE vector either(vector mask, vector other_mask);
INLINE vector zero_where(vector mask, vector values);
/* The values are positive. */
INLINE vector infinite_where(vector mask, vector values);
/* Bit k is lane k. */
INLINE uint8_t bits_of(vector mask);

struct strip {
    const int32_t *cells; /* the top row's */
    size_t cols;
    int32_t *edge;     /* the row below on entry, the top row on exit; may be read from -LANES */
    uint8_t *descents; /* a byte a step, or NULL */
    int64_t *table;    /* the top row's, or NULL */
    /* Whether there are rules. It is a constant after inlining, so a level without rules pays
     * nothing for them. */
    bool ruled;
    const minhp_rules *rules;
    vector cap;
};

INLINE vector is_infinite(vector needs) {
    return is_equal(needs, all_lanes(INT32_MAX));
}

/* The cells that a lane meets in the eight steps from `first`, which may pass the right edge. */
INLINE vector load_at_edge(const struct strip *strip, size_t first, size_t lane) {
    size_t offset = lane * (strip->cols - 1) + first;
    if (first >= strip->cols + lane) {
        return all_lanes(0);
    }
    return load_first(strip->cells + offset, strip->cols + lane - first);
}

INLINE void load_lanes(const struct strip *strip, size_t first, vector cells[LANES]) {
    if (first + LANES <= strip->cols) {
#pragma GCC unroll 8
        for (size_t lane = 0; lane < LANES; lane++) {
            cells[lane] = load(strip->cells + lane * (strip->cols - 1) + first);
        }
        return;
    }
#pragma GCC unroll 8
    for (size_t lane = 0; lane < LANES; lane++) {
        cells[lane] = load_at_edge(strip, first, lane);
    }
}

/* Stores those of a lane's needs from the eight steps from `first` that lie in the grid. */
static void store_at_edge(int64_t *row, size_t cols, size_t first, size_t lane, vector needs) {
    int32_t values[LANES];
    store(values, needs);
    for (size_t k = first < lane ? lane - first : 0; k < LANES && first + k - lane < cols; k++) {
        row[first + k - lane] = values[k];
    }
}

/* Turns the needs of the eight steps from `first` back into rows, and widens them. */
INLINE void store_in_table(const struct strip *strip, size_t first, vector needs[LANES]) {
    bool inside = first >= LANES && first + LANES <= strip->cols;
    if (strip->ruled) {
        static_assert(MINHP_NO_NEED == 0, "a dead room is cleared");
#pragma GCC unroll 8
        for (size_t k = 0; k < LANES; k++) {
            needs[k] = zero_where(is_infinite(needs[k]), needs[k]);
        }
    }
    transpose(needs);
    if (!inside) {
        for (size_t lane = 0; lane < LANES; lane++) {
            store_at_edge(strip->table + lane * strip->cols, strip->cols, first, lane, needs[lane]);
        }
        return;
    }
#pragma GCC unroll 8
    for (size_t lane = 0; lane < LANES; lane++) {
        store_wide(strip->table + lane * (strip->cols - 1) + first, needs[lane]);
    }
}

/* Sets all bits of walls[k] in the lanes where cells[k] is a wall, and clears the others. */
INLINE void find_walls(const struct strip *strip, const vector cells[LANES], vector walls[LANES]) {
#pragma GCC unroll 8
    for (size_t k = 0; k < LANES; k++) {
        walls[k] = all_lanes(0);
    }
    for (size_t w = 0; strip->ruled && w < strip->rules->wall_count; w++) {
        vector wall = all_lanes(strip->rules->walls[w]);
#pragma GCC unroll 8
        for (size_t k = 0; k < LANES; k++) {
            walls[k] = either(walls[k], is_equal(cells[k], wall));
        }
    }
}

INLINE vector need_before(const struct strip *strip, vector next, vector cells, vector walls) {
    vector need = minus(next, cells);
    vector least = all_lanes(1);
    if (strip->ruled) {
        /* Healing would make an infinite need look finite, so `next` is tested by itself. */
        vector dead = either(either(walls, is_infinite(next)), is_greater(need, strip->cap));
        return infinite_where(dead, larger(need, least));
    }
    return larger(need, least);
}

INLINE vector take_step(const struct strip *strip, size_t step, vector right, vector cells,
                        vector walls) {
    vector below = shift_in(right, (strip->edge - (LANES - 1))[step]);
    vector need = need_before(strip, lesser(right, below), cells, walls);
    strip->edge[step] = first_lane(need);
    if (strip->descents) {
        strip->descents[step] = bits_of(is_greater(right, below));
    }
    return need;
}

/* Takes the eight steps from `first`, and lowers *lowest to their cells. A wall does no damage,
 * whatever value marks it, so it is left out. */
INLINE vector take_steps(const struct strip *strip, size_t first, vector need, vector *lowest) {
    vector cells[LANES];
    load_lanes(strip, first, cells);
    transpose(cells);
    vector walls[LANES];
    find_walls(strip, cells, walls);
#pragma GCC unroll 8
    for (size_t k = 0; k < LANES; k++) {
        *lowest = lesser(*lowest, strip->ruled ? zero_where(walls[k], cells[k]) : cells[k]);
    }
    vector needs[LANES];
#pragma GCC unroll 8
    for (size_t k = 1; k <= LANES; k++) {
        need = take_step(strip, first + LANES - k, need, cells[LANES - k], walls[LANES - k]);
        needs[LANES - k] = need;
    }
    if (strip->table) {
        store_in_table(strip, first, needs);
    }
    return need;
}

/* Solves one strip, or two if `upper` has cells. Each step has to wait for the result of the one
 * before. The upper strip runs a little behind the lower, and fills that idle time. Returns each
 * lane's lowest cell, but at most 0. */
INLINE vector solve_strips(struct strip lower, struct strip upper) {
    enum { LAG = 2 * LANES };
    vector lower_need = all_lanes(INT32_MAX);
    vector upper_need = lower_need;
    vector lowest = all_lanes(0);
    size_t steps = strip_steps(lower.cols);
    for (size_t first = steps + LAG; first > 0;) {
        first -= LANES;
        if (first >= LAG) {
            lower_need = take_steps(&lower, first - LAG, lower_need, &lowest);
        }
        if (first < steps && upper.cells) {
            upper_need = take_steps(&upper, first, upper_need, &lowest);
        }
    }
    return lowest;
}

/* No need is above 1 + (the rooms of a route) * (the worst damage). That must stay below
 * INT32_MAX. */
static bool could_overflow(const minhp_grid *grid, vector lowest) {
    int32_t worst_safe = (INT32_MAX - 2) / (int32_t)(grid->rows + grid->cols - 1);
    return bits_of(is_greater(all_lanes(-worst_safe), lowest)) != 0;
}

static struct strip strip_at(const struct sweep *sweep, size_t top) {
    size_t cols = sweep->grid.cols;
    return (struct strip){.cells = sweep->grid.cells + top * cols,
                          .cols = cols,
                          .edge = sweep->lanes + LANES,
                          .descents = sweep->descents ? row_descents(sweep, top) : NULL,
                          .table = sweep->table ? sweep->table + top * cols : NULL};
}

/* A cap above 32 bits has no effect here, since the kernel gives up before any need gets that
 * high. */
INLINE void apply_rules(struct strip *strip, const minhp_rules *rules) {
    strip->ruled = true;
    strip->rules = rules;
    strip->cap = all_lanes(rules->max_hp < INT32_MAX ? (int32_t)rules->max_hp : INT32_MAX);
}

/* Solves the one or two strips above row *left, and moves *left up. The three flags are constants,
 * so each caller is compiled without the code that it does not use. */
INLINE vector solve_above(const struct sweep *sweep, size_t *left, bool descents, bool table,
                          bool ruled) {
    struct strip lower = strip_at(sweep, *left -= LANES);
    struct strip upper = *left >= LANES ? strip_at(sweep, *left -= LANES) : (struct strip){0};
    upper.cols = lower.cols;
    upper.edge = lower.edge;
    if (!descents) {
        lower.descents = upper.descents = NULL;
    }
    if (!table) {
        lower.table = upper.table = NULL;
    }
    lower.ruled = upper.ruled = false;
    if (ruled) {
        apply_rules(&lower, sweep->rules);
        apply_rules(&upper, sweep->rules);
    }
    return solve_strips(lower, upper);
}

/* Each variant is a function of its own, so that they do not compete for registers. */
#define VARIANT static __attribute__((noinline))

VARIANT vector solve_plain(const struct sweep *sweep, size_t *left) {
    return solve_above(sweep, left, false, false, false);
}

VARIANT vector solve_with_path(const struct sweep *sweep, size_t *left) {
    return solve_above(sweep, left, true, false, false);
}

VARIANT vector solve_with_table(const struct sweep *sweep, size_t *left) {
    return solve_above(sweep, left, true, true, false);
}

VARIANT vector solve_ruled(const struct sweep *sweep, size_t *left) {
    return solve_above(sweep, left, false, false, true);
}

VARIANT vector solve_ruled_with_outputs(const struct sweep *sweep, size_t *left) {
    return solve_above(sweep, left, true, true, true);
}

static vector solve_as_asked(const struct sweep *sweep, size_t *left) {
    if (sweep->rules) {
        return sweep->descents || sweep->table ? solve_ruled_with_outputs(sweep, left)
                                               : solve_ruled(sweep, left);
    }
    if (sweep->table) {
        return solve_with_table(sweep, left);
    }
    return sweep->descents ? solve_with_path(sweep, left) : solve_plain(sweep, left);
}

static size_t sweep_in_lanes(const struct sweep *sweep) {
    const minhp_grid *grid = &sweep->grid;
    int32_t *edge = sweep->lanes + LANES;
    for (size_t k = 0; k < LANES + strip_steps(grid->cols); k++) {
        sweep->lanes[k] = INT32_MAX;
    }
    edge[grid->cols - 1] = 1;

    size_t left = grid->rows;
    while (left >= LANES) {
        if (could_overflow(grid, solve_as_asked(sweep, &left))) {
            if (sweep->descents) {
                memset(sweep->descents, 0, strip_count(grid->rows) * strip_steps(grid->cols));
            }
            return grid->rows;
        }
    }
    for (size_t j = 0; j < grid->cols; j++) {
        sweep->need[j] = edge[j] == INT32_MAX ? INFINITE_NEED : edge[j];
    }
    return left;
}

#endif
