/* Needs on a diagonal do not depend on each other, so a vector holds one from each of eight rows:
 * at step s, lane k holds room (top + k, s - k). Steps count down.
 *
 * Lanes right of the grid see cells of 0, so they stay infinite. Lanes left of it compute nonsense
 * from the previous row's cells, which no room ever depends on. In a lane, the infinite need is
 * INT32_MAX. */
#include "solver/kernel.h"

#include <assert.h>
#include <immintrin.h>
#include <string.h>

#define INLINE static inline __attribute__((always_inline))

struct strip {
    const int32_t *cells; /* the top row's */
    size_t cols;
    int32_t *edge;     /* the row below on entry, the top row on exit; may be read from -LANES */
    uint8_t *descents; /* a byte a step, or NULL */
    int64_t *table;    /* the top row's, or NULL */
    bool ruled; /* a constant wherever it is read, so the plain problem pays nothing for rules */
    const minhp_rules *rules;
    __m256i cap;
};

INLINE __m256i is_infinite(__m256i needs) {
    return _mm256_cmpeq_epi32(needs, _mm256_set1_epi32(INT32_MAX));
}

INLINE void transpose(__m256i rows[LANES]) {
    __m256i pairs[LANES];
    __m256i quads[LANES];
#pragma GCC unroll 4
    for (size_t k = 0; k < LANES; k += 2) {
        pairs[k] = _mm256_unpacklo_epi32(rows[k], rows[k + 1]);
        pairs[k + 1] = _mm256_unpackhi_epi32(rows[k], rows[k + 1]);
    }
#pragma GCC unroll 2
    for (size_t k = 0; k < LANES; k += 4) {
        quads[k] = _mm256_unpacklo_epi64(pairs[k], pairs[k + 2]);
        quads[k + 1] = _mm256_unpackhi_epi64(pairs[k], pairs[k + 2]);
        quads[k + 2] = _mm256_unpacklo_epi64(pairs[k + 1], pairs[k + 3]);
        quads[k + 3] = _mm256_unpackhi_epi64(pairs[k + 1], pairs[k + 3]);
    }
#pragma GCC unroll 4
    for (size_t k = 0; k < LANES / 2; k++) {
        rows[k] = _mm256_permute2x128_si256(quads[k], quads[k + 4], 0x20);
        rows[k + 4] = _mm256_permute2x128_si256(quads[k], quads[k + 4], 0x31);
    }
}

/* The cells that a lane meets in the eight steps from `first`, which may pass the right edge. */
INLINE __m256i load_at_edge(const struct strip *strip, size_t first, size_t lane) {
    size_t offset = lane * (strip->cols - 1) + first;
    if (first >= strip->cols + lane) {
        return _mm256_setzero_si256();
    }
    __m256i inside = _mm256_cmpgt_epi32(_mm256_set1_epi32((int)(strip->cols + lane - first)),
                                        _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
    return _mm256_maskload_epi32(strip->cells + offset, inside);
}

INLINE void load_lanes(const struct strip *strip, size_t first, __m256i cells[LANES]) {
    if (first + LANES <= strip->cols) {
#pragma GCC unroll 8
        for (size_t lane = 0; lane < LANES; lane++) {
            const int32_t *from = strip->cells + lane * (strip->cols - 1) + first;
            cells[lane] = _mm256_loadu_si256((const __m256i *)from);
        }
        return;
    }
#pragma GCC unroll 8
    for (size_t lane = 0; lane < LANES; lane++) {
        cells[lane] = load_at_edge(strip, first, lane);
    }
}

/* Stores those of a lane's needs from the eight steps from `first` that lie in the grid. */
static void store_at_edge(int64_t *row, size_t cols, size_t first, size_t lane, __m256i needs) {
    int32_t values[LANES];
    _mm256_storeu_si256((__m256i *)values, needs);
    for (size_t k = first < lane ? lane - first : 0; k < LANES && first + k - lane < cols; k++) {
        row[first + k - lane] = values[k];
    }
}

/* Turns the needs of the eight steps from `first` back into rows, and widens them. */
INLINE void store_in_table(const struct strip *strip, size_t first, __m256i needs[LANES]) {
    bool inside = first >= LANES && first + LANES <= strip->cols;
    if (strip->ruled) {
        static_assert(MINHP_NO_NEED == 0, "a dead room is cleared");
#pragma GCC unroll 8
        for (size_t k = 0; k < LANES; k++) {
            needs[k] = _mm256_andnot_si256(is_infinite(needs[k]), needs[k]);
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
        __m256i *to = (__m256i *)(strip->table + lane * (strip->cols - 1) + first);
        _mm256_storeu_si256(to, _mm256_cvtepi32_epi64(_mm256_castsi256_si128(needs[lane])));
        _mm256_storeu_si256(to + 1,
                            _mm256_cvtepi32_epi64(_mm256_extracti128_si256(needs[lane], 1)));
    }
}

/* Sets all bits of walls[k] in the lanes where cells[k] is a wall, and clears the others. */
INLINE void find_walls(const struct strip *strip, const __m256i cells[LANES],
                       __m256i walls[LANES]) {
#pragma GCC unroll 8
    for (size_t k = 0; k < LANES; k++) {
        walls[k] = _mm256_setzero_si256();
    }
    for (size_t w = 0; strip->ruled && w < strip->rules->wall_count; w++) {
        __m256i wall = _mm256_set1_epi32(strip->rules->walls[w]);
#pragma GCC unroll 8
        for (size_t k = 0; k < LANES; k++) {
            walls[k] = _mm256_or_si256(walls[k], _mm256_cmpeq_epi32(cells[k], wall));
        }
    }
}

INLINE __m256i need_before(const struct strip *strip, __m256i next, __m256i cells, __m256i walls) {
    __m256i need = _mm256_sub_epi32(next, cells);
    __m256i least = _mm256_set1_epi32(1);
    if (strip->ruled) {
        /* Healing would make an infinite need look finite, so `next` is tested by itself. */
        __m256i dead = _mm256_or_si256(_mm256_or_si256(walls, is_infinite(next)),
                                       _mm256_cmpgt_epi32(need, strip->cap));
        /* All ones shifted right by a bit are INT32_MAX, the infinite need. */
        return _mm256_max_epi32(_mm256_max_epi32(need, least), _mm256_srli_epi32(dead, 1));
    }
    return _mm256_max_epi32(need, least);
}

INLINE __m256i take_step(const struct strip *strip, size_t step, __m256i right, __m256i cells,
                         __m256i walls) {
    __m256i under_last_lane = _mm256_set1_epi32((strip->edge - (LANES - 1))[step]);
    __m256i below =
        _mm256_alignr_epi8(_mm256_permute2x128_si256(right, under_last_lane, 0x21), right, 4);
    __m256i need = need_before(strip, _mm256_min_epi32(right, below), cells, walls);
    strip->edge[step] = _mm256_cvtsi256_si32(need);
    if (strip->descents) {
        __m256i down = _mm256_cmpgt_epi32(right, below);
        strip->descents[step] = (uint8_t)_mm256_movemask_ps(_mm256_castsi256_ps(down));
    }
    return need;
}

/* Takes the eight steps from `first`, and lowers *lowest to their cells. A wall does no damage,
 * whatever value marks it, so it is left out. */
INLINE __m256i take_steps(const struct strip *strip, size_t first, __m256i need, __m256i *lowest) {
    __m256i cells[LANES];
    load_lanes(strip, first, cells);
    transpose(cells);
    __m256i walls[LANES];
    find_walls(strip, cells, walls);
#pragma GCC unroll 8
    for (size_t k = 0; k < LANES; k++) {
        *lowest = _mm256_min_epi32(*lowest, strip->ruled ? _mm256_andnot_si256(walls[k], cells[k])
                                                         : cells[k]);
    }
    __m256i needs[LANES];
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

/* Each step waits for the one before, so a second strip, if `upper` has cells, runs a little behind
 * the first in time that would be idle. Returns the lowest cell of each lane, or 0 if that is
 * lower. */
INLINE __m256i solve_strips(struct strip lower, struct strip upper) {
    enum { LAG = 2 * LANES };
    __m256i lower_need = _mm256_set1_epi32(INT32_MAX);
    __m256i upper_need = lower_need;
    __m256i lowest = _mm256_setzero_si256();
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

/* No need exceeds 1 + the longest path's rooms * the worst damage, which must stay finite. */
static bool could_overflow(const minhp_grid *grid, __m256i lowest) {
    int32_t worst_safe = (INT32_MAX - 2) / (int32_t)(grid->rows + grid->cols - 1);
    return _mm256_movemask_epi8(_mm256_cmpgt_epi32(_mm256_set1_epi32(-worst_safe), lowest)) != 0;
}

static struct strip strip_at(const struct sweep *sweep, size_t top) {
    size_t cols = sweep->grid.cols;
    return (struct strip){.cells = sweep->grid.cells + top * cols,
                          .cols = cols,
                          .edge = sweep->lanes + LANES,
                          .descents = sweep->descents ? row_descents(sweep, top) : NULL,
                          .table = sweep->table ? sweep->table + top * cols : NULL};
}

/* A cap too high for a lane never binds, since the kernel gives up before a need gets there. */
INLINE void apply_rules(struct strip *strip, const minhp_rules *rules) {
    strip->ruled = true;
    strip->rules = rules;
    strip->cap = _mm256_set1_epi32(rules->max_hp < INT32_MAX ? (int32_t)rules->max_hp : INT32_MAX);
}

/* Solves the one or two strips above row *left, and moves it up. The flags are constants, so each
 * use is compiled without the stores that it does not want. */
INLINE __m256i solve_above(const struct sweep *sweep, size_t *left, bool descents, bool table,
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

VARIANT __m256i solve_plain(const struct sweep *sweep, size_t *left) {
    return solve_above(sweep, left, false, false, false);
}

VARIANT __m256i solve_with_path(const struct sweep *sweep, size_t *left) {
    return solve_above(sweep, left, true, false, false);
}

VARIANT __m256i solve_with_table(const struct sweep *sweep, size_t *left) {
    return solve_above(sweep, left, true, true, false);
}

VARIANT __m256i solve_ruled(const struct sweep *sweep, size_t *left) {
    return solve_above(sweep, left, false, false, true);
}

VARIANT __m256i solve_ruled_with_outputs(const struct sweep *sweep, size_t *left) {
    return solve_above(sweep, left, true, true, true);
}

static __m256i solve_as_asked(const struct sweep *sweep, size_t *left) {
    if (sweep->rules) {
        return sweep->descents || sweep->table ? solve_ruled_with_outputs(sweep, left)
                                               : solve_ruled(sweep, left);
    }
    if (sweep->table) {
        return solve_with_table(sweep, left);
    }
    return sweep->descents ? solve_with_path(sweep, left) : solve_plain(sweep, left);
}

size_t minhp_sweep_avx2(const struct sweep *sweep) {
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
