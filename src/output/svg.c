/* Draws a level as SVG.
 *
 * Harm is orange and healing is blue. People with any common kind of colour blindness can tell
 * those apart. Nothing depends on colour alone: the start is a circle, the exit is a square, a
 * marked room has a diamond, and walls are hatched. */
#include "base/utf8.h"
#include "output/picture.h"

#include <inttypes.h>

enum {
    MARGIN = 16,
    HEADING = 80,
    LEAST_WIDTH = 410,
    FIGURE_WIDTH = 150, /* added to that if the heading gives a check or a remedy */
    LINE = 17,
    NOTE_CHARACTER = 7, /* a generous width for 12-pixel text */
    LEAST_FONT = 8,
    NEED_FONT = 11,
    ELEMENT_BYTES = 128 /* enough to write any one element that is drawn for a room */
};

#define INK "#1b1b1f"
#define WALL_FILL "url(#wall)"

struct colour {
    int red, green, blue;
};

static const struct colour harm = {230, 120, 20};
static const struct colour neutral = {247, 247, 247};
static const struct colour healing = {80, 155, 215};

struct layout {
    const struct level *level;
    struct cell_range range;
    size_t side; /* of a room, in pixels */
    size_t font; /* 0 where numbers do not fit */
    size_t left; /* the x of the first column */
    size_t width;
    size_t grid_end; /* the y below the last row, and below the note on the needs */
};

static size_t clamp(size_t value, size_t least, size_t most) {
    return value < least ? least : value > most ? most : value;
}

/* The side of a room in which a need fits under the value, and clear of the marks in the corners.
 */
static size_t side_for_needs(const struct question *question, const struct answer *answer,
                             size_t value_characters) {
    size_t for_value = value_characters * LEAST_FONT;
    size_t for_need = (widest_need(question, answer) + 2) * NOTE_CHARACTER * 7 / 5;
    return clamp(for_value > for_need ? for_value : for_need, 56, SIZE_MAX);
}

static struct layout lay_out(const struct question *question, const struct answer *answer) {
    const struct level *level = &answer->level;
    size_t least_width =
        LEAST_WIDTH + (question->options.check || !has_route(answer) ? FIGURE_WIDTH : 0);
    const minhp_grid *grid = &level->grid;
    struct layout layout = {.level = level, .range = cell_range_of(level)};
    size_t longest = grid->rows > grid->cols ? grid->rows : grid->cols;
    size_t shortest = grid->rows + grid->cols - longest;
    size_t characters = layout.range.width;
    /* A narrow grid may run longer, since it stays small in area. */
    layout.side = clamp((shortest <= 10 ? 1800 : 1000) / longest, 5, characters > 6 ? 88 : 64);
    if (question->options.table) {
        layout.side = clamp(layout.side, side_for_needs(question, answer, characters), SIZE_MAX);
    }
    /* A digit is 0.6 of the font size wide, and the path must show on both sides of a number. */
    size_t font = clamp(layout.side * 11 / 10 / characters, 0, layout.side * 3 / 10);
    layout.font = font >= LEAST_FONT ? font : 0;
    layout.left = MARGIN + NOTE_CHARACTER * digits_length((int64_t)grid->rows - 1) + 4;
    layout.width = clamp(layout.left + grid->cols * layout.side, least_width, SIZE_MAX) + MARGIN;
    layout.grid_end = HEADING + grid->rows * layout.side + (question->options.table ? LINE + 2 : 0);
    return layout;
}

static inline char *write_text(char *at, const char *text) {
    return (char *)memcpy(at, text, strlen(text) + 1) + strlen(text);
}

static inline char *write_number_after(char *at, const char *before, size_t value) {
    return digits_put_unsigned(write_text(at, before), value);
}

static inline char *write_channel(char *at, int from, int to, double share) {
    static const char hex[] = "0123456789abcdef";
    unsigned value = (unsigned)(from + (to - from) * share);
    at[0] = hex[value / 16];
    at[1] = hex[value % 16];
    return at + 2;
}

/* Writes six hexadecimal digits. */
static inline char *write_colour(char *at, const struct colour *to, double share) {
    at = write_channel(at, neutral.red, to->red, share);
    at = write_channel(at, neutral.green, to->green, share);
    return write_channel(at, neutral.blue, to->blue, share);
}

/* Harm and healing each have their own scale. Even the mildest room is tinted, so its sign always
 * shows. */
static char *write_shade(char *at, int32_t cell, struct cell_range range) {
    int32_t extreme = cell < 0 ? range.lowest : range.highest;
    return write_colour(at, cell < 0 ? &harm : &healing,
                        cell == 0 ? 0 : 0.15 + 0.85 * cell / extreme);
}

/* What stands between the x and the colour is the same all along a row, so it is written once. */
static void put_row(struct buffer *out, const minhp_grid *grid, size_t row,
                    const struct layout *layout) {
    size_t side = layout->side - (layout->side >= 12);
    char shared[64] = "";
    char *end = write_number_after(shared, "\" y=\"", row * layout->side);
    end = write_number_after(end, "\" width=\"", side);
    end = write_number_after(end, "\" height=\"", side);
    end = write_text(end, "\" fill=\"");
    for (size_t col = 0; col < grid->cols && buffer_reserve(out, ELEMENT_BYTES); col++) {
        char *at = write_number_after(buffer_end(out), "<rect x=\"", col * layout->side);
        memcpy(at, shared, sizeof shared);
        at += end - shared;
        int32_t cell = grid->cells[row * grid->cols + col];
        at = level_is_wall(layout->level, cell)
                 ? write_text(at, WALL_FILL)
                 : write_shade(write_text(at, "#"), cell, layout->range);
        buffer_end_at(out, write_text(at, "\"/>\n"));
    }
}

static void put_rooms(struct buffer *out, const minhp_grid *grid, const struct layout *layout) {
    buffer_put(out, "<g shape-rendering=\"crispEdges\">\n");
    for (size_t row = 0; row < grid->rows && !out->failed; row++) {
        put_row(out, grid, row, layout);
    }
    buffer_put(out, "</g>\n");
}

static void put_numbers(struct buffer *out, const minhp_grid *grid, const struct layout *layout) {
    size_t side = layout->side;
    buffer_printf(out, "<g font-size=\"%zu\" text-anchor=\"middle\">\n", layout->font);
    for (size_t row = 0; row < grid->rows; row++) {
        size_t y = row * side + side / 2 + layout->font * 3 / 8;
        for (size_t col = 0; col < grid->cols && buffer_reserve(out, ELEMENT_BYTES); col++) {
            if (level_is_wall(layout->level, grid->cells[row * grid->cols + col])) {
                continue;
            }
            char *at = write_number_after(buffer_end(out), "<text x=\"", col * side + side / 2);
            at = write_number_after(at, "\" y=\"", y);
            at = digits_put(write_text(at, "\">"), grid->cells[row * grid->cols + col]);
            buffer_end_at(out, write_text(at, "</text>\n"));
        }
    }
    buffer_put(out, "</g>\n");
}

/* A white outline keeps a need legible where the path crosses it. */
static void put_needs(struct buffer *out, const struct question *question,
                      const struct answer *answer, const struct layout *layout) {
    size_t side = layout->side;
    buffer_printf(out,
                  "<g font-size=\"%d\" text-anchor=\"middle\" stroke=\"#fff\" stroke-width=\"3\" "
                  "stroke-linejoin=\"round\" paint-order=\"stroke\">\n",
                  NEED_FONT);
    for (size_t row = 0; row < question->grid.rows; row++) {
        for (size_t col = 0; col < question->grid.cols && buffer_reserve(out, ELEMENT_BYTES);
             col++) {
            int64_t need = need_at(question, answer, (struct room){row, col});
            if (need != MINHP_NO_NEED) {
                char *at = write_number_after(buffer_end(out), "<text x=\"", col * side + side / 2);
                at = write_number_after(at, "\" y=\"", (row + 1) * side - 5);
                at = digits_put(write_text(at, "\">"), need);
                buffer_end_at(out, write_text(at, "</text>\n"));
            }
        }
    }
    buffer_printf(
        out,
        "</g>\n<text y=\"%zu\">The small number is the health needed on entering the room."
        "</text>\n",
        question->grid.rows * side + LINE);
}

static void put_start(struct buffer *out, size_t x, size_t y, size_t radius) {
    buffer_printf(out,
                  "<circle cx=\"%zu\" cy=\"%zu\" r=\"%zu\" fill=\"#fff\" stroke=\"" INK
                  "\" stroke-width=\"2\"/>\n",
                  x, y, radius);
}

static void put_exit(struct buffer *out, size_t x, size_t y, size_t radius) {
    buffer_printf(
        out, "<path d=\"M%zu %zum-%zu -%zuh%zuv%zuh-%zuz\" fill=\"" INK "\" stroke=\"#fff\"/>\n", x,
        y, radius, radius, 2 * radius, 2 * radius, 2 * radius);
}

static void put_diamond(struct buffer *out, size_t x, size_t y, size_t radius) {
    buffer_printf(out,
                  "<path d=\"M%zu %zum0 -%zul%zu %zul-%zu %zul-%zu -%zuz\" fill=\"#ffd400\" "
                  "stroke=\"" INK "\" stroke-width=\"1.5\"/>\n",
                  x, y, radius, radius, radius, radius, radius, radius, radius);
}

/* With numbers in the rooms, each mark moves out into a corner of its own. Without them, the
 * diamond is large enough to show from under the others. */
static void put_route(struct buffer *out, const struct question *question,
                      const struct answer *answer, const struct layout *layout) {
    size_t side = layout->side;
    size_t inset = layout->font ? side / 7 : side / 2;
    size_t radius = clamp(side / 10, 4, 6);
    size_t x = question->start.col * side;
    size_t y = question->start.row * side;
    size_t exit_x = (question->exit.col + 1) * side - inset;
    size_t exit_y = (question->exit.row + 1) * side - inset;
    struct drawn drawn = drawn_of(question, answer);
    buffer_printf(out,
                  "<path fill=\"none\" stroke=\"" INK "\" stroke-width=\"%zu\" "
                  "stroke-linejoin=\"round\" d=\"M%zu %zuL%zu %zu",
                  clamp(side / 12, 3, 4), x + inset, y + inset, x + side / 2, y + side / 2);
    for (const char *move = drawn.moves; *move; move++) {
        buffer_append(out, is_down(*move) ? "v" : "h", 1);
        buffer_put_integer(out, (int64_t)side);
    }
    buffer_printf(out, "L%zu %zu\"/>\n", exit_x, exit_y);
    struct walk walk = walk_drawn(question, answer);
    do {
        if (is_marked(drawn, &walk)) {
            put_diamond(out, (walk.room.col + 1) * side - inset, walk.room.row * side + inset,
                        layout->font ? radius + 2 : 2 * radius + 2);
        }
    } while (walk_on(&walk));
    put_start(out, x + inset, y + inset, radius);
    put_exit(out, exit_x, exit_y, radius);
}

/* How often to number an axis: the least of 1, 2, 5, 10, 20 and so on that keeps the numbers
 * apart. */
static size_t axis_step(size_t number_size, size_t side) {
    size_t step = 1;
    for (size_t k = 0; step * side < number_size; k++) {
        step = k % 3 == 1 ? step * 5 / 2 : step * 2;
    }
    return step;
}

static void put_axes(struct buffer *out, const minhp_grid *grid, size_t side) {
    size_t col_step =
        axis_step(NOTE_CHARACTER * (digits_length((int64_t)grid->cols - 1) + 1), side);
    size_t row_step = axis_step(LINE, side);
    buffer_put(out, "<g font-size=\"11\" fill=\"#55555c\" text-anchor=\"middle\">\n");
    for (size_t col = 0; col < grid->cols; col += col_step) {
        buffer_printf(out, "<text x=\"%zu\" y=\"-6\">%zu</text>\n", col * side + side / 2, col);
    }
    buffer_put(out, "<g text-anchor=\"end\">\n");
    for (size_t row = 0; row < grid->rows; row += row_step) {
        buffer_printf(out, "<text x=\"-6\" y=\"%zu\">%zu</text>\n", row * side + side / 2 + 4, row);
    }
    buffer_put(out, "</g>\n</g>\n");
}

/* Draws a white plate in each room of the path, so that the line does not cross the room's
 * number. */
static void put_plates(struct buffer *out, struct walk walk, const struct layout *layout) {
    size_t side = layout->side;
    size_t width = clamp(layout->font * layout->range.width * 3 / 5 + 6, 0, side * 4 / 5);
    size_t height = layout->font + 6;
    buffer_put(out, "<g fill=\"#fff\" stroke=\"" INK "\" stroke-width=\"1.5\">\n");
    for (bool more = true; more && buffer_reserve(out, ELEMENT_BYTES); more = walk_on(&walk)) {
        if (walk_is_at_wall(&walk)) {
            continue;
        }
        char *at = buffer_end(out);
        at = write_number_after(at, "<rect x=\"", walk.room.col * side + (side - width) / 2);
        at = write_number_after(at, "\" y=\"", walk.room.row * side + (side - height) / 2);
        at = write_number_after(at, "\" width=\"", width);
        at = write_number_after(at, "\" height=\"", height);
        buffer_end_at(out, write_text(at, "\" rx=\"4\"/>\n"));
    }
    buffer_put(out, "</g>\n");
}

static void put_outcome(struct buffer *out, const struct question *question,
                        const struct answer *answer) {
    struct drawn drawn = drawn_of(question, answer);
    if (has_route(answer)) {
        buffer_printf(out, "min_hp: %" PRId64 "<tspan font-size=\"12\" font-weight=\"normal\">",
                      answer->best.min_hp);
        if (question->options.check && answer->check.min_hp == MINHP_NO_NEED) {
            buffer_put(out, "; this route fails");
        } else if (question->options.check) {
            buffer_printf(out, "; this route takes %" PRId64, answer->check.min_hp);
        }
    } else {
        buffer_put(out, "No route<tspan dx=\"6\" font-size=\"12\" font-weight=\"normal\">remedy: ");
        put_remedy_in_words(out, answer);
    }
    if (drawn.marked.row != NOWHERE) {
        buffer_printf(out, ", %s at row %zu, column %zu", drawn.mark_name, drawn.marked.row,
                      drawn.marked.col);
    }
    buffer_put(out, "</tspan>");
}

static void put_heading(struct buffer *out, const struct question *question,
                        const struct answer *answer) {
    buffer_printf(out, "<text x=\"%d\" y=\"27\" font-size=\"17\" font-weight=\"bold\">", MARGIN);
    put_outcome(out, question, answer);
    buffer_put(out, "</text>\n");
    const char *const key_names[] = {"harm", "healing", "start", "exit",
                                     drawn_of(question, answer).mark_name};
    static const size_t lefts[] = {MARGIN, MARGIN + 68, MARGIN + 150, MARGIN + 216, MARGIN + 274};
    for (size_t k = 0; k < COUNT_OF(key_names); k++) {
        buffer_printf(out, "<text x=\"%zu\" y=\"50\">%s</text>\n", lefts[k] + 17, key_names[k]);
    }
    for (size_t k = 0; k < 2; k++) {
        char colour[sizeof "rrggbb"] = "";
        write_colour(colour, k == 0 ? &harm : &healing, 1);
        buffer_printf(out, "<rect x=\"%zu\" y=\"40\" width=\"12\" height=\"12\" fill=\"#%s\"/>\n",
                      lefts[k], colour);
    }
    put_start(out, lefts[2] + 6, 46, 5);
    put_exit(out, lefts[3] + 6, 46, 5);
    put_diamond(out, lefts[4] + 6, 46, 7);
}

/* Defines the hatching for walls, and adds it to the key. */
static void put_wall_key(struct buffer *out) {
    enum { LEFT = MARGIN + 354 };
    buffer_printf(
        out,
        "<pattern id=\"wall\" width=\"5\" height=\"5\" patternUnits=\"userSpaceOnUse\" "
        "patternTransform=\"rotate(45)\"><rect width=\"5\" height=\"5\" fill=\"#55555c\"/>"
        "<rect width=\"1.5\" height=\"5\" fill=\"#d0d0d4\"/></pattern>\n"
        "<rect x=\"%d\" y=\"40\" width=\"12\" height=\"12\" fill=\"" WALL_FILL "\"/>\n"
        "<text x=\"%d\" y=\"50\">wall</text>\n",
        LEFT, LEFT + 17);
}

static void put_escaped(struct buffer *out, struct span text) {
    for (const char *at = text.at; at < text.end; at++) {
        if (*at == '<' || *at == '>' || *at == '&') {
            buffer_printf(out, "&#%d;", *at);
        } else {
            buffer_append(out, at, 1);
        }
    }
}

/* Takes off the text what fits in a line, breaking at a space where there is one. */
static struct span take_line(struct span *text, size_t most) {
    struct span line = *text;
    if (span_size(line) > most) {
        const char *space = memrchr(line.at, ' ', most);
        line.end = space ? space + 1 : line.at + most;
        while (utf8_is_continuation(*line.end)) {
            line.end--;
        }
    }
    text->at = line.end;
    return line;
}

/* Returns the y of the last line. With no buffer it only measures. */
static size_t put_warnings(struct buffer *out, const struct warnings *warnings,
                           const struct layout *layout) {
    size_t y = layout->grid_end;
    for (size_t k = 0; k < warnings->count; k++) {
        y += LINE / 3;
        for (struct span text = span_of(warnings->details[k]); text.at < text.end;) {
            struct span line = take_line(&text, (layout->width - MARGIN) / NOTE_CHARACTER);
            y += LINE;
            if (out) {
                buffer_printf(out, "<text x=\"%d\" y=\"%zu\" fill=\"#8a3c00\">", MARGIN, y);
                put_escaped(out, line);
                buffer_put(out, "</text>\n");
            }
        }
    }
    return y;
}

void svg_put_picture(struct buffer *out, const struct question *question,
                     const struct answer *answer) {
    const minhp_grid *grid = &answer->level.grid;
    struct layout layout = lay_out(question, answer);
    size_t height = put_warnings(NULL, &question->warnings, &layout) + MARGIN;
    buffer_printf(out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%zu\" height=\"%zu\" "
                  "viewBox=\"0 0 %zu %zu\" role=\"img\" font-family=\"sans-serif\" "
                  "font-size=\"12\" fill=\"" INK "\">\n"
                  "<title>A %zu by %zu dungeon that ",
                  layout.width, height, layout.width, height, grid->rows, grid->cols);
    if (has_route(answer)) {
        buffer_printf(out, "takes %" PRId64 " starting health", answer->best.min_hp);
    } else {
        buffer_printf(out, "has no route: %s", why_no_route(answer));
    }
    buffer_put(out, "</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n");
    put_heading(out, question, answer);
    if (answer->level.wall_count > 0) {
        put_wall_key(out);
    }
    buffer_printf(out, "<g transform=\"translate(%zu %d)\">\n", layout.left, HEADING);
    put_axes(out, grid, layout.side);
    put_rooms(out, grid, &layout);
    put_route(out, question, answer, &layout);
    if (layout.font) {
        put_plates(out, walk_drawn(question, answer), &layout);
        put_numbers(out, grid, &layout);
    }
    if (question->options.table) {
        put_needs(out, question, answer, &layout);
    }
    buffer_put(out, "</g>\n");
    put_warnings(out, &question->warnings, &layout);
    buffer_put(out, "</svg>\n");
}
