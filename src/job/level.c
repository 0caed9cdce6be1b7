#include "job/level.h"

#include <assert.h>
#include <inttypes.h>

/* NULL if the rules do not name the value. The search does not branch on what it finds, since a
 * level's tiles follow each other in no order. */
static const struct tile *tile_for(const struct rules *rules, int32_t stored) {
    const struct tile *tile = rules->tiles;
    for (size_t count = rules->tile_count; count > 1; count -= count / 2) {
        tile += tile[count / 2].stored <= stored ? count / 2 : 0;
    }
    return tile->stored == stored ? tile : NULL;
}

/* A value that no room can have once the rules are applied, so that it can stand for every wall. */
static int32_t wall_marker(const struct rules *rules) {
    enum { CANDIDATES = MAX_RULE_ENTRIES + 1 }; /* one more than a legend has values */
    bool taken[CANDIDATES] = {false};
    for (const struct tile *tile = rules->tiles; tile < rules->tiles + rules->tile_count; tile++) {
        if (tile->is_wall && !rules->has_legend) {
            return tile->stored;
        }
        if (!tile->is_wall && tile->value >= 0 && tile->value < CANDIDATES) {
            taken[tile->value] = true;
        }
    }
    const bool *unused = memchr(taken, false, sizeof taken);
    assert(unused);
    return (int32_t)(unused - taken);
}

static bool translate(const struct question *question, int32_t wall, int32_t *cells,
                      struct problem *problem) {
    const struct rules *rules = &question->rules;
    const minhp_grid *grid = &question->grid;
    for (size_t k = 0; k < grid->rows * grid->cols; k++) {
        const struct tile *tile = tile_for(rules, grid->cells[k]);
        if (!tile && rules->has_legend) {
            return fail_at(problem, PROBLEM_INVALID_CELL,
                           (struct place){k / grid->cols, k % grid->cols, NOWHERE},
                           "is %" PRId32
                           ", which is in neither `legend` nor `walls`. Add it to one.",
                           grid->cells[k]);
        }
        cells[k] = !tile ? grid->cells[k] : tile->is_wall ? wall : tile->value;
    }
    return true;
}

bool level_make(const struct question *question, struct buffer *cells, struct level *level,
                struct problem *problem) {
    const struct rules *rules = &question->rules;
    *level = (struct level){.grid = question->grid, .max_hp = rules->max_hp};
    if (!rules->has_legend && rules->wall_count <= MOST_LEVEL_WALLS) {
        for (; level->wall_count < rules->wall_count; level->wall_count++) {
            level->walls[level->wall_count] = rules->tiles[level->wall_count].stored;
        }
        return true;
    }
    assert(rules->tile_count > 0);
    size_t count = question->grid.rows * question->grid.cols;
    if (!buffer_reserve(cells, count * sizeof(int32_t))) {
        return fail_no_memory(problem);
    }
    level->grid.cells = (const int32_t *)(void *)cells->data;
    level->wall_count = rules->wall_count > 0;
    level->walls[0] = level->wall_count > 0 ? wall_marker(rules) : 0;
    return translate(question, level->walls[0], (int32_t *)(void *)cells->data, problem);
}

static bool walls_leave_a_route(const struct level *level, const minhp_options *options) {
    minhp_rules walls_alone = {level->walls, level->wall_count, 0};
    minhp_options answer_only = {.workspace = options->workspace, .kernel = options->kernel};
    return level->wall_count == 0 ||
           (level->max_hp > 0 && minhp_solve_with_rules(&level->grid, &walls_alone, &answer_only,
                                                        &(int64_t){0}) == MINHP_OK);
}

bool fail_no_route(const struct level *level, const minhp_options *options,
                   struct problem *problem) {
    const minhp_grid *grid = &level->grid;
    if (walls_leave_a_route(level, options)) {
        return fail(problem, PROBLEM_NO_ROUTE,
                    "No route can be survived with max_hp %" PRId64
                    ": each has a stretch that takes more health than that.",
                    level->max_hp);
    }
    const char *cause = level_is_wall(level, grid->cells[0]) ? "the first room is one"
                        : level_is_wall(level, grid->cells[grid->rows * grid->cols - 1])
                            ? "the last room is one"
                            : "no steps right and down lead past them";
    return fail(problem, PROBLEM_NO_ROUTE, "The walls block every route: %s.", cause);
}
