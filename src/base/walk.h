/* Follows a knight along a route, from room to room:
 *     struct walk walk = walk_start(...);
 *     do { ... } while (walk_on(&walk)); */
#ifndef BASE_WALK_H
#define BASE_WALK_H

#include "base/question.h"

struct walk {
    const struct level *level;
    const char *moves;
    struct room room;
    int64_t health; /* on leaving the room */
};

static inline void walk_enter(struct walk *walk) {
    int64_t cap = walk->level->max_hp;
    walk->health += cell_at(&walk->level->grid, walk->room);
    walk->health = cap > 0 && walk->health > cap ? cap : walk->health;
}

static inline struct walk walk_start(const struct level *level, struct room start,
                                     const char *moves, int64_t health) {
    struct walk walk = {level, moves, start, health};
    walk_enter(&walk);
    return walk;
}

/* Along the best route, which the answer must have. */
static inline struct walk walk_best(const struct question *question, const struct answer *answer) {
    return walk_start(&answer->level, question->start, answer->moves, answer->best.min_hp);
}

/* Along the caller's route, which the question must have. */
static inline struct walk walk_checked(const struct question *question,
                                       const struct answer *answer) {
    return walk_start(&answer->level, question->start, question->options.check,
                      answer->check.min_hp);
}

/* Along the remedy's route. Only its rooms have a meaning, and not its health. */
static inline struct walk walk_remedy(const struct question *question,
                                      const struct answer *answer) {
    return walk_start(&answer->level, question->start, answer->remedy.moves, 0);
}

static inline bool walk_is_at_wall(const struct walk *walk) {
    return level_is_wall(walk->level, cell_at(&walk->level->grid, walk->room));
}

static inline bool is_down(char move) {
    return move == 'D' || move == 'd';
}

/* False in the last room. */
static inline bool walk_on(struct walk *walk) {
    if (*walk->moves == '\0') {
        return false;
    }
    bool down = is_down(*walk->moves);
    walk->room.row += down;
    walk->room.col += !down;
    walk->moves++;
    walk_enter(walk);
    return true;
}

#endif
