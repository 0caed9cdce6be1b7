/* Needs on a diagonal do not depend on each other, so a vector holds one from each of eight rows:
 * at step s, lane k holds room (top + k, s - k). Steps count down.
 *
 * Lanes right of the grid see cells of 0, so they stay infinite. Lanes left of it compute nonsense
 * from the previous row's cells, which no room ever depends on. */
#include "solver/kernel.h"

#include <immintrin.h>
#include <string.h>

#define INLINE static inline __attribute__((always_inline))

struct strip {
    const int32_t *cells; /* the top row's */
    size_t cols;
    int32_t *edge;     /* the row below on entry, the top row on exit; may be read from -LANES */
    uint8_t *descents; /* a byte a step, or NULL */
    int64_t *table;    /* the top row's, or NULL */
};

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

/* The cells that a lane meets in the eight steps from `first`. */
INLINE __m256i load_lane(const struct strip *strip, size_t first, size_t lane) {
    size_t offset = lane * (strip->cols - 1) + first;
    if (first + LANES <= strip->cols) {
        return _mm256_loadu_si256((const __m256i *)(strip->cells + offset));
    }
    if (first >= strip->cols + lane) {
        return _mm256_setzero_si256();
    }
    __m256i inside = _mm256_cmpgt_epi32(_mm256_set1_epi32((int)(strip->cols + lane - first)),
                                        _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
    return _mm256_maskload_epi32(strip->cells + offset, inside);
}

static void store_in_table(const struct strip *strip, size_t step, __m256i need) {
    int32_t lanes[LANES];
    _mm256_storeu_si256((__m256i *)lanes, need);
    for (size_t lane = 0; lane < LANES && lane <= step; lane++) {
        if (step - lane < strip->cols) {
            strip->table[lane * strip->cols + step - lane] = lanes[lane];
        }
    }
}

INLINE __m256i take_step(const struct strip *strip, size_t step, __m256i right, __m256i cells) {
    __m256i under_last_lane = _mm256_set1_epi32((strip->edge - (LANES - 1))[step]);
    __m256i below =
        _mm256_alignr_epi8(_mm256_permute2x128_si256(right, under_last_lane, 0x21), right, 4);
    __m256i need = _mm256_max_epi32(_mm256_sub_epi32(_mm256_min_epi32(right, below), cells),
                                    _mm256_set1_epi32(1));
    strip->edge[step] = _mm256_cvtsi256_si32(need);
    if (strip->descents) {
        __m256i down = _mm256_cmpgt_epi32(right, below);
        strip->descents[step] = (uint8_t)_mm256_movemask_ps(_mm256_castsi256_ps(down));
    }
    if (strip->table) {
        store_in_table(strip, step, need);
    }
    return need;
}

/* Takes the eight steps from `first`, and lowers *lowest to their cells. */
INLINE __m256i take_steps(const struct strip *strip, size_t first, __m256i need, __m256i *lowest) {
    __m256i cells[LANES];
#pragma GCC unroll 8
    for (size_t lane = 0; lane < LANES; lane++) {
        cells[lane] = load_lane(strip, first, lane);
        *lowest = _mm256_min_epi32(*lowest, cells[lane]);
    }
    transpose(cells);
#pragma GCC unroll 8
    for (size_t k = 1; k <= LANES; k++) {
        need = take_step(strip, first + LANES - k, need, cells[LANES - k]);
    }
    return need;
}

/* Each step waits for the one before, so a second strip, if `upper` has cells, runs a little behind
 * the first in time that would be idle. Returns, over the lanes, the lowest of 0 and their cells.
 */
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
    return (struct strip){sweep->grid.cells + top * cols, cols, sweep->lanes + LANES,
                          sweep->descents ? row_descents(sweep, top) : NULL,
                          sweep->table ? sweep->table + top * cols : NULL};
}

/* Solves the one or two strips above row *left, and moves it up. */
static __m256i solve_above(const struct sweep *sweep, size_t *left) {
    struct strip lower = strip_at(sweep, *left -= LANES);
    struct strip upper = *left >= LANES ? strip_at(sweep, *left -= LANES) : (struct strip){0};
    upper.cols = lower.cols;
    upper.edge = lower.edge;
    if (sweep->table) {
        return solve_strips(lower, upper);
    }
    /* Inlined anew each time, without the stores that are known not to be wanted. */
    lower.table = upper.table = NULL;
    if (sweep->descents) {
        return solve_strips(lower, upper);
    }
    lower.descents = upper.descents = NULL;
    return solve_strips(lower, upper);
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
        if (could_overflow(grid, solve_above(sweep, &left))) {
            if (sweep->descents) {
                memset(sweep->descents, 0, strip_count(grid->rows) * strip_steps(grid->cols));
            }
            return grid->rows;
        }
    }
    for (size_t j = 0; j < grid->cols; j++) {
        sweep->need[j] = edge[j];
    }
    return left;
}
