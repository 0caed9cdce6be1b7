/* Every scanner against the slow readers alone, cell for cell and fault for fault. */
#include "input/input.h"
#include "support/ask.h"
#include "support/grids.h"
#include "support/guard.h"
#include "support/random.h"
#include "support/test.h"

#include <stdio.h>

static size_t decline(struct scan *scan, int32_t *cells, size_t room) {
    (void)scan, (void)cells, (void)room;
    return 0;
}

static const struct kernel slow_kernel = {
    "slow", MINHP_KERNEL_PORTABLE, decline, NULL, NULL, decline, decline};

/* What stands before a grid, between its cells, between its rows, and after it. */
static const struct form {
    const char *start, *separator, *row_break, *end;
} forms[] = {
    {"[[", ",", "],[", "]]"},
    {"{\"grid\": [[", ", ", "], [", "]]}"},
    {"[[", ",\r\n  ", "\r\n ],[", "]]"},
    {"", ",", "\n", ""},
    {"Title\n", ";", "\r\n", "\r\n"},
    {"", "\t", "\r", "\r"},
    {" ", "  ", " \n ", "\n"},
    {"", " ", "\r\r\n", "\n"},
    {"", ",", ",\n", "\n"},
    {"", " , ", "  \n", "\n\n"},
};

/* What follows each integer. */
static const char *const spellings[] = {"", ".0", "000001", ".00", "e0", "0e-01"};

static const char *const oddities[] = {"0",
                                       "-0",
                                       "00",
                                       "01",
                                       "-01",
                                       "-",
                                       "--1",
                                       "1-",
                                       "- 1",
                                       "1 1",
                                       "",
                                       " ",
                                       ",",
                                       ";",
                                       "\t",
                                       "1.",
                                       ".0",
                                       "1.0",
                                       "-0.0",
                                       "1.00",
                                       "1.000",
                                       "1.5",
                                       "1.01",
                                       "1.0.0",
                                       "1.0 ",
                                       "01.0",
                                       "1..0",
                                       "1.0e1",
                                       "1e",
                                       "1e+",
                                       "1E2",
                                       "1e-1",
                                       "10e-1",
                                       "1e9",
                                       "1e10",
                                       "0e99",
                                       "1e100",
                                       "+1",
                                       "1x",
                                       "1234567",
                                       "-1234567",
                                       "12345678",
                                       "-1234567.0",
                                       "12345678.0",
                                       "2147483647",
                                       "2147483648",
                                       "-2147483648",
                                       "-2147483649",
                                       "18446744073709551617",
                                       "4294967297",
                                       "2200000000",
                                       "100000000",
                                       "-99999999",
                                       "10000000000000001",
                                       "-1.230000000000000000e+02",
                                       "1.2300000000000000001e+02",
                                       "1.0000000000000000000000",
                                       "1 ",
                                       " 1",
                                       "1]",
                                       "]",
                                       "[",
                                       "1],[1",
                                       "1\n",
                                       "\n1",
                                       "1\r",
                                       "1\n\n1",
                                       "1 # 2",
                                       "\n#,1\n1",
                                       "\"1\"",
                                       "1\xC2\xA0",
                                       "\302\24048",
                                       "\302\2404.0",
                                       "\x89",
                                       "1\xB1",
                                       ":",
                                       "/",
                                       "1\x0B"};

/* Puts into `out` all that came of reading the text, which lies against a guard page. */
static void read_with(const struct kernel *kernel, struct span text, struct buffer *out) {
    static const struct query no_query;
    size_t size = span_size(text);
    struct guarded copy = guard(text.at, size, size % 4 != 0);
    struct budget budget;
    budget_init(&budget, SIZE_MAX / 2);
    struct account account = {.budget = &budget};
    struct body body = {.bytes = {copy.bytes, size, size, &account}};
    static const struct options defaults;
    struct buffer unknown_names = {0};
    struct input input = {.body = &body,
                          .query = &no_query,
                          .defaults = &defaults,
                          .unknown_names = &unknown_names,
                          .kernel = kernel};
    struct question question;
    struct problem problem;
    out->size = 0;
    if (input_read_one(&input, &question, &problem)) {
        const minhp_grid *grid = &question.grid;
        buffer_printf(out, "%zu by %zu", grid->rows, grid->cols);
        for (size_t k = 0; k < question.warnings.count; k++) {
            buffer_put(out, question.warnings.details[k]);
        }
        buffer_append(out, grid->cells, grid->rows * grid->cols * sizeof *grid->cells);
    } else {
        buffer_printf(out, "!%d %zu %s", problem.code, problem.offset, problem.detail);
    }
    input_free(&input);
    buffer_free(&unknown_names);
    budget_trim(&budget);
    unguard(copy);
}

/* Returns whether it was a grid. */
static bool expect_same_on_all_paths(const struct buffer *text) {
    struct buffer slow = {0};
    struct buffer fast = {0};
    read_with(&slow_kernel, buffer_span(text), &slow);
    for (int k = 0; runnable_kernel(k); k++) {
        read_with(runnable_kernel(k), buffer_span(text), &fast);
        EXPECT(fast.size == slow.size && memcmp(fast.data, slow.data, slow.size) == 0,
               "%s: %.*s\n  slow: %.*s\n  fast: %.*s", runnable_kernel(k)->name,
               (int)(text->size % 1500), text->data, (int)(slow.size % 400), slow.data,
               (int)(fast.size % 400), fast.data);
    }
    bool good = slow.data[0] != '!';
    buffer_free(&slow);
    buffer_free(&fast);
    return good;
}

struct plan {
    const struct form *form;
    const char *spelling;
    minhp_grid grid;
    size_t odd_cell; /* its index, or NOWHERE */
    const char *oddity;
    size_t shift; /* blanks before it, which move it along a vector block */
};

static void put_plan(struct buffer *out, const struct plan *plan) {
    out->size = 0;
    buffer_put(out, plan->form->start);
    for (size_t k = 0; k < plan->grid.rows * plan->grid.cols; k++) {
        bool new_row = k % plan->grid.cols == 0;
        buffer_put(out, k == 0 ? "" : new_row ? plan->form->row_break : plan->form->separator);
        put_repeated(out, " ", k + 1 == plan->odd_cell ? plan->shift : 0);
        if (k == plan->odd_cell) {
            buffer_put(out, plan->oddity);
        } else {
            buffer_put_integer(out, plan->grid.cells[k]);
            buffer_put(out, plan->spelling);
        }
    }
    buffer_put(out, plan->form->end);
}

TEST_EACH(every_oddity_at_every_offset_in_a_block, COUNT_OF(forms)) {
    struct plan plan = {&forms[_i], .grid = grid_random(3, 12, 1, 150, 174)};
    struct buffer text = {0};
    size_t grids = 0;
    for (size_t k = 0; k < COUNT_OF(oddities); k++) {
        for (plan.shift = 0; plan.shift < 64; plan.shift++) {
            plan.oddity = oddities[k];
            plan.spelling = spellings[(plan.shift / 32 + k + (size_t)_i + plan.shift) % 3];
            plan.odd_cell = (size_t[]){17, 23, 24}[(plan.shift + k) % 3];
            put_plan(&text, &plan);
            grids += expect_same_on_all_paths(&text);
        }
    }
    ck_assert_uint_gt(grids, 10 * 64);
    buffer_free(&text);
    grid_free(&plan.grid);
}

TEST(random_grids_in_every_form_whole_and_cut_off) {
    uint64_t seed = 174;
    struct buffer text = {0};
    size_t grids = 0;
    for (size_t k = 0; k < 2000; k++) {
        size_t rows = 1 + random_below(&seed, 6);
        size_t cols = 1 + random_below(&seed, k % 40 ? 30 : 1500);
        struct plan plan = {&RANDOM_ITEM(&seed, forms), RANDOM_ITEM(&seed, spellings),
                            grid_deadly(rows, cols, k), random_below(&seed, 3 * rows * cols),
                            RANDOM_ITEM(&seed, oddities)};
        put_plan(&text, &plan);
        grids += expect_same_on_all_paths(&text);
        text.size -= random_below(&seed, text.size < 80 ? text.size + 1 : 80);
        expect_same_on_all_paths(&text);
        grid_free(&plan.grid);
    }
    ck_assert_uint_gt(grids, 1000);
    buffer_free(&text);
}

TEST(every_change_to_a_number_from_savetxt) {
    struct plan plan = {&forms[0], ".0", grid_random(1, 9, 1, 9, 174), .odd_cell = 4};
    struct buffer text = {0};
    size_t grids = 0;
    for (int64_t cell = 1; cell < INT64_C(100000000000); cell = -(cell * 10 + cell % 7 + 1)) {
        for (size_t k = 0; k < 26 * 8; k++) {
            char number[32] = "";
            snprintf(number, sizeof number, "%.18e", (double)cell);
            number[k / 8] = "0189-e.:"[k % 8];
            plan.oddity = number;
            plan.form = &forms[k % 3 * 3];
            put_plan(&text, &plan);
            grids += expect_same_on_all_paths(&text);
        }
    }
    ck_assert_uint_gt(grids, 200);
    buffer_free(&text);
    grid_free(&plan.grid);
}

static size_t taken_by_all, taken_by_any;

#define COUNTING(name)                                                                             \
    static size_t counting_##name(struct scan *scan, int32_t *cells, size_t room) {                \
        scanner *real = kernel_named("auto")->name;                                                \
        size_t count = real ? real(scan, cells, room) : 0;                                         \
        taken_by_all += count;                                                                     \
        taken_by_any += real == scan_any_spelling ? count : 0;                                     \
        return count;                                                                              \
    }

COUNTING(scan_short)
COUNTING(scan_point_zero)
COUNTING(scan_long)
COUNTING(scan_narrow)
COUNTING(scan_any)

/* Scanners that declined everything would still be exact, only slow, so their cells are counted. */
static void count_scanned_cells(const struct buffer *text) {
    struct kernel counting = {
        "counting",         MINHP_KERNEL_AUTO,    counting_scan_short, counting_scan_point_zero,
        counting_scan_long, counting_scan_narrow, counting_scan_any};
    taken_by_all = taken_by_any = 0;
    struct outcome outcome = ask((struct ask){buffer_span(text), .kernel = &counting});
    ck_assert_int_eq(outcome.problem.code, PROBLEM_NONE);
    outcome_free(&outcome);
}

TEST_EACH(ordinary_grids_stay_on_the_fast_paths, COUNT_OF(forms) - 1) {
    struct plan plan = {&forms[_i], .grid = grid_random(40, 200, -999, -1, 1), .odd_cell = NOWHERE};
    struct buffer text = {0};
    for (size_t k = 0; k < COUNT_OF(spellings); k++) {
        plan.spelling = spellings[k];
        put_plan(&text, &plan);
        bool vector = k == 0 || (k <= 2 && kernel_named("auto")->scan_point_zero);
        vector = vector && !(k == 2 && _i == 2); /* a blank before `]` interrupts long numbers */
        count_scanned_cells(&text);
        size_t fast = taken_by_all - (vector ? taken_by_any : 0);
        EXPECT(fast > 40 * 200 * 9 / 10, "%s: %zu", plan.spelling, fast);
    }
    buffer_free(&text);
    grid_free(&plan.grid);
}

/* The scanner for long numbers takes over only after a stretch of them. */
TEST_EACH(every_oddity_among_long_numbers, 4) {
    struct plan plan = {&forms[_i], "", grid_random(2, 110, INT32_MIN, INT32_MAX, 174)};
    struct buffer text = {0};
    size_t grids = 0;
    for (size_t k = 0; k < COUNT_OF(oddities) * 64; k++) {
        plan.oddity = oddities[k / 64];
        plan.shift = k % 64;
        plan.odd_cell = (size_t[]){80, 109, 110}[k % 3];
        put_plan(&text, &plan);
        grids += expect_same_on_all_paths(&text);
    }
    ck_assert_uint_gt(grids, 10 * 64);
    buffer_free(&text);
    grid_free(&plan.grid);
}
