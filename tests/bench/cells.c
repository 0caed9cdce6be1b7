/* Nanoseconds a cell for each scanner and kernel, with no HTTP. Every answer is checked. */
#include "base/clock.h"
#include "input/json/skeleton.h"
#include "support/grids.h"

#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 20, CELLS_A_ROUND = 4000000 };

struct trial {
    minhp_grid grid;
    const struct kernel *kernel;
    int64_t min_hp;
    struct buffer plain;
    struct buffer spaced;
    struct buffer cells;
    char *moves;
    void *workspace;
};

static bool scan(struct trial *trial, const struct buffer *json) {
    struct run run;
    trial->cells.size = 0;
    return run_lift(buffer_span(json), json->data + 2, RUN_ROWS, trial->kernel, &trial->cells,
                    &run) &&
           run.last_row + 1 == trial->grid.rows;
}

static bool solve(struct trial *trial, char *moves) {
    int64_t min_hp = 0;
    minhp_grid scanned = {(void *)trial->cells.data, trial->grid.rows, trial->grid.cols};
    minhp_solve(&scanned, &(minhp_options){moves, NULL, trial->workspace, trial->kernel->solver},
                &min_hp);
    return min_hp == trial->min_hp;
}

static bool run_step(struct trial *trial, int step) {
    return step < 2 ? scan(trial, step ? &trial->spaced : &trial->plain)
                    : solve(trial, step == 3 ? trial->moves : NULL);
}

static void require(bool right) {
    if (!right) {
        fputs("cells: wrong result\n", stderr);
        exit(EXIT_FAILURE);
    }
}

static int by_value(const void *one, const void *other) {
    return (*(const double *)one > *(const double *)other) -
           (*(const double *)one < *(const double *)other);
}

/* A low quantile, as in plan.js. */
static double quiet_time(struct trial *trial, int step) {
    size_t repeats = CELLS_A_ROUND / (trial->grid.rows * trial->grid.cols);
    double times[ROUNDS];
    for (size_t round = 0; round < ROUNDS; round++) {
        nanoseconds start = clock_now();
        for (size_t k = 0; k < repeats; k++) {
            require(run_step(trial, step));
        }
        times[round] = (double)(clock_now() - start) / CELLS_A_ROUND;
    }
    qsort(times, ROUNDS, sizeof *times, by_value);
    return times[ROUNDS / 10];
}

static void print_row(size_t side, const struct kernel *kernel) {
    struct trial trial = {grid_deadly(side, side, 174), kernel};
    struct budget budget;
    budget_init(&budget, SIZE_MAX / 2);
    struct account account = {.budget = &budget};
    trial.cells.account = &account;
    trial.min_hp = plain_min_hp(&trial.grid);
    trial.moves = must_allocate(2 * side);
    trial.workspace = must_allocate(minhp_workspace_size(side, side, true));
    put_grid_json(&trial.plain, &trial.grid, ",");
    put_grid_json(&trial.spaced, &trial.grid, ", ");
    printf("| %zux%zu | %s |", side, side, kernel->name);
    for (int step = 0; step < 4; step++) {
        printf(" %.2f |", quiet_time(&trial, step));
        require(memcmp(trial.cells.data, trial.grid.cells, trial.cells.size) == 0);
    }
    puts("");
    buffer_free(&trial.plain);
    buffer_free(&trial.spaced);
    buffer_free(&trial.cells);
    budget_trim(&budget);
    free(trial.moves);
    free(trial.workspace);
    grid_free(&trial.grid);
}

int main(void) {
    puts("| ns a cell | kernel | scan | scan, spaced | solve | solve with path |");
    puts("|---|---|--:|--:|--:|--:|");
    for (size_t side = 200; side <= 2000; side *= 10) {
        for (size_t k = 0; k < kernel_count; k++) {
            if (kernel_named(kernels[k].name)) {
                print_row(side, &kernels[k]);
            }
        }
    }
    return EXIT_SUCCESS;
}
