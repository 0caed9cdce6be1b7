/* The C library under walls and a cap. */
#include "minhp.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SIDE = 25, MOST_ROOMS = MOST_SIDE * MOST_SIDE, WORST_DAMAGE = 6, UNTOUCHED = -1 };

struct outcome {
    minhp_status status;
    int64_t min_hp;
    char moves[2 * MOST_SIDE];
    int64_t table[MOST_ROOMS];
};

static int32_t random_below(uint64_t *state, int32_t bound) {
    *state = *state * UINT64_C(6364136223846793005) + 1;
    return (int32_t)(*state >> 33) % bound;
}

static void solve(const minhp_grid *grid, const minhp_rules *rules, minhp_kernel kernel,
                  struct outcome *all) {
    *all = (struct outcome){.min_hp = UNTOUCHED};
    memset(all->table, 0xff, sizeof all->table);
    minhp_options options = {all->moves, all->table, NULL, kernel};
    all->status = minhp_solve_with_rules(grid, rules, &options, &all->min_hp);

    /* Asking for less takes other code, which must agree. */
    for (int with_moves = 0; with_moves < 2; with_moves++) {
        char moves[sizeof all->moves] = "";
        int64_t min_hp = UNTOUCHED;
        options = (minhp_options){.moves = with_moves ? moves : NULL, .kernel = kernel};
        minhp_status status = minhp_solve_with_rules(grid, rules, &options, &min_hp);
        EXPECT(status == all->status && min_hp == all->min_hp &&
                   (!with_moves || strcmp(moves, all->moves) == 0),
               "%zux%zu", grid->rows, grid->cols);
    }
}

/* The oracle plays the game forwards, and knows nothing of the recurrence. */
static bool survives(const minhp_grid *grid, const minhp_rules *rules, size_t room,
                     const char *moves, int64_t health) {
    for (;; moves++) {
        for (size_t w = 0; w < rules->wall_count; w++) {
            if (grid->cells[room] == rules->walls[w]) {
                return false;
            }
        }
        health += grid->cells[room];
        health = rules->max_hp && health > rules->max_hp ? rules->max_hp : health;
        if (health < 1 || !*moves) {
            return health >= 1;
        }
        room += *moves == 'D' ? grid->cols : 1;
    }
}

static int64_t try_every_health(const minhp_grid *grid, const minhp_rules *rules, size_t room,
                                const char *moves) {
    int64_t most =
        rules->max_hp ? rules->max_hp : WORST_DAMAGE * (int64_t)(grid->rows + grid->cols);
    for (int64_t health = 1; health <= most; health++) {
        if (survives(grid, rules, room, moves, health)) {
            return health;
        }
    }
    return MINHP_NO_NEED;
}

static void expect_check(const minhp_grid *grid, const minhp_rules *rules, const char *moves,
                         int64_t health) {
    int64_t checked = UNTOUCHED;
    minhp_status status = minhp_check_with_rules(grid, rules, moves, &checked);
    EXPECT(health ? status == MINHP_OK && checked == health
                  : status == MINHP_NO_ROUTE && checked == UNTOUCHED,
           "%s", moves);
}

static int64_t try_every_route(const minhp_grid *grid, const minhp_rules *rules, size_t room) {
    size_t down = grid->rows - 1 - room / grid->cols;
    size_t steps = down + grid->cols - 1 - room % grid->cols;
    int64_t best = MINHP_NO_NEED;
    for (unsigned downs = 0; downs < 1U << steps; downs++) {
        if ((size_t)__builtin_popcount(downs) != down) {
            continue;
        }
        char moves[2 * MOST_SIDE] = "";
        for (size_t k = 0; k < steps; k++) {
            moves[k] = downs >> k & 1 ? 'D' : 'R';
        }
        int64_t health = try_every_health(grid, rules, room, moves);
        if (room == 0) {
            expect_check(grid, rules, moves, health);
        }
        best = health && (!best || health < best) ? health : best;
    }
    return best;
}

/* The table has been held to the oracle by now, so it can say which way each step should go. */
static void expect_right_on_a_tie(const minhp_grid *grid, const struct outcome *got) {
    size_t room = 0;
    for (const char *move = got->moves; *move; move++) {
        int64_t right = (room + 1) % grid->cols ? got->table[room + 1] : 0;
        int64_t below = room / grid->cols + 1 < grid->rows ? got->table[room + grid->cols] : 0;
        bool down = below && (!right || below < right);
        EXPECT(*move == (down ? 'D' : 'R'), "%s", got->moves);
        room += down ? grid->cols : 1;
    }
}

static void expect_as_oracle(const minhp_grid *grid, const minhp_rules *rules) {
    struct outcome got;
    solve(grid, rules, MINHP_KERNEL_AUTO, &got);
    for (size_t room = 0; room < grid->rows * grid->cols; room++) {
        EXPECT(got.table[room] == try_every_route(grid, rules, room), "room %zu", room);
    }
    if (got.table[0] == MINHP_NO_NEED) {
        EXPECT(got.status == MINHP_NO_ROUTE && got.min_hp == UNTOUCHED && !got.moves[0],
               "status %d", got.status);
        return;
    }
    EXPECT(got.status == MINHP_OK && got.min_hp == got.table[0], "status %d", got.status);
    expect_right_on_a_tie(grid, &got);
    EXPECT(strlen(got.moves) == grid->rows + grid->cols - 2 &&
               survives(grid, rules, 0, got.moves, got.min_hp),
           "%s", got.moves);
}

TEST(rules_agree_with_trying_every_route_and_health) {
    static const int32_t walls[] = {0, -WORST_DAMAGE, 3};
    uint64_t state = 1;
    for (int round = 0; round < 3000; round++) {
        int32_t cells[MOST_ROOMS] = {0};
        minhp_grid grid = {.cells = cells};
        grid.rows = 1 + (size_t)random_below(&state, 9);
        grid.cols = 1 + (size_t)random_below(&state, 4);
        for (size_t room = 0; room < grid.rows * grid.cols; room++) {
            cells[room] = random_below(&state, 2 * WORST_DAMAGE + 1) - WORST_DAMAGE;
        }
        minhp_rules rules = {walls, (size_t)round % 4, round % 3 ? random_below(&state, 16) : 0};
        expect_as_oracle(&grid, &rules);
    }
}

/* Of the two rare values, some are walls, some overflow a 32-bit lane, and some just fit one. */
static void expect_as_portable(minhp_kernel kernel, size_t rows, size_t cols, uint64_t *state) {
    static const int32_t walls[] = {INT32_MIN, 0, 7, INT32_MAX, -3, 11};
    static const int64_t caps[] = {0, 25, 60, INT32_MAX - 1, INT64_C(1) << 32, MINHP_MAX_HP};
    int32_t worst_safe = (INT32_MAX - 2) / (int32_t)(rows + cols - 1);
    const int32_t rare[] = {INT32_MIN, INT32_MAX, 0, -worst_safe, -worst_safe - 1, 7};
    int32_t chosen[2];
    for (size_t k = 0; k < COUNT_OF(chosen); k++) {
        chosen[k] = rare[random_below(state, COUNT_OF(rare))];
    }
    int32_t *cells = malloc(rows * cols * sizeof *cells);
    ck_assert_ptr_nonnull(cells);
    for (size_t room = 0; room < rows * cols; room++) {
        int32_t pick = random_below(state, 16);
        cells[room] = pick < 2 ? chosen[pick] : random_below(state, 30) - 18;
    }
    minhp_grid grid = {cells, rows, cols};
    minhp_rules rules = {walls, (size_t)random_below(state, COUNT_OF(walls) + 1), 0};
    rules.max_hp = caps[random_below(state, COUNT_OF(caps))];
    struct outcome portable;
    struct outcome other;
    solve(&grid, &rules, MINHP_KERNEL_PORTABLE, &portable);
    solve(&grid, &rules, kernel, &other);
    EXPECT(portable.status == other.status && portable.min_hp == other.min_hp &&
               strcmp(portable.moves, other.moves) == 0 &&
               memcmp(portable.table, other.table, sizeof portable.table) == 0,
           "%zux%zu", rows, cols);
    if (portable.status == MINHP_OK) {
        expect_check(&grid, &rules, portable.moves, portable.min_hp);
        EXPECT(survives(&grid, &rules, 0, portable.moves, portable.min_hp), "%s", portable.moves);
    }
    free(cells);
}

TEST_EACH_KERNEL(kernels_agree_under_rules_at_every_size) {
    uint64_t state = 2;
    for (size_t rows = 1; rows <= MOST_SIDE; rows++) {
        for (size_t cols = 1; cols <= MOST_SIDE; cols++) {
            for (int round = 0; round < 24; round++) {
                expect_as_portable(kernel->solver, rows, cols, &state);
            }
        }
    }
}

TEST(a_cap_changes_the_best_route) {
    const minhp_grid grid = {(const int32_t[]){0, 50, -30, -5, -40, 0, 0, 0, 0}, 3, 3};
    struct outcome got;
    solve(&grid, NULL, MINHP_KERNEL_AUTO, &got);
    ck_assert_int_eq(got.min_hp, 1);
    solve(&grid, &(minhp_rules){.max_hp = 20}, MINHP_KERNEL_AUTO, &got);
    ck_assert_int_eq(got.min_hp, 6);
    ck_assert_str_eq(got.moves, "DDRR");
    expect_check(&grid, &(minhp_rules){.max_hp = 20}, "ddrr", 6);
}

TEST(a_wall_at_the_exit_leaves_no_route) {
    const minhp_grid grid = {(const int32_t[]){0, -1}, 1, 2};
    const minhp_rules rules = {(const int32_t[]){-1}, 1, 0};
    int64_t min_hp = 0;
    ck_assert_int_eq(minhp_solve_with_rules(&grid, &rules, NULL, &min_hp), MINHP_NO_ROUTE);
    ck_assert_int_eq(minhp_check_with_rules(&grid, &rules, "R", &min_hp), MINHP_NO_ROUTE);
    ck_assert_int_eq(minhp_check_with_rules(&grid, &rules, "RR", &min_hp), MINHP_INVALID_MOVES);
}

TEST(a_cap_is_exact_beyond_32_bits) {
    const minhp_grid grid = {(const int32_t[]){INT32_MIN, INT32_MIN}, 2, 1};
    const int64_t need = (INT64_C(1) << 32) + 1;
    struct outcome got;
    solve(&grid, &(minhp_rules){.max_hp = need}, MINHP_KERNEL_AUTO, &got);
    ck_assert_int_eq(got.min_hp, need);
    solve(&grid, &(minhp_rules){.max_hp = need - 1}, MINHP_KERNEL_AUTO, &got);
    ck_assert_int_eq(got.status, MINHP_NO_ROUTE);
}

static void expect_refused(const minhp_grid *grid, minhp_rules rules, int64_t *min_hp,
                           minhp_status status) {
    ck_assert_int_eq(minhp_solve_with_rules(grid, &rules, NULL, min_hp), status);
    ck_assert_int_eq(minhp_check_with_rules(grid, &rules, "", min_hp), status);
}

TEST(bad_arguments_are_refused_under_rules) {
    const minhp_grid grid = {(const int32_t[]){0}, 1, 1};
    const minhp_rules good = {.max_hp = 5};
    int64_t min_hp = UNTOUCHED;
    expect_refused(&grid, (minhp_rules){.wall_count = 1}, &min_hp, MINHP_INVALID_ARGUMENT);
    expect_refused(&grid, (minhp_rules){.max_hp = -1}, &min_hp, MINHP_INVALID_ARGUMENT);
    expect_refused(&grid, (minhp_rules){.max_hp = MINHP_MAX_HP + 1}, &min_hp,
                   MINHP_INVALID_ARGUMENT);
    expect_refused(NULL, good, &min_hp, MINHP_INVALID_ARGUMENT);
    expect_refused(&grid, good, NULL, MINHP_INVALID_ARGUMENT);
    expect_refused(&(minhp_grid){grid.cells, 0, 1}, good, &min_hp, MINHP_EMPTY_GRID);
    expect_refused(&(minhp_grid){grid.cells, 1, MINHP_MAX_SIDE + 1}, good, &min_hp,
                   MINHP_TOO_LARGE);
    ck_assert_int_eq(minhp_check_with_rules(&grid, &good, NULL, &min_hp), MINHP_INVALID_ARGUMENT);
    ck_assert_int_eq(min_hp, UNTOUCHED);
}
