/* Draws a level as text for a terminal. */
#include "output/picture.h"

#include <assert.h>
#include <inttypes.h>

enum { BLANKS = 16, ROOM_BYTES = BLANKS + DIGITS_SPACE };

static_assert(BLANKS >= sizeof "S[-2147483648]" - 1, "the blanks cover the widest room");

struct sheet {
    const struct question *question;
    const struct answer *answer;
    size_t width;      /* of the longest cell, or column number */
    size_t axis_width; /* of the longest row number */
    struct drawn drawn;
    struct walk walk; /* at the next room of the path */
};

/* A room is a letter for the start or the exit, and then its cell, flush right between brackets or
 * blanks. */
static char *write_room(char *at, const struct sheet *sheet, struct room room, bool on_path) {
    const struct question *question = sheet->question;
    const struct level *level = &sheet->answer->level;
    const char *brackets = !on_path ? "  " : is_marked(sheet->drawn, &sheet->walk) ? "<>" : "[]";
    int32_t cell = cell_at(&level->grid, room);
    memset(at, ' ', BLANKS);
    at[0] = (char)(is_same_room(room, question->start)  ? 'S'
                   : is_same_room(room, question->exit) ? 'E'
                                                        : ' ');
    at[1] = brackets[0];
    at += 2 + sheet->width;
    if (level_is_wall(level, cell)) {
        at[-1] = '#';
    } else {
        digits_put(at - digits_length(cell), cell);
    }
    *at = brackets[1];
    return at + 1;
}

static void put_row(struct buffer *out, struct sheet *sheet, size_t row) {
    buffer_printf(out, "%*zu ", (int)sheet->axis_width, row);
    for (struct room room = {row, 0}; room.col < sheet->question->grid.cols; room.col++) {
        if (!buffer_reserve(out, ROOM_BYTES)) {
            return;
        }
        bool on_path = is_same_room(room, sheet->walk.room);
        buffer_end_at(out, write_room(buffer_end(out), sheet, room, on_path));
        if (on_path) {
            walk_on(&sheet->walk);
        }
    }
    out->size -= buffer_end(out)[-1] == ' '; /* no line ends in a blank */
    buffer_put(out, "\n");
}

static size_t width_of_columns(const minhp_grid *grid, size_t widest_entry) {
    size_t widest_number = digits_length((int64_t)grid->cols - 1);
    return widest_entry > widest_number ? widest_entry : widest_number;
}

static void put_column_numbers(struct buffer *out, const minhp_grid *grid, size_t width) {
    buffer_printf(out, "%*s", (int)digits_length((int64_t)grid->rows - 1), "");
    for (size_t col = 0; col < grid->cols; col++) {
        buffer_printf(out, "%*zu", (int)width + 3, col);
    }
    buffer_put(out, "\n");
}

static void put_rooms(struct buffer *out, const struct question *question,
                      const struct answer *answer) {
    const minhp_grid *grid = &question->grid;
    struct sheet sheet = {
        .question = question,
        .answer = answer,
        .width = width_of_columns(grid, cell_range_of(&answer->level).width),
        .axis_width = digits_length((int64_t)grid->rows - 1),
        .drawn = drawn_of(question, answer),
        .walk = walk_drawn(question, answer),
    };
    put_column_numbers(out, grid, sheet.width);
    for (size_t row = 0; row < grid->rows; row++) {
        put_row(out, &sheet, row);
    }
}

/* Writes it flush right in `width` characters. */
static void put_need(struct buffer *out, int64_t need, size_t width) {
    if (!buffer_reserve(out, width + DIGITS_SPACE)) {
        return;
    }
    char *end = (char *)memset(buffer_end(out), ' ', width) + width;
    if (need == MINHP_NO_NEED) {
        end[-1] = '-';
    } else {
        digits_put(end - digits_length(need), need);
    }
    buffer_end_at(out, end);
}

static void put_needs(struct buffer *out, const struct question *question,
                      const struct answer *answer) {
    const minhp_grid *grid = &question->grid;
    size_t width = width_of_columns(grid, widest_need(question, answer));
    buffer_put(out, "\nhealth needed on entering each room, or - where no route can pass:\n");
    put_column_numbers(out, grid, width);
    for (size_t row = 0; row < grid->rows; row++) {
        buffer_printf(out, "%*zu", (int)digits_length((int64_t)grid->rows - 1), row);
        for (size_t col = 0; col < grid->cols; col++) {
            put_need(out, need_at(question, answer, (struct room){row, col}), width + 3);
        }
        buffer_put(out, "\n");
    }
}

static void put_mark(struct buffer *out, const char *mark, const char *name, struct room room) {
    buffer_printf(out, "%-2s %s: row %zu, column %zu\n", mark, name, room.row, room.col);
}

static void put_figures(struct buffer *out, const struct question *question,
                        const struct answer *answer) {
    if (!has_route(answer)) {
        buffer_printf(out, "\nno route: %s\nremedy: ", why_no_route(answer));
        put_remedy_in_words(out, answer);
        buffer_put(out, "\n");
        return;
    }
    buffer_printf(out, "\nmin_hp: %" PRId64 "\n", answer->best.min_hp);
    if (question->options.check && answer->check.min_hp == MINHP_NO_NEED) {
        buffer_put(out, "check:  this route cannot be survived\n");
    } else if (question->options.check) {
        buffer_printf(out, "check:  this route takes %" PRId64 "\n", answer->check.min_hp);
    }
}

void text_put_picture(struct buffer *out, const struct question *question,
                      const struct answer *answer) {
    struct drawn drawn = drawn_of(question, answer);
    put_rooms(out, question, answer);
    if (question->options.table) {
        put_needs(out, question, answer);
    }
    put_figures(out, question, answer);
    buffer_printf(out, "moves:  %s\n", *drawn.moves ? drawn.moves : "none");
    put_mark(out, "S", "start", question->start);
    put_mark(out, "E", "exit", question->exit);
    struct walk walk = walk_drawn(question, answer);
    do {
        if (is_marked(drawn, &walk)) {
            put_mark(out, "<>", drawn.mark_name, walk.room);
        }
    } while (walk_on(&walk));
    for (size_t k = 0; k < question->warnings.count; k++) {
        buffer_printf(out, "warning: %s\n", question->warnings.details[k]);
    }
}
