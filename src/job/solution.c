#include "job/solution.h"

#include "job/level.h"
#include "job/remedy.h"

void solution_start(struct solution *solution, struct account *account, minhp_kernel kernel) {
    struct buffer empty = {.account = account};
    *solution = (struct solution){kernel, {0}, empty, empty, empty, empty, empty, empty};
}

void solution_free(struct solution *solution) {
    buffer_free(&solution->cells);
    buffer_free(&solution->part_cells);
    buffer_free(&solution->workspace);
    buffer_free(&solution->moves);
    buffer_free(&solution->table);
    buffer_free(&solution->wall_costs);
}

/* Gives the solver its memory. Returns false if there is none. */
static bool prepare(struct solution *solution, bool with_moves, bool with_table,
                    minhp_options *options) {
    size_t rows = solution->part.rows;
    size_t cols = solution->part.cols;
    if (!buffer_reserve(&solution->workspace, minhp_workspace_size(rows, cols, with_moves)) ||
        !buffer_reserve(&solution->moves, with_moves ? rows + cols - 1 : 0) ||
        !buffer_reserve(&solution->table, with_table ? rows * cols * sizeof(int64_t) : 0)) {
        return false;
    }
    *options = (minhp_options){
        .moves = with_moves ? solution->moves.data : NULL,
        .table = with_table ? (int64_t *)(void *)solution->table.data : NULL,
        .workspace = solution->workspace.data,
        .kernel = solution->kernel,
    };
    return true;
}

/* With both walls and a cap, only solving without the cap tells which is the cause. */
static void find_cause(const struct question *question, const minhp_grid *part,
                       minhp_options options, struct answer *answer) {
    const struct level *level = &answer->level;
    minhp_rules walls_alone = {level->walls, level->wall_count, 0};
    options.moves = NULL;
    options.table = NULL;
    answer->is_sealed =
        level->wall_count > 0 &&
        (level->max_hp == 0 || least_health(part, walls_alone, &options) == MINHP_NO_NEED);
    answer->best.room = furthest_room(level, question, answer->is_sealed, options.workspace);
}

static struct rating rate_route(const struct question *question, const struct level *level,
                                const minhp_grid *part, const minhp_rules *rules) {
    int64_t min_hp = MINHP_NO_NEED;
    if (minhp_check_with_rules(part, rules, question->options.check, &min_hp) != MINHP_OK) {
        return (struct rating){MINHP_NO_NEED,
                               deadly_room(level, question->start, question->options.check)};
    }
    struct walk walk = walk_start(level, question->start, question->options.check, min_hp);
    return (struct rating){min_hp, weakest_room(walk)};
}

bool solution_find(struct solution *solution, const struct question *question, bool with_route,
                   struct answer *answer, struct problem *problem) {
    const struct level *level = &answer->level;
    minhp_grid *part = &solution->part;
    minhp_options options;
    if (!level_make(question, &solution->cells, &answer->level, problem)) {
        return false;
    }
    if (!level_crop(level, question, &solution->part_cells, part) ||
        !prepare(solution, with_route, question->options.table, &options)) {
        return fail_no_memory(problem);
    }
    minhp_rules rules = {level->walls, level->wall_count, level->max_hp};
    answer->best = (struct rating){least_health(part, rules, &options), no_room};
    answer->moves = has_route(answer) ? options.moves : NULL;
    answer->table = options.table;
    answer->remedy.moves = NULL;
    if (question->options.check) {
        answer->check = rate_route(question, level, part, &rules);
    }
    if (!has_route(answer)) {
        find_cause(question, part, options, answer);
        explain_no_route(question, answer);
    } else if (with_route) {
        answer->best.room = weakest_room(walk_best(question, answer));
    }
    return true;
}

bool solution_add_remedy(struct solution *solution, const struct question *question,
                         struct answer *answer, struct problem *problem) {
    minhp_options options;
    if (!prepare(solution, true, false, &options) ||
        !remedy_find(question, &solution->part, options, &solution->wall_costs, answer)) {
        return fail_no_memory(problem);
    }
    explain_no_route(question, answer);
    return true;
}
