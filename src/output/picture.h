/* A level with its path, answer and warnings, for people. An answer with a route must have its
 * moves. */
#ifndef OUTPUT_PICTURE_H
#define OUTPUT_PICTURE_H

#include "base/buffer.h"
#include "base/digits.h"
#include "base/question.h"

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

/* What the room is that the picture points out. */
static inline const char *marked_room_name(const struct answer *answer) {
    return has_route(answer) ? "weakest" : "furthest";
}

#endif
