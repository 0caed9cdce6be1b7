#include "output/picture.h"
#include "output/walk.h"

#include <assert.h>
#include <inttypes.h>

enum { BLANKS = 16, ROOM_BYTES = BLANKS + DIGITS_ROOM };

static_assert(BLANKS >= sizeof "[-2147483648]" - 1, "the blanks cover the widest room");

/* Writes the cell flush right in `width` characters, between brackets or blanks. */
static char *write_room(char *at, int32_t cell, size_t width, bool on_path) {
    memset(at, ' ', BLANKS);
    *at = on_path ? '[' : ' ';
    at = digits_put(at + 1 + width - digits_length(cell), cell);
    *at = on_path ? ']' : ' ';
    return at + 1;
}

static char *write_wall(char *at, size_t width) {
    memset(at, ' ', BLANKS);
    at[width] = '#';
    return at + width + 2;
}

static void put_rooms(struct buffer *out, const struct answer *answer) {
    const struct level *level = &answer->level;
    const minhp_grid *grid = &level->grid;
    size_t width = cell_range_of(level).width;
    struct walk walk = walk_start(answer);
    const int32_t *cell = grid->cells;
    for (size_t row = 0; row < grid->rows; row++) {
        bool on_path = false;
        for (size_t col = 0; col < grid->cols; col++, cell++) {
            if (!buffer_reserve(out, ROOM_BYTES)) {
                return;
            }
            on_path = walk.row == row && walk.col == col;
            buffer_end_at(out, level_is_wall(level, *cell)
                                   ? write_wall(buffer_end(out), width)
                                   : write_room(buffer_end(out), *cell, width, on_path));
            if (on_path) {
                walk_on(&walk);
            }
        }
        out->size -= !on_path; /* no line ends in a blank */
        buffer_put(out, "\n");
    }
}

void text_put_picture(struct buffer *out, const struct question *question,
                      const struct answer *answer) {
    put_rooms(out, answer);
    buffer_printf(out, "\nmin_hp: %" PRId64 "\nmoves:  %s\n", answer->min_hp,
                  *answer->moves ? answer->moves : "none");
    for (size_t k = 0; k < question->warnings.count; k++) {
        buffer_printf(out, "warning: %s\n", question->warnings.list[k].detail);
    }
}
