#include "output/picture.h"
#include "output/walk.h"

static void put_rooms(struct buffer *out, const minhp_grid *grid, const struct answer *answer) {
    int width = cell_range_of(grid).width;
    struct walk walk = walk_start(answer);
    for (size_t row = 0; row < grid->rows; row++) {
        for (size_t col = 0; col < grid->cols; col++) {
            int32_t cell = grid->cells[row * grid->cols + col];
            if (walk.row == row && walk.col == col) {
                buffer_printf(out, "[%*" PRId32 "]", width, cell);
                walk_on(&walk);
            } else {
                buffer_printf(out, " %*" PRId32 "%s", width, cell, col + 1 < grid->cols ? " " : "");
            }
        }
        buffer_put(out, "\n");
    }
}

void text_put_picture(struct buffer *out, const struct question *question,
                      const struct answer *answer) {
    put_rooms(out, &question->grid, answer);
    buffer_printf(out, "\nmin_hp: %" PRId64 "\nmoves:  %s\n", answer->min_hp,
                  *answer->moves ? answer->moves : "none");
    for (size_t k = 0; k < question->warnings.count; k++) {
        buffer_printf(out, "warning: %s\n", question->warnings.list[k].detail);
    }
}
