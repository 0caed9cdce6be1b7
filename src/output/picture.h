/* Draws a level for people, as text or as SVG. This has what the two share. An answer with a route
 * must have its moves, and an answer without one must have its remedy. */
#ifndef OUTPUT_PICTURE_H
#define OUTPUT_PICTURE_H

#include "base/buffer.h"
#include "base/digits.h"
#include "base/walk.h"

#include <inttypes.h>

void text_put_picture(struct buffer *out, const struct question *question,
                      const struct answer *answer);
void svg_put_picture(struct buffer *out, const struct question *question,
                     const struct answer *answer);

struct cell_range {
    int32_t lowest;
    int32_t highest;
    size_t width; /* the characters of the longest cell */
};

/* The range of the cells that are not walls. It always includes 0. */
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

/* The route that a picture draws, and the rooms on it that it points out. */
struct drawn {
    const char *moves;
    struct room marked; /* no_room if the walls on the route are marked */
    const char *mark_name;
};

/* A picture draws the remedy's route if the level has no route. Otherwise it draws the caller's own
 * route if there is one, or else the best. */
static inline struct drawn drawn_of(const struct question *question, const struct answer *answer) {
    if (!has_route(answer)) {
        return (struct drawn){answer->remedy.moves, answer->remedy.blocked_at,
                              answer->is_sealed ? "to open" : "blocked"};
    }
    if (question->options.check) {
        bool survives = answer->check.min_hp != MINHP_NO_NEED;
        return (struct drawn){question->options.check, answer->check.room,
                              survives ? "weakest" : "blocked"};
    }
    return (struct drawn){answer->moves, answer->best.room, "weakest"};
}

/* Use only the rooms of this walk, and not its health. */
static inline struct walk walk_drawn(const struct question *question, const struct answer *answer) {
    return walk_start(&answer->level, question->start, drawn_of(question, answer).moves, 0);
}

static inline bool is_marked(struct drawn drawn, const struct walk *walk) {
    return drawn.marked.row == NOWHERE ? walk_is_at_wall(walk)
                                       : is_same_room(walk->room, drawn.marked);
}

static inline void put_remedy_in_words(struct buffer *out, const struct answer *answer) {
    const struct remedy *remedy = &answer->remedy;
    if (answer->is_sealed) {
        buffer_printf(out, "open %zu wall%s", remedy->walls_to_open,
                      remedy->walls_to_open == 1 ? "" : "s");
    } else {
        buffer_printf(out, "raise max_hp to %" PRId64, remedy->max_hp);
    }
}

/* For an answer that has its table. MINHP_NO_NEED if no health is enough in that room. */
static inline int64_t need_at(const struct question *question, const struct answer *answer,
                              struct room room) {
    size_t row = room.row - question->start.row; /* these wrap around above and left of the start */
    size_t col = room.col - question->start.col;
    bool is_inside = row < rows_between(question) && col < cols_between(question);
    return is_inside ? answer->table[row * cols_between(question) + col] : MINHP_NO_NEED;
}

/* The characters of the longest need in that table. */
static inline size_t widest_need(const struct question *question, const struct answer *answer) {
    int64_t highest = 1;
    for (size_t k = 0; k < rows_between(question) * cols_between(question); k++) {
        highest = answer->table[k] > highest ? answer->table[k] : highest;
    }
    return digits_length(highest);
}

#endif
