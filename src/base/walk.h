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

/* Walks the best route. The answer must have its moves. */
static inline struct walk walk_best(const struct question *question, const struct answer *answer) {
    return walk_start(&answer->level, question->start, answer->moves, answer->best.min_hp);
}

/* Walks the caller's own route. The question must have a `check`. */
static inline struct walk walk_checked(const struct question *question,
                                       const struct answer *answer) {
    return walk_start(&answer->level, question->start, question->options.check,
                      answer->check.min_hp);
}

/* Walks the remedy's route. Use only the rooms of this walk, and not its health. */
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

/* Moves to the next room. Returns false if the walk is in the last room already. */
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
