/* The C library without rules, on every kernel. */
#include "support/failing.h"
#include "support/grids.h"
#include "support/guard.h"
#include "support/test.h"

#include <pthread.h>

static int64_t solve(const minhp_grid *grid, minhp_options options) {
    int64_t min_hp = 0;
    minhp_status status = minhp_solve(grid, &options, &min_hp);
    EXPECT(status == MINHP_OK, "%s", minhp_status_text(status));
    return min_hp;
}

/* Bit k of `downs` is move k. Knows nothing of the recurrence. */
static int64_t health_for(const minhp_grid *grid, unsigned downs, char *moves) {
    size_t at = 0;
    int64_t sum = grid->cells[0];
    int64_t health = sum < 0 ? 1 - sum : 1;
    for (size_t k = 0; k < grid->rows + grid->cols - 2; k++) {
        moves[k] = downs >> k & 1 ? 'D' : 'r';
        at += downs >> k & 1 ? grid->cols : 1;
        sum += grid->cells[at];
        health = health + sum < 1 ? 1 - sum : health;
    }
    return health;
}

static int64_t try_every_path(const minhp_grid *grid) {
    int64_t best = INT64_MAX;
    for (unsigned downs = 0; downs < 1U << (grid->rows + grid->cols - 2); downs++) {
        if ((size_t)__builtin_popcount(downs) == grid->rows - 1) {
            char moves[32] = "";
            int64_t health = health_for(grid, downs, moves);
            int64_t checked = 0;
            EXPECT(minhp_check(grid, moves, &checked) == MINHP_OK && checked == health, "%s",
                   moves);
            best = health < best ? health : best;
        }
    }
    return best;
}

/* Forwards: the most health with which each room can be left alive, or 0. */
static bool any_path_survives(const minhp_grid *grid, int64_t start) {
    int64_t *most = must_allocate(grid->cols * sizeof *most);
    most[0] = start;
    for (size_t k = 0; k < grid->rows * grid->cols; k++) {
        size_t j = k % grid->cols;
        int64_t entering = j > 0 && most[j - 1] > most[j] ? most[j - 1] : most[j];
        most[j] = entering > 0 && entering + grid->cells[k] > 0 ? entering + grid->cells[k] : 0;
    }
    bool survives = most[grid->cols - 1] > 0;
    free(most);
    return survives;
}

static void expect_path(const minhp_grid *grid, const int64_t *table, const char *moves) {
    size_t at = 0;
    size_t last = grid->rows * grid->cols - 1;
    int64_t health = table[0] + grid->cells[0];
    for (; at != last; moves++) {
        bool right = (at + 1) % grid->cols != 0 &&
                     (at + grid->cols > last || table[at + 1] <= table[at + grid->cols]);
        EXPECT(*moves == (right ? 'R' : 'D') && health >= 1, "%zux%zu at %zu", grid->rows,
               grid->cols, at);
        at += right ? 1 : grid->cols;
        health += grid->cells[at];
    }
    EXPECT(*moves == '\0' && health >= 1, "the path does not end alive in the last room");
}

/* Every combination of outputs, since kernels have separate code for some. Frees the grid. */
static void expect_exact(minhp_grid grid, minhp_kernel kernel) {
    size_t count = grid.rows * grid.cols;
    int64_t *wanted = plain_table(&grid);
    for (unsigned outputs = 0; outputs < 4; outputs++) {
        struct guarded cells = guard(grid.cells, count * sizeof *grid.cells, outputs % 3 == 0);
        minhp_grid guarded = {(const int32_t *)(void *)cells.bytes, grid.rows, grid.cols};
        minhp_options options = {.kernel = kernel};
        options.moves = outputs & 1 ? must_allocate(grid.rows + grid.cols - 1) : NULL;
        options.table = outputs & 2 ? must_allocate(count * sizeof *wanted) : NULL;
        EXPECT(solve(&guarded, options) == wanted[0], "%zux%zu", grid.rows, grid.cols);
        EXPECT(!options.table || memcmp(options.table, wanted, count * sizeof *wanted) == 0,
               "the table of %zux%zu", grid.rows, grid.cols);
        if (options.moves) {
            expect_path(&grid, wanted, options.moves);
        }
        free(options.moves);
        free(options.table);
        unguard(cells);
    }
    EXPECT(any_path_survives(&grid, wanted[0]) && !any_path_survives(&grid, wanted[0] - 1),
           "%zux%zu: the answer is not the least", grid.rows, grid.cols);
    free(wanted);
    grid_free(&grid);
}

TEST_EACH_KERNEL(known_answers) {
    static const struct {
        int32_t cells[4];
        size_t rows, cols;
        int64_t min_hp;
    } cases[] = {
        {{0}, 1, 1, 1},
        {{100}, 1, 1, 1},
        {{-1000, -1000, 0}, 1, 3, 2001},
        {{0, -1, -2, 0}, 2, 2, 2},
        {{INT32_MIN, INT32_MIN}, 1, 2, 4294967297},
    };
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        minhp_grid grid = {cases[k].cells, cases[k].rows, cases[k].cols};
        ck_assert_int_eq(solve(&grid, (minhp_options){.kernel = kernel->solver}), cases[k].min_hp);
    }
    minhp_grid example = {(const int32_t[]){-2, -3, 3, -5, -10, 1, 10, 30, -5}, 3, 3};
    static const int64_t wanted[] = {7, 5, 2, 6, 11, 5, 1, 1, 6};
    int64_t table[9];
    char moves[5];
    ck_assert_int_eq(solve(&example, (minhp_options){moves, table, NULL, kernel->solver}), 7);
    ck_assert_str_eq(moves, "RRDD");
    ck_assert_mem_eq(table, wanted, sizeof wanted);
}

TEST_EACH_KERNEL(agrees_with_trying_every_path) {
    for (size_t k = 0; k < 600; k++) {
        size_t rows = 1 + k % 10;
        size_t cols = 1 + k / 10 % 6;
        minhp_grid grid = k % 7 ? grid_random(rows, cols, -20, 12, k)
                                : grid_random(rows, cols, INT32_MIN, INT32_MAX, k);
        EXPECT(solve(&grid, (minhp_options){.kernel = kernel->solver}) == try_every_path(&grid),
               "grid %zu", k);
        grid_free(&grid);
    }
}

TEST_EACH_KERNEL(every_size_past_three_vectors) {
    for (size_t rows = 1; rows <= 26; rows++) {
        for (size_t cols = 1; cols <= 26; cols++) {
            expect_exact(grid_deadly(rows, cols, rows * 100 + cols), kernel->solver);
            expect_exact(grid_random(rows, cols, -1, 1, rows * 100 + cols), kernel->solver);
        }
    }
}

TEST_EACH_KERNEL(large_and_extreme_grids) {
    expect_exact(grid_deadly(203, 517, 1), kernel->solver);
    expect_exact(grid_random(40, 40, INT32_MIN, INT32_MAX, 2), kernel->solver);
    expect_exact(grid_random(40, 40, INT32_MIN, INT32_MIN, 3), kernel->solver);
    expect_exact(grid_random(40, 40, INT32_MAX, INT32_MAX, 4), kernel->solver);
    expect_exact(grid_random(40, 40, -1000000, INT32_MAX, 5), kernel->solver);
    expect_exact(grid_random(1, MINHP_MAX_SIDE, INT32_MIN, INT32_MIN, 6), kernel->solver);
    expect_exact(grid_deadly(MINHP_MAX_SIDE, 1, 7), kernel->solver);
}

TEST_EACH_KERNEL(exact_on_both_sides_of_the_lane_limit) {
    for (size_t side = 8; side <= 17; side++) {
        for (int32_t beyond = -2; beyond <= 2; beyond++) {
            int32_t cell = -(INT32_MAX / (int32_t)(2 * side - 1)) - beyond;
            expect_exact(grid_random(side, side, cell, cell, 0), kernel->solver);
        }
    }
    for (size_t k = 0; k < (size_t)19 * 11; k++) {
        minhp_grid grid = grid_deadly(19, 11, k);
        ((int32_t *)grid.cells)[k] = INT32_MIN;
        expect_exact(grid, kernel->solver);
    }
}

TEST_EACH_KERNEL(a_dirty_workspace_of_the_stated_size_is_enough) {
    minhp_grid grid = grid_deadly(43, 29, 1);
    size_t size = minhp_workspace_size(grid.rows, grid.cols, true);
    char moves[43 + 29 - 1];
    minhp_options options = {moves, NULL, memset(must_allocate(size), 0xFF, size), kernel->solver};
    int64_t *wanted = plain_table(&grid);
    fail_allocation(1);
    int64_t min_hp = solve(&grid, options);
    bool allocated = allocation_failed();
    fail_allocation(0);
    ck_assert(min_hp == wanted[0] && !allocated);
    expect_path(&grid, wanted, moves);
    free(wanted);
    free(options.workspace);
    grid_free(&grid);
}

TEST(memory_is_a_row_and_a_bit_a_cell) {
    ck_assert_uint_le(minhp_workspace_size(MINHP_MAX_SIDE, 2000, false), 13 * 2000);
    ck_assert_uint_le(minhp_workspace_size(2000, 2000, true), 2000 * 2000 / 8 + 15 * 2000);
    ck_assert_uint_eq(minhp_workspace_size(0, 5, true), 0);
}

TEST(errors_are_return_values) {
    const int32_t cells[] = {1, 2, 3, 4};
    minhp_grid grid = {cells, 2, 2};
    int64_t min_hp = -1;
    ck_assert_int_eq(minhp_solve(NULL, NULL, &min_hp), MINHP_INVALID_ARGUMENT);
    ck_assert_int_eq(minhp_solve(&grid, NULL, NULL), MINHP_INVALID_ARGUMENT);
    ck_assert_int_eq(minhp_solve(&(minhp_grid){NULL, 1, 1}, NULL, &min_hp), MINHP_INVALID_ARGUMENT);
    ck_assert_int_eq(minhp_solve(&(minhp_grid){NULL, 3, 0}, NULL, &min_hp), MINHP_EMPTY_GRID);
    ck_assert_int_eq(minhp_solve(&(minhp_grid){cells, 1, MINHP_MAX_SIDE + 1}, NULL, &min_hp),
                     MINHP_TOO_LARGE);
    ck_assert_int_eq(minhp_solve(&grid,
                                 &(minhp_options){.kernel = (minhp_kernel)(MINHP_KERNEL_NEON + 1)},
                                 &min_hp),
                     MINHP_KERNEL_UNAVAILABLE);
    fail_allocation(1);
    minhp_status starved = minhp_solve(&grid, NULL, &min_hp);
    ck_assert_int_eq(starved, MINHP_NO_MEMORY);
    ck_assert_int_eq(minhp_check(&grid, NULL, &min_hp), MINHP_INVALID_ARGUMENT);
    static const char *const bad_moves[] = {"", "R", "RR", "DD", "RDR", "RX", "R D"};
    for (size_t k = 0; k < COUNT_OF(bad_moves); k++) {
        ck_assert_int_eq(minhp_check(&grid, bad_moves[k], &min_hp), MINHP_INVALID_MOVES);
    }
    ck_assert_int_eq(min_hp, -1);
}

static void *solve_often(void *grid) {
    int64_t wanted = plain_min_hp(grid);
    for (int k = 0; k < 200; k++) {
        if (solve(grid, (minhp_options){0}) != wanted) {
            return NULL;
        }
    }
    return grid;
}

TEST(threads_may_share_a_grid) {
    minhp_grid grid = grid_deadly(50, 50, 1);
    pthread_t threads[4];
    for (size_t k = 0; k < COUNT_OF(threads); k++) {
        ck_assert_int_eq(pthread_create(&threads[k], NULL, solve_often, &grid), 0);
    }
    for (size_t k = 0; k < COUNT_OF(threads); k++) {
        void *result = NULL;
        pthread_join(threads[k], &result);
        ck_assert_ptr_nonnull(result);
    }
    grid_free(&grid);
}
