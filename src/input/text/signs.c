#include "input/text/signs.h"

#include "input/text/cell.h"

/* The marks of the program that wrote a text are looked for only within this many bytes. */
enum { OPENING_SIZE = 4096 };

static bool opens_with(const struct reading *reading, const char *part) {
    struct span text = reading->body->text;
    text.end = span_size(text) > OPENING_SIZE ? text.at + OPENING_SIZE : text.end;
    return span_find(text, part);
}

bool has_no_line_end(struct span text) {
    return !memchr(text.at, '\n', span_size(text)) && !memchr(text.at, '\r', span_size(text));
}

bool is_url_encoded(const struct reading *reading) {
    static const char *const escapes[] = {"%5B", "%5b", "%7B", "%7b", "%2C", "%2c", "%0A", "%0a"};
    for (size_t k = 0; k < COUNT_OF(escapes); k++) {
        if (opens_with(reading, escapes[k])) {
            return true;
        }
    }
    return false;
}

bool is_markdown_table(const struct reading *reading) {
    return span_find(reading->fault.line, "|") && opens_with(reading, "--");
}

bool is_printed_by_r(const struct reading *reading) {
    return opens_with(reading, "[,1]");
}

bool is_saved_by_octave(const struct reading *reading) {
    return opens_with(reading, "# ndims:");
}

bool is_printed_by_octave(const struct reading *reading) {
    struct span line = span_trim(reading->fault.line);
    return (span_starts(line, "Column") && span_find(line, " through ")) ||
           (span_starts(line, "1.0") && line.end[-1] == '*') || opens_with(reading, "Columns 1 ");
}

bool is_sparse_matrix(const struct reading *reading) {
    return span_starts(reading->body->text, "#") && opens_with(reading, "# type: sparse");
}

bool is_form(const struct reading *reading) {
    return reading->body->label == LABEL_FORM;
}

bool is_markup(const struct reading *reading) {
    return span_starts(span_trim(reading->body->text), "<");
}

bool has_accountants_minus(const struct reading *reading) {
    struct span cell = reading->fault.cell;
    return span_starts(cell, "(") && cell.end[-1] == ')' &&
           text_cell_is_numeric((struct span){cell.at + 1, cell.end - 1});
}

/* Empty unless exactly one cell of the line is filled. */
static struct span only_cell(struct span line, char separator) {
    struct splitter splitter = {.rest = line, .separator = separator};
    struct span only = {line.at, line.at};
    for (struct span cell; cell_next(&splitter, &cell);) {
        if (span_size(cell) > 0 && span_size(only) > 0) {
            return (struct span){line.at, line.at};
        }
        only = span_size(cell) > 0 ? cell : only;
    }
    return only;
}

/* One such line alone is suspect only if the rules show that the text is a map. If the second row
 * is at fault, the first may be the map's size. */
bool has_a_digit_a_room(const struct reading *reading) {
    struct lines lines = reading->grid_start;
    struct line line;
    if (reading->fault.kind != TEXT_GOOD && reading->rows == 1 && reading->cols == 2) {
        line_next_content(&lines, &line);
    }
    size_t width = 0;
    size_t rows = 0;
    for (; line_next_content(&lines, &line); rows++) {
        struct span run = only_cell(line.text, reading->separator);
        width = rows == 0 ? span_size(run) : width;
        if (width < 3 || span_size(run) != width || count_digits(run) != width) {
            return false;
        }
    }
    return rows > 1 || tile_count(reading->rules) > 0;
}

bool has_guarded_sign(const struct reading *reading) {
    return span_starts(reading->fault.cell, "'-") || span_starts(reading->fault.cell, "'+");
}

bool has_bracket(const struct reading *reading) {
    if (reading->fault.kind == TEXT_NO_ROWS) {
        return opens_with(reading, "[");
    }
    return span_find(reading->fault.line, "[") || span_find(reading->fault.line, "]");
}

bool has_invisible_character(const struct reading *reading) {
    return strstr(excerpt_of(reading->fault.cell).text, UTF8_REPLACEMENT);
}

bool has_several_cases(const struct reading *reading) {
    return reading->size_line == SIZE_OF_SEVERAL_CASES;
}

bool has_removable_size(const struct reading *reading) {
    return reading->size_line == SIZE_REMOVABLE;
}

bool has_mismatched_size(const struct reading *reading) {
    return reading->size_line == SIZE_MISMATCHED;
}

struct shape {
    size_t cells;
    size_t filled;
    bool starts_empty;
    bool trailing;
};

static struct shape shape_of(const struct reading *reading, struct span line) {
    struct shape shape = {0};
    struct splitter splitter = {.rest = line, .separator = reading->separator};
    size_t col = 0;
    for (struct span cell; cell_next(&splitter, &cell);) {
        if (lies_in_margin(reading->margins, col++)) {
            continue;
        }
        shape.cells++;
        shape.filled += span_size(cell) > 0;
        shape.starts_empty |= shape.filled == 0;
    }
    shape.trailing = splitter.trailing;
    return shape;
}

const char *row_label_sign(const struct reading *reading) {
    struct lines lines = reading->grid_start;
    struct line row;
    if (reading->header.number == 0 || reading->header.number != lines.passed ||
        !line_next(&lines, &row)) {
        return NULL;
    }
    struct shape above = shape_of(reading, reading->header.text);
    /* Within margins, one name that does not stand at the left is a centred title. */
    if (above.starts_empty && above.filled > has_empty_margins(reading)) {
        return "starts with an empty cell";
    }
    /* A spreadsheet pads a title to the grid's width, so it ends in a separator and rows do not. */
    struct shape below = shape_of(reading, row.text);
    bool padded = above.trailing && !below.trailing;
    return above.filled >= 2 && !padded && above.cells + 1 == below.cells ? "is one cell short"
                                                                          : NULL;
}

bool header_names_all_but_first_column(const struct reading *reading) {
    if (!row_label_sign(reading)) {
        return false;
    }
    struct shape above = shape_of(reading, reading->header.text);
    bool quoted = span_starts(reading->header.text, "\"");
    return (above.starts_empty || quoted) && above.filled >= 2 && above.filled + 1 == reading->cols;
}

bool first_column_has_negative(const struct reading *reading) {
    for (size_t row = 0; row < reading->rows; row++) {
        if (cells_of(reading)[row * reading->cols] < 0) {
            return true;
        }
    }
    return false;
}

static bool fails_in_corner(const struct reading *reading) {
    return reading->fault.place.row == 0 && reading->fault.place.col == 0;
}

bool fails_at_row_label(const struct reading *reading) {
    return fails_in_corner(reading) && !text_cell_is_numeric(reading->fault.cell) &&
           row_label_sign(reading);
}

bool fails_at_empty_corner(const struct reading *reading) {
    return fails_in_corner(reading) && span_size(reading->fault.cell) == 0;
}

bool fails_in_empty_column(const struct reading *reading) {
    size_t wanted = reading->margins.first + reading->fault.place.col;
    struct lines lines = reading->grid_start;
    size_t rows = 0;
    for (struct line line; line_next_content(&lines, &line); rows++) {
        struct splitter splitter = {.rest = line.text, .separator = reading->separator};
        size_t col = 0;
        for (struct span cell; cell_next(&splitter, &cell); col++) {
            if (col == wanted && span_size(cell) > 0) {
                return false;
            }
        }
    }
    return rows > 1;
}

bool has_left_margin(const struct reading *reading) {
    return reading->margins.first > 0;
}

bool fails_in_only_line(const struct reading *reading) {
    return span_size(reading->fault.cell) > 0 && has_no_line_end(reading->body->text);
}

bool fails_under_spaces(const struct reading *reading) {
    struct span cell = reading->fault.cell;
    return reading->separator == ' ' && (!text_cell_is_numeric(cell) || span_find(cell, ","));
}

bool fails_at_other_separator(const struct reading *reading) {
    return line_separator(reading->fault.cell) != ' ' && !text_cell_is_numeric(reading->fault.cell);
}

bool has_empty_last_cell(const struct reading *reading) {
    return reading->fault.trailing && reading->fault.size + 1 == reading->cols;
}

bool has_empty_last_cell_above(const struct reading *reading) {
    return reading->rows == 1 && reading->trailing_rows == 1 &&
           reading->fault.size == reading->cols + 1;
}

bool has_wider_second_row(const struct reading *reading) {
    return reading->rows == 1 && reading->fault.size == reading->cols + 1;
}

static bool counts_up(const int32_t *cells, size_t count, size_t stride) {
    for (size_t k = 1; k < count; k++) {
        if (cells[k * stride] != (int64_t)cells[0] + (int64_t)k) {
            return false;
        }
    }
    return count >= 2 && (cells[0] == 0 || cells[0] == 1);
}

/* Tile numbers often count up by chance, so among them only pandas' own header is suspect. */
bool first_row_counts_up(const struct reading *reading) {
    bool like_pandas = cells_of(reading)[0] == 0 && reading->cols >= 3;
    return counts_up(cells_of(reading), reading->cols, 1) &&
           (like_pandas || !has_legend(reading->rules));
}

bool first_column_counts_up(const struct reading *reading) {
    return counts_up(cells_of(reading), reading->rows, reading->cols);
}

bool first_row_is_size(const struct reading *reading) {
    const int32_t *first = cells_of(reading);
    int32_t rest = (int32_t)reading->rows - 1;
    if (reading->cols == 2) {
        return rest > 0 &&
               ((first[0] == rest && first[1] == 2) || (first[0] == 2 && first[1] == rest));
    }
    return rest > 0 && reading->cols == 1 && first[0] == rest;
}

/* A single case is left to first_row_is_size. */
bool is_chain_of_cases(const struct reading *reading) {
    const int32_t *cells = cells_of(reading);
    size_t row = 0;
    size_t cases = 0;
    for (;
         reading->cols == 2 && row < reading->rows && cells[2 * row] > 0 && cells[2 * row + 1] == 2;
         cases++) {
        row += 1 + (size_t)cells[2 * row];
    }
    return cases > 1 && row == reading->rows;
}

bool last_row_has_other_separator(const struct reading *reading) {
    return reading->last_row_differs;
}

bool only_row_starts_with_size(const struct reading *reading) {
    const int32_t *first = cells_of(reading);
    return reading->rows == 1 && reading->cols > 2 && first[0] > 0 &&
           (int64_t)first[0] * first[1] == (int64_t)reading->cols - 2;
}

bool has_empty_margins(const struct reading *reading) {
    return reading->margins.end > 0;
}

/* A flipped tile is at least 2^27 away from 0, and few other cells are. So each block of cells is
 * first tested for that alone, in a loop whose fixed count lets the compiler use vectors. */
bool has_flipped_wall(const struct reading *reading) {
    enum { BLOCK = 64 };
    const struct rules *rules = reading->rules;
    size_t count = has_legend(rules) || rules->walls.count == 0 ? 0 : reading->rows * reading->cols;
    for (size_t first = 0; first < count; first += BLOCK) {
        const int32_t *cells = cells_of(reading) + first;
        uint32_t far_bits = count - first < BLOCK;
        for (size_t k = 0; k < BLOCK && count - first >= BLOCK; k++) {
            far_bits |= ((uint32_t)cells[k] + (1U << 27)) >> 28;
        }
        for (size_t k = 0; far_bits && k < at_most(BLOCK, count - first); k++) {
            if (!tile_named(rules, cells[k]) && tile_named(rules, unflipped(cells[k]))) {
                return true;
            }
        }
    }
    return false;
}

bool all_rows_end_in_separator(const struct reading *reading) {
    return reading->trailing_rows == reading->rows;
}

/* With more than two columns, some group must also start with 0, which a real cell seldom does. */
bool all_rows_are_grouped(const struct reading *reading) {
    struct lines lines = reading->grid_start;
    bool telling = reading->cols == 2;
    for (struct line line; reading->separator == ',' && line_next_content(&lines, &line);) {
        if (text_cell_groups(span_trim(line.text)) == 0) {
            return false;
        }
        telling = telling || span_find(line.text, ",0");
    }
    return reading->separator == ',' && telling;
}

bool declares_other_separator(const struct reading *reading) {
    return reading->declared && reading->declared != reading->separator && reading->cols > 1;
}

bool is_row_without_line_end(const struct reading *reading) {
    return reading->cols > 1 && has_no_line_end(reading->body->text);
}

bool is_one_number_in_form(const struct reading *reading) {
    int32_t first = cells_of(reading)[0];
    return is_form(reading) && (first < -9 || first > 9) && has_no_line_end(reading->body->text);
}
