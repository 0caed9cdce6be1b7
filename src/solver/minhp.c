/* The public functions: argument checks, the workspace, and the choice of kernel. */
#include "solver/kernel.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

struct sweeper {
    minhp_kernel name;
    vector_sweep *sweep;   /* or NULL */
    bool (*can_run)(void); /* NULL if every processor that runs this build can */
};

#ifdef WITH_avx2
/* These are all that the Makefile lets the compiler use in the AVX2 files. */
static bool has_avx2(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
}
#endif

/* The fastest comes first. */
static const struct sweeper sweepers[] = {
#ifdef WITH_avx2
    {MINHP_KERNEL_AVX2, minhp_sweep_avx2, has_avx2},
#endif
#ifdef WITH_neon
    {MINHP_KERNEL_NEON, minhp_sweep_neon, NULL},
#endif
    {MINHP_KERNEL_PORTABLE, NULL, NULL},
};

static const struct sweeper *find_sweeper(minhp_kernel name) {
    for (size_t k = 0; k < sizeof sweepers / sizeof *sweepers; k++) {
        bool wanted = name == MINHP_KERNEL_AUTO || name == sweepers[k].name;
        if (wanted && (!sweepers[k].can_run || sweepers[k].can_run())) {
            return &sweepers[k];
        }
    }
    return NULL;
}

static minhp_status check_size(size_t rows, size_t cols) {
    if (rows == 0 || cols == 0) {
        return MINHP_EMPTY_GRID;
    }
    bool addressable = rows <= SIZE_MAX / sizeof(int64_t) / cols;
    return rows > MINHP_MAX_SIDE || cols > MINHP_MAX_SIDE || !addressable ? MINHP_TOO_LARGE
                                                                          : MINHP_OK;
}

static minhp_status check_arguments(const minhp_grid *grid, const int64_t *min_hp) {
    if (!grid || !min_hp) {
        return MINHP_INVALID_ARGUMENT;
    }
    minhp_status status = check_size(grid->rows, grid->cols);
    return status == MINHP_OK && !grid->cells ? MINHP_INVALID_ARGUMENT : status;
}

static bool rules_are_valid(const minhp_rules *rules) {
    return !rules || ((rules->walls || rules->wall_count == 0) && rules->max_hp >= 0 &&
                      rules->max_hp <= MINHP_MAX_HP);
}

static bool rules_are_plain(const minhp_rules *rules) {
    return !rules || (rules->wall_count == 0 && rules->max_hp == 0);
}

static_assert(INT64_C(2) * MINHP_MAX_SIDE * -(int64_t)INT32_MIN < MINHP_MAX_HP,
              "no need reaches the highest cap");

/* A level without a cap gets the highest one, so that the kernels need no case for it. */
static minhp_rules with_cap(const minhp_rules *rules) {
    minhp_rules capped = *rules;
    capped.max_hp = rules->max_hp ? rules->max_hp : MINHP_MAX_HP;
    return capped;
}

static size_t rows_size(size_t cols) {
    return cols * sizeof(int64_t) + (LANES + strip_steps(cols)) * sizeof(int32_t);
}

static size_t descents_size(size_t rows, size_t cols) {
    return strip_count(rows) * strip_steps(cols);
}

static size_t workspace_size(size_t rows, size_t cols, bool with_moves) {
    return rows_size(cols) + (with_moves ? descents_size(rows, cols) : 0);
}

size_t minhp_workspace_size(size_t rows, size_t cols, bool with_moves) {
    return check_size(rows, cols) == MINHP_OK ? workspace_size(rows, cols, with_moves) : 0;
}

static struct sweep start_sweep(const minhp_grid *grid, const minhp_options *options,
                                void *workspace) {
    struct sweep sweep = {.grid = *grid, .need = workspace, .table = options->table};
    sweep.lanes = (int32_t *)(sweep.need + grid->cols);
    for (size_t j = 0; j < grid->cols; j++) {
        sweep.need[j] = INFINITE_NEED;
    }
    sweep.need[grid->cols - 1] = 1;
    if (options->moves) {
        sweep.descents = (uint8_t *)workspace + rows_size(grid->cols);
        memset(sweep.descents, 0, descents_size(grid->rows, grid->cols));
    }
    return sweep;
}

static void trace_path(const struct sweep *sweep, char *moves) {
    size_t steps = sweep->grid.rows + sweep->grid.cols - 2;
    size_t row = 0;
    for (size_t step = 0; step < steps; step++) {
        unsigned down = (row_descents(sweep, row)[step - row] >> row_lane(sweep, row)) & 1U;
        moves[step] = down ? 'D' : 'R';
        row += down;
        assert(row < sweep->grid.rows && step + 1 - row < sweep->grid.cols);
    }
    moves[steps] = '\0';
}

static minhp_status run_sweep(const struct sweep *sweep, const struct sweeper *sweeper, char *moves,
                              int64_t *min_hp) {
    size_t rows = sweep->grid.rows;
    size_t rows_left = sweeper->sweep && rows >= LANES ? sweeper->sweep(sweep) : rows;
    if (sweep->rules) {
        minhp_sweep_portable_with_rules(sweep, rows_left);
    } else {
        minhp_sweep_portable(sweep, rows_left);
    }
    if (sweep->need[0] == INFINITE_NEED) {
        return MINHP_NO_ROUTE;
    }
    if (moves) {
        trace_path(sweep, moves);
    }
    *min_hp = sweep->need[0];
    return MINHP_OK;
}

static minhp_status solve(const minhp_grid *grid, const minhp_rules *rules,
                          const minhp_options *options, int64_t *min_hp) {
    static const minhp_options answer_only = {0};
    options = options ? options : &answer_only;
    minhp_status status = check_arguments(grid, min_hp);
    if (status != MINHP_OK) {
        return status;
    }
    const struct sweeper *sweeper = find_sweeper(options->kernel);
    if (!sweeper) {
        return MINHP_KERNEL_UNAVAILABLE;
    }
    void *own = NULL;
    if (!options->workspace) {
        own = malloc(workspace_size(grid->rows, grid->cols, options->moves != NULL));
        if (!own) {
            return MINHP_NO_MEMORY;
        }
    }
    struct sweep sweep = start_sweep(grid, options, own ? own : options->workspace);
    sweep.rules = rules;
    status = run_sweep(&sweep, sweeper, options->moves, min_hp);
    free(own);
    return status;
}

minhp_status minhp_solve(const minhp_grid *grid, const minhp_options *options, int64_t *min_hp) {
    return solve(grid, NULL, options, min_hp);
}

minhp_status minhp_solve_with_rules(const minhp_grid *grid, const minhp_rules *rules,
                                    const minhp_options *options, int64_t *min_hp) {
    if (!rules_are_valid(rules)) {
        return MINHP_INVALID_ARGUMENT;
    }
    if (rules_are_plain(rules)) {
        return solve(grid, NULL, options, min_hp);
    }
    minhp_rules capped = with_cap(rules);
    return solve(grid, &capped, options, min_hp);
}

minhp_status minhp_check(const minhp_grid *grid, const char *moves, int64_t *min_hp) {
    minhp_status status = moves ? check_arguments(grid, min_hp) : MINHP_INVALID_ARGUMENT;
    if (status != MINHP_OK) {
        return status;
    }
    size_t row = 0;
    size_t col = 0;
    int64_t gained = grid->cells[0];
    int64_t lowest = gained;
    for (; *moves; moves++) {
        bool down = *moves == 'D' || *moves == 'd';
        bool right = *moves == 'R' || *moves == 'r';
        row += down;
        col += right;
        if (!(down || right) || row == grid->rows || col == grid->cols) {
            return MINHP_INVALID_MOVES;
        }
        gained += grid->cells[row * grid->cols + col];
        lowest = gained < lowest ? gained : lowest;
    }
    if (row != grid->rows - 1 || col != grid->cols - 1) {
        return MINHP_INVALID_MOVES;
    }
    *min_hp = lowest < 0 ? 1 - lowest : 1;
    return MINHP_OK;
}

minhp_status minhp_check_with_rules(const minhp_grid *grid, const minhp_rules *rules,
                                    const char *moves, int64_t *min_hp) {
    if (!rules_are_valid(rules) || !min_hp) {
        return MINHP_INVALID_ARGUMENT;
    }
    /* The plain check comes first, so that bad moves are reported even if they meet a wall. */
    int64_t need = 0;
    minhp_status status = minhp_check(grid, moves, &need);
    if (status != MINHP_OK) {
        return status;
    }
    if (!rules_are_plain(rules)) {
        minhp_rules capped = with_cap(rules);
        need = minhp_route_need(grid, &capped, moves);
    }
    if (need == INFINITE_NEED) {
        return MINHP_NO_ROUTE;
    }
    *min_hp = need;
    return MINHP_OK;
}

bool minhp_kernel_available(minhp_kernel kernel) {
    return find_sweeper(kernel) != NULL;
}

const char *minhp_status_text(minhp_status status) {
    switch (status) {
    case MINHP_OK:
        return "success";
    case MINHP_INVALID_ARGUMENT:
        return "a required pointer is NULL, or max_hp is out of range";
    case MINHP_EMPTY_GRID:
        return "the grid has no rooms";
    case MINHP_TOO_LARGE:
        return "the grid is too large";
    case MINHP_NO_MEMORY:
        return "out of memory";
    case MINHP_KERNEL_UNAVAILABLE:
        return "this build or processor cannot run that kernel";
    case MINHP_INVALID_MOVES:
        return "the moves do not lead from the first room to the last";
    case MINHP_NO_ROUTE:
        return "under these rules no route can be survived";
    }
    return "unknown status";
}

const char *minhp_version(void) {
    return MINHP_VERSION;
}
