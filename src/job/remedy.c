#include "job/remedy.h"

#include "job/level.h"

#include <assert.h>

/* If a wall costs 1 health and every other room nothing, the best route has the fewest walls. */
static bool find_fewest_walls(const struct level *level, const minhp_grid *part,
                              const minhp_options *options, struct buffer *scratch,
                              struct remedy *remedy) {
    size_t rooms = part->rows * part->cols;
    if (!buffer_reserve(scratch, rooms * sizeof(int32_t))) {
        return false;
    }
    int32_t *costs = (int32_t *)(void *)scratch->data;
    for (size_t k = 0; k < rooms; k++) {
        costs[k] = -(int32_t)level_is_wall(level, part->cells[k]);
    }
    minhp_grid priced = {costs, part->rows, part->cols};
    remedy->walls_to_open = (size_t)least_health(&priced, (minhp_rules){0}, options) - 1;
    assert(remedy->walls_to_open > 0);
    return true;
}

/* The most health that the knight needs on entering any room of a route. No higher cap is of use to
 * him on that route. */
static int64_t highest_need(const minhp_grid *part, const char *moves) {
    size_t room = part->rows * part->cols - 1;
    int64_t need = 1;
    int64_t highest = 1;
    for (size_t step = strlen(moves);; step--) {
        need = need - part->cells[room] > 1 ? need - part->cells[room] : 1;
        highest = need > highest ? need : highest;
        if (step == 0) {
            return highest;
        }
        room -= is_down(moves[step - 1]) ? part->cols : 1;
    }
}

/* A higher cap never closes a route, so the lowest one that works can be found by bisection. The
 * present cap fails, and the highest need along the best route without a cap is enough. */
static void find_lowest_cap(const struct level *level, const minhp_grid *part,
                            const minhp_options *with_moves, struct remedy *remedy) {
    minhp_rules rules = {level->walls, level->wall_count, 0};
    minhp_options answer_only = {.workspace = with_moves->workspace, .kernel = with_moves->kernel};
    least_health(part, rules, with_moves);
    int64_t too_low = level->max_hp;
    int64_t enough = highest_need(part, with_moves->moves);
    assert(enough > too_low);
    while (enough - too_low > 1) {
        rules.max_hp = too_low + (enough - too_low) / 2;
        if (least_health(part, rules, &answer_only) == MINHP_NO_NEED) {
            too_low = rules.max_hp;
        } else {
            enough = rules.max_hp;
        }
    }
    rules.max_hp = remedy->max_hp = enough;
    least_health(part, rules, with_moves);
}

bool remedy_find(const struct question *question, const minhp_grid *part, minhp_options options,
                 struct buffer *scratch, struct answer *answer) {
    assert(!has_route(answer) && options.moves && options.workspace);
    struct remedy *remedy = &answer->remedy;
    options.table = NULL;
    *remedy = (struct remedy){.moves = options.moves, .blocked_at = no_room};
    if (answer->is_sealed) {
        return find_fewest_walls(&answer->level, part, &options, scratch, remedy);
    }
    find_lowest_cap(&answer->level, part, &options, remedy);
    remedy->blocked_at = deadly_room(&answer->level, question->start, remedy->moves);
    return true;
}
