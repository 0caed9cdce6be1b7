/* Finds the rooms that an answer points out, and puts into words why a level has no route. */
#include "job/level.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

/* The health of a dead knight. No healing lifts it above 0, and adding it twice does not
 * overflow. */
#define DEAD (-(INT64_C(1) << 61))

struct room weakest_room(struct walk walk) {
    struct walk weakest = walk;
    while (walk_on(&walk)) {
        weakest = walk.health < weakest.health ? walk : weakest;
    }
    return weakest.room;
}

struct room deadly_room(const struct level *level, struct room start, const char *moves) {
    struct walk walk =
        walk_start(level, start, moves, level->max_hp ? level->max_hp : MINHP_MAX_HP);
    while (walk.health > 0 && !walk_is_at_wall(&walk) && walk_on(&walk)) {
    }
    return walk.room;
}

/* `health` holds the most health with which the knight can leave each room of the row above. This
 * updates it for the next row. It does not branch on walls, since that would be mispredicted. */
static void advance_row(const struct level *level, const int32_t *cells, size_t cols,
                        bool walls_alone, int64_t *health) {
    int32_t first_wall = level->walls[0];
    size_t wall_count = level->wall_count;
    int64_t wall_effect = wall_count > 0 ? DEAD : 0;
    int64_t cell_mask = walls_alone ? 0 : -1;
    int64_t cap = walls_alone ? 1 : level->max_hp;
    int64_t left = DEAD;
    for (size_t col = 0; col < cols; col++) {
        int32_t cell = cells[col];
        int64_t is_wall = cell == first_wall;
        for (size_t k = 1; k < wall_count; k++) {
            is_wall |= cell == level->walls[k];
        }
        int64_t change = (cell & cell_mask) + (wall_effect & -is_wall);
        int64_t before = left > health[col] ? left : health[col];
        int64_t after = before + change;
        left = health[col] = after <= 0 ? DEAD : after < cap ? after : cap;
    }
}

struct room furthest_room(const struct level *level, const struct question *question,
                          bool walls_alone, int64_t *scratch) {
    struct room start = question->start;
    struct room furthest = no_room;
    size_t cols = cols_between(question);
    for (size_t col = 0; col < cols; col++) {
        scratch[col] = col > 0 ? DEAD : walls_alone ? 1 : level->max_hp;
    }
    for (size_t row = start.row; row <= question->exit.row; row++) {
        const int32_t *cells = level->grid.cells + row * level->grid.cols + start.col;
        advance_row(level, cells, cols, walls_alone, scratch);
        size_t end = cols;
        while (end > 0 && scratch[end - 1] <= 0) {
            end--;
        }
        if (end == 0) {
            break;
        }
        struct room last = {row, start.col + end - 1};
        if (furthest.row == NOWHERE || last.row + last.col > furthest.row + furthest.col) {
            furthest = last;
        }
    }
    return furthest;
}

PRINTF_LIKE(2) static void add_reason(struct answer *answer, const char *format, ...) {
    size_t used = strlen(answer->why_no_route);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(answer->why_no_route + used, sizeof answer->why_no_route - used, format, arguments);
    va_end(arguments);
}

static void explain_walls_to_open(const struct question *question, struct answer *answer) {
    enum { MOST_NAMED = 5 };
    size_t count = answer->remedy.walls_to_open;
    add_reason(answer, " To make one, open %zu wall%s:", count, count == 1 ? "" : "s");
    struct walk walk = walk_remedy(question, answer);
    for (size_t named = 0; named < at_most(count, MOST_NAMED); walk_on(&walk)) {
        if (walk_is_at_wall(&walk)) {
            add_reason(answer, "%s row %zu, column %zu", named++ > 0 ? ";" : "", walk.room.row,
                       walk.room.col);
        }
    }
    if (count > MOST_NAMED) {
        add_reason(answer, "; and %zu more", count - MOST_NAMED);
    }
    add_reason(answer, ".");
}

static void explain_remedy(const struct question *question, struct answer *answer) {
    const struct remedy *remedy = &answer->remedy;
    if (answer->is_sealed) {
        explain_walls_to_open(question, answer);
        return;
    }
    add_reason(answer,
               " The lowest max_hp that works is %" PRId64 ". On its route, the knight now dies at "
               "row %zu, column %zu.",
               remedy->max_hp, remedy->blocked_at.row, remedy->blocked_at.col);
}

/* A wall at either end often means that the ends are in the wrong place. */
static void explain_ends(const struct question *question, struct answer *answer) {
    const struct level *level = &answer->level;
    if (level_is_wall(level, cell_at(&level->grid, question->start))) {
        add_reason(
            answer,
            " The start, row %zu, column %zu, is a wall. If the level has a wall around it, say "
            "where its start and its exit are.",
            question->start.row, question->start.col);
    } else if (level_is_wall(level, cell_at(&level->grid, question->exit))) {
        add_reason(answer, " The exit, row %zu, column %zu, is a wall.", question->exit.row,
                   question->exit.col);
    }
}

void explain_no_route(const struct question *question, struct answer *answer) {
    struct room furthest = answer->best.room;
    answer->why_no_route[0] = '\0';
    if (answer->is_sealed) {
        add_reason(answer, "The walls block every route.");
    } else {
        add_reason(answer, "No route can be survived with max_hp %" PRId64 ".",
                   answer->level.max_hp);
    }
    if (answer->remedy.moves) {
        explain_remedy(question, answer);
    } else if (furthest.row != NOWHERE) {
        add_reason(answer, " The knight gets no further than row %zu, column %zu.", furthest.row,
                   furthest.col);
    } else if (!answer->is_sealed) {
        add_reason(answer, " The start, row %zu, column %zu, kills the knight.",
                   question->start.row, question->start.col);
    }
    explain_ends(question, answer);
}
