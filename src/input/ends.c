/* Finds the rooms of the start and the exit, and checks that the caller's route joins them. */
#include "input/options.h"

#include "base/walk.h"

#include <inttypes.h>

/* Only under a legend are the values known to be tiles, which may be flipped. */
static bool holds_tile(const struct rules *rules, int32_t cell, int32_t tile) {
    return cell == tile || (has_legend(rules) && tile_of(rules, cell) == tile);
}

static bool find_tile(const minhp_grid *grid, const struct rules *rules, const char *name,
                      int32_t tile, struct room *room, struct problem *problem) {
    *room = no_room;
    for (size_t k = 0; k < grid->rows * grid->cols; k++) {
        if (!holds_tile(rules, grid->cells[k], tile)) {
            continue;
        }
        if (room->row != NOWHERE) {
            return fail(problem, PROBLEM_INVALID_OPTION,
                        "`%s` is the tile %" PRId32 ", which several rooms hold: row %zu, column "
                        "%zu, and row %zu, column %zu. Keep one, or give a row and a column.",
                        name, tile, room->row, room->col, k / grid->cols, k % grid->cols);
        }
        *room = (struct room){k / grid->cols, k % grid->cols};
    }
    return room->row != NOWHERE ||
           fail(problem, PROBLEM_INVALID_OPTION,
                "`%s` is the tile %" PRId32 ", which no room holds.", name, tile);
}

/* A negative index counts from the end. An index that is out of range gives `side` or more. */
static size_t from_either_side(int32_t index, size_t side) {
    return index < 0 ? side - (size_t) - (int64_t)index : (size_t)index;
}

/* For an end that was not given, it leaves *room unchanged. */
static bool locate(const minhp_grid *grid, const struct rules *rules, const char *name,
                   struct end end, struct room *room, struct problem *problem) {
    if (end.kind != END_AT_PLACE) {
        return end.kind == END_AT_CORNER || find_tile(grid, rules, name, end.tile, room, problem);
    }
    *room =
        (struct room){from_either_side(end.row, grid->rows), from_either_side(end.col, grid->cols)};
    return (room->row < grid->rows && room->col < grid->cols) ||
           fail(problem, PROBLEM_INVALID_OPTION,
                "`%s` is row %" PRId32 ", column %" PRId32
                ", which is outside the grid. Its last room is row %zu, column %zu.",
                name, end.row, end.col, grid->rows - 1, grid->cols - 1);
}

static bool check_order(struct room start, struct room exit, struct problem *problem) {
    return (exit.row >= start.row && exit.col >= start.col) ||
           fail(problem, PROBLEM_INVALID_OPTION,
                "`exit`, at row %zu, column %zu, lies %s `start`, at row %zu, column %zu. The "
                "knight steps only right and down.",
                exit.row, exit.col, exit.row < start.row ? "above" : "left of", start.row,
                start.col);
}

static bool check_route(const struct question *question, struct problem *problem) {
    size_t down = 0;
    for (const char *move = question->options.check; *move; move++) {
        down += is_down(*move);
    }
    size_t right = strlen(question->options.check) - down;
    return (right == cols_between(question) - 1 && down == rows_between(question) - 1) ||
           fail(problem, PROBLEM_INVALID_OPTION,
                "`check` has %zu R and %zu D, but the way to the exit takes %zu R and %zu D.",
                right, down, cols_between(question) - 1, rows_between(question) - 1);
}

struct room ends_guess_exit(minhp_grid grid, const struct rules *rules, struct end exit) {
    struct room corner = {grid.rows - 1, grid.cols - 1};
    struct room room = corner;
    struct problem reported_later;
    return locate(&grid, rules, "exit", exit, &room, &reported_later) ? room : corner;
}

bool ends_locate(struct question *question, struct problem *problem) {
    question->start = (struct room){0, 0};
    question->exit = (struct room){question->grid.rows - 1, question->grid.cols - 1};
    return locate(&question->grid, &question->options.rules, "start", question->options.start,
                  &question->start, problem) &&
           locate(&question->grid, &question->options.rules, "exit", question->options.exit,
                  &question->exit, problem) &&
           check_order(question->start, question->exit, problem) &&
           (!question->options.check || check_route(question, problem));
}
