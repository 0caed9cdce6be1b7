/* Follows an answer's moves from room to room:
 *     struct walk walk = walk_start(answer);
 *     do { ... } while (walk_on(&walk)); */
#ifndef OUTPUT_WALK_H
#define OUTPUT_WALK_H

#include "base/question.h"

#include <assert.h>

struct walk {
    const char *moves;
    size_t row;
    size_t col;
};

static inline struct walk walk_start(const struct answer *answer) {
    assert(answer->moves);
    return (struct walk){answer->moves, 0, 0};
}

/* False in the last room. */
static inline bool walk_on(struct walk *walk) {
    if (*walk->moves == '\0') {
        return false;
    }
    walk->row += *walk->moves == 'D';
    walk->col += *walk->moves == 'R';
    walk->moves++;
    return true;
}

#endif
