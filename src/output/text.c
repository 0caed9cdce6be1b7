#include "output/picture.h"

#include <assert.h>
#include <inttypes.h>

enum { BLANKS = 16, ROOM_BYTES = BLANKS + DIGITS_ROOM };

static_assert(BLANKS >= sizeof "S[-2147483648]" - 1, "the blanks cover the widest room");

struct sheet {
    const struct question *question;
    const struct answer *answer;
    size_t width;       /* of the longest cell, or column number */
    size_t label_width; /* of the longest row number */
    struct room marked;
    struct walk walk; /* at the next room of the path, if there is one */
};

/* A room is a letter for the start or the exit, and then its cell, flush right between brackets or
 * blanks. */
static char *write_room(char *at, const struct sheet *sheet, struct room room, bool on_path) {
    const struct question *question = sheet->question;
    const struct level *level = &sheet->answer->level;
    const char *brackets = is_same_room(room, sheet->marked) ? "<>" : on_path ? "[]" : "  ";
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
    buffer_printf(out, "%*zu ", (int)sheet->label_width, row);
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

static void put_rooms(struct buffer *out, const struct question *question,
                      const struct answer *answer) {
    const minhp_grid *grid = &question->grid;
    size_t cell_width = cell_range_of(&answer->level).width;
    size_t col_width = digits_length((int64_t)grid->cols - 1);
    struct sheet sheet = {
        .question = question,
        .answer = answer,
        .width = cell_width > col_width ? cell_width : col_width,
        .label_width = digits_length((int64_t)grid->rows - 1),
        .marked = drawn_of(question, answer).marked,
        .walk = walk_drawn(question, answer),
    };
    buffer_printf(out, "%*s", (int)sheet.label_width, "");
    for (size_t col = 0; col < grid->cols; col++) {
        buffer_printf(out, "%*zu", (int)sheet.width + 3, col);
    }
    buffer_put(out, "\n");
    for (size_t row = 0; row < grid->rows; row++) {
        put_row(out, &sheet, row);
    }
}

static void put_mark(struct buffer *out, const char *mark, const char *name, struct room room) {
    if (room.row != NOWHERE) {
        buffer_printf(out, "%-2s %s: row %zu, column %zu\n", mark, name, room.row, room.col);
    }
}

static void put_figures(struct buffer *out, const struct question *question,
                        const struct answer *answer) {
    if (has_route(answer)) {
        buffer_printf(out, "\nmin_hp: %" PRId64 "\n", answer->best.min_hp);
    } else {
        buffer_printf(out, "\nno route: %s\n", why_no_route(answer));
    }
    if (question->check && answer->check.min_hp == MINHP_NO_NEED) {
        buffer_put(out, "check:  this route cannot be survived\n");
    } else if (question->check) {
        buffer_printf(out, "check:  this route takes %" PRId64 "\n", answer->check.min_hp);
    }
}

void text_put_picture(struct buffer *out, const struct question *question,
                      const struct answer *answer) {
    struct drawn drawn = drawn_of(question, answer);
    put_rooms(out, question, answer);
    put_figures(out, question, answer);
    if (drawn.moves) {
        buffer_printf(out, "moves:  %s\n", *drawn.moves ? drawn.moves : "none");
    }
    put_mark(out, "S", "start", question->start);
    put_mark(out, "E", "exit", question->exit);
    put_mark(out, "<>", drawn.mark_name, drawn.marked);
    for (size_t k = 0; k < question->warnings.count; k++) {
        buffer_printf(out, "warning: %s\n", question->warnings.details[k]);
    }
}
