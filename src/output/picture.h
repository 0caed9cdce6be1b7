/* A level with its path, answer and warnings, for people. An answer with a route must have its
 * moves. */
#ifndef OUTPUT_PICTURE_H
#define OUTPUT_PICTURE_H

#include "base/buffer.h"
#include "base/digits.h"
#include "base/walk.h"

void text_put_picture(struct buffer *out, const struct question *question,
                      const struct answer *answer);
void svg_put_picture(struct buffer *out, const struct question *question,
                     const struct answer *answer);

struct cell_range {
    int32_t lowest;
    int32_t highest;
    size_t width; /* the characters of the longest cell */
};

/* Walls are left out, and 0 is always within it. */
static inline struct cell_range cell_range_of(const struct level *level) {
    const minhp_grid *grid = &level->grid;
    struct cell_range range = {0, 0, 0};
    for (size_t k = 0; k < grid->rows * grid->cols; k++) {
        if (level_is_wall(level, grid->cells[k])) {
            continue;
        }
        range.lowest = grid->cells[k] < range.lowest ? grid->cells[k] : range.lowest;
        range.highest = grid->cells[k] > range.highest ? grid->cells[k] : range.highest;
    }
    size_t low_width = digits_length(range.lowest);
    size_t high_width = digits_length(range.highest);
    range.width = low_width > high_width ? low_width : high_width;
    return range;
}

static inline const char *why_no_route(const struct answer *answer) {
    return answer->is_sealed ? "the walls block every one" : "none can be survived under max_hp";
}

/* The route that a picture draws, which is the caller's or else the best, and the room that it
 * points out. */
struct drawn {
    const char *moves; /* NULL if there is no route to draw */
    struct room marked;
    const char *mark_name;
};

static inline struct drawn drawn_of(const struct question *question, const struct answer *answer) {
    if (question->check) {
        bool survives = answer->check.min_hp != MINHP_NO_NEED;
        return (struct drawn){question->check, answer->check.room,
                              survives ? "weakest" : "blocked"};
    }
    return (struct drawn){answer->moves, answer->best.room,
                          has_route(answer) ? "weakest" : "furthest"};
}

/* Only the rooms of this walk have a meaning, and not its health. */
static inline struct walk walk_drawn(const struct question *question, const struct answer *answer) {
    const char *moves = drawn_of(question, answer).moves;
    return moves ? walk_start(&answer->level, question->start, moves, 0)
                 : (struct walk){.room = no_room};
}

#endif
