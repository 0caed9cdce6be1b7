#include "job/level.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>

/* What the rules say of a stored value, or NULL. */
static const struct tile *tile_for(const struct rules *rules, int32_t stored) {
    return tile_named(rules, tile_of(rules, stored));
}

/* Most cells have no flips. So each block is first tested for that alone, in a loop whose fixed
 * count lets the compiler use vectors. */
enum { FLIP_BLOCK = 64 };

static bool block_has_flips(const int32_t *cells) {
    int found = 0;
    for (size_t k = 0; k < FLIP_BLOCK; k++) {
        found |= has_flips(cells[k]);
    }
    return found;
}

static size_t find_flipped_wall(const struct rules *rules, const int32_t *cells, size_t count) {
    for (size_t first = 0; first < count; first += FLIP_BLOCK) {
        size_t end = at_most(first + FLIP_BLOCK, count);
        if (end - first == FLIP_BLOCK && !block_has_flips(cells + first)) {
            continue;
        }
        for (size_t k = first; k < end; k++) {
            if (tile_of(rules, cells[k]) != cells[k] && tile_for(rules, cells[k])) {
                return k;
            }
        }
    }
    return NOWHERE;
}

/* Without a legend the values are changes of health, and a flipped wall would heal or harm by a
 * billion. Nothing tells whether the caller meant that, so it is refused. */
static bool check_no_flipped_wall(const struct question *question, struct problem *problem) {
    const struct rules *rules = &question->options.rules;
    const minhp_grid *grid = &question->grid;
    size_t at = has_legend(rules) || rules->walls.count == 0
                    ? NOWHERE
                    : find_flipped_wall(rules, grid->cells, grid->rows * grid->cols);
    return at == NOWHERE ||
           fail_at(problem, PROBLEM_INVALID_CELL,
                   (struct place){at / grid->cols, at % grid->cols, NOWHERE},
                   "is %" PRId32 ", which is how an editor writes the wall %" PRId32 " when it is "
                   "flipped. Give a `legend`, under which flipped tiles are known, or add this "
                   "value to `walls`.",
                   grid->cells[at], without_flips(grid->cells[at]));
}

/* Adds a value to the problem's sorted list, once. If the list is full, it keeps the lowest
 * values. */
static void note_missing(struct problem *problem, int32_t stored) {
    int32_t *list = problem->missing;
    size_t at = problem->missing_count;
    while (at > 0 && list[at - 1] > stored) {
        at--;
    }
    if (at < MOST_LISTED && (at == 0 || list[at - 1] != stored)) {
        problem->missing_count = at_most(problem->missing_count + 1, MOST_LISTED);
        memmove(list + at + 1, list + at, (problem->missing_count - 1 - at) * sizeof *list);
        list[at] = stored;
    }
}

/* Adds the missing values to the detail, as many as fit. */
static void list_missing(struct problem *problem) {
    char list[300] = "The values to add:";
    size_t k = 0;
    for (size_t used = strlen(list); k < problem->missing_count && used + 30 < sizeof list; k++) {
        int32_t stored = problem->missing[k];
        used +=
            (size_t)snprintf(list + used, sizeof list - used, "%s %" PRId32 "%s", k > 0 ? "," : "",
                             without_flips(stored), has_flips(stored) ? " flipped" : "");
    }
    bool cut_short = k < problem->missing_count || k == MOST_LISTED;
    snprintf(list + strlen(list), sizeof list - strlen(list), cut_short ? "..." : ".");
    problem_add(problem, "%s", list);
}

/* `first` is the first cell that the legend lacks. */
static bool fail_missing(const struct question *question, size_t first, struct problem *problem) {
    const minhp_grid *grid = &question->grid;
    int32_t stored = grid->cells[first];
    char flip[48] = "";
    if (has_flips(stored)) {
        snprintf(flip, sizeof flip, "the tile %" PRId32 " flipped, ", without_flips(stored));
    }
    fail_at(problem, PROBLEM_INVALID_CELL,
            (struct place){first / grid->cols, first % grid->cols, NOWHERE},
            "is %" PRId32 ", %swhich is in neither `legend` nor `walls`. Add it to one.", stored,
            flip);
    for (size_t k = first; k < grid->rows * grid->cols; k++) {
        if (!tile_for(&question->options.rules, grid->cells[k])) {
            note_missing(problem, grid->cells[k]);
        }
    }
    if (problem->missing_count > 1) {
        list_missing(problem);
    }
    return false;
}

/* Returns a value that no open room can have after the rules are applied. */
static int32_t wall_marker(const struct rules *rules) {
    if (!has_legend(rules)) {
        return rules->walls.list[0].stored;
    }
    enum { CANDIDATES = MAX_LIST_ENTRIES + 1 }; /* one more than a legend has values */
    bool taken[CANDIDATES] = {false};
    for (size_t k = 0; k < rules->legend.count; k++) {
        int32_t value = rules->legend.list[k].value;
        if (value >= 0 && value < CANDIDATES) {
            taken[value] = true;
        }
    }
    const bool *unused = memchr(taken, false, sizeof taken);
    assert(unused);
    return (int32_t)(unused - taken);
}

static struct tile_memo *ready_memo(const struct rules *rules) {
    struct tile_memo *memo = rules->memo;
    if (!memo->is_ready) {
        memo->wall = rules->walls.count > 0 ? wall_marker(rules) : 0;
        for (int32_t k = 0; k < MEMO_SLOTS; k++) {
            /* An empty slot holds a value that belongs to another slot, so no lookup matches it. */
            memo->slots[k] = (struct slot){k ^ 1, 0};
        }
        memo->is_ready = true;
    }
    return memo;
}

/* The top bits count too, since they hold a tile's flips. */
static size_t slot_of(int32_t stored) {
    return ((uint32_t)stored ^ (uint32_t)stored >> 23) % MEMO_SLOTS;
}

static bool translate(const struct question *question, struct tile_memo *memo, int32_t *cells,
                      struct problem *problem) {
    const struct rules *rules = &question->options.rules;
    const minhp_grid grid = question->grid;
    for (size_t k = 0; k < grid.rows * grid.cols; k++) {
        int32_t stored = grid.cells[k];
        struct slot *slot = &memo->slots[slot_of(stored)];
        if (__builtin_expect(slot->stored != stored, 0)) {
            const struct tile *tile = tile_for(rules, stored);
            if (!tile && has_legend(rules)) {
                return fail_missing(question, k, problem);
            }
            *slot = (struct slot){stored, !tile           ? stored
                                          : tile->is_wall ? memo->wall
                                                          : tile->value};
        }
        cells[k] = slot->value;
    }
    return true;
}

bool level_make(const struct question *question, struct buffer *cells, struct level *level,
                struct problem *problem) {
    const struct rules *rules = &question->options.rules;
    *level = (struct level){.grid = question->grid, .max_hp = rules->max_hp};
    if (!check_no_flipped_wall(question, problem)) {
        return false;
    }
    if (!uses_memo(rules->walls.count, rules->legend.count)) {
        for (; level->wall_count < rules->walls.count; level->wall_count++) {
            level->walls[level->wall_count] = rules->walls.list[level->wall_count].stored;
        }
        return true;
    }
    assert(rules->memo);
    size_t count = question->grid.rows * question->grid.cols;
    if (!buffer_reserve(cells, count * sizeof(int32_t))) {
        return fail_no_memory(problem);
    }
    level->grid.cells = (const int32_t *)(void *)cells->data;
    level->wall_count = rules->walls.count > 0;
    struct tile_memo *memo = ready_memo(rules);
    level->walls[0] = memo->wall;
    return translate(question, memo, (int32_t *)(void *)cells->data, problem);
}

bool level_crop(const struct level *level, const struct question *question, struct buffer *cells,
                minhp_grid *part) {
    const minhp_grid *grid = &level->grid;
    const int32_t *first = grid->cells + question->start.row * grid->cols + question->start.col;
    *part = (minhp_grid){first, rows_between(question), cols_between(question)};
    if (part->cols == grid->cols) {
        return true;
    }
    cells->size = 0;
    if (!buffer_reserve(cells, part->rows * part->cols * sizeof *first)) {
        return false;
    }
    for (size_t row = 0; row < part->rows; row++) {
        buffer_append(cells, first + row * grid->cols, part->cols * sizeof *first);
    }
    part->cells = (const int32_t *)(void *)cells->data;
    return true;
}

/* The readers have checked everything else that could make the solver fail. */
int64_t least_health(const minhp_grid *grid, minhp_rules rules, const minhp_options *options) {
    int64_t min_hp = MINHP_NO_NEED;
    minhp_status status = minhp_solve_with_rules(grid, &rules, options, &min_hp);
    assert(status == MINHP_OK || status == MINHP_NO_ROUTE);
    return status == MINHP_OK ? min_hp : MINHP_NO_NEED;
}
