/* Contest input, in which a grid's size comes before its cells.
 *
 * An ordinary text may hold one case. That is a line `R C`, perhaps after a line `1`. It is
 * followed by R lines of C cells, or by one line with all of them.
 *
 * With `solve --cases`, the size has been read already, and the lines of cells may end anywhere. */
#include "input/text/line.h"
#include "input/text/reading.h"

/* Reads a line of one or two positive numbers, and returns how many it has. Returns 0 for any other
 * line. */
static size_t read_sides(struct span text, size_t sides[2]) {
    struct division division = {.separator = line_separator(text)};
    struct splitter splitter = {text, division.separator};
    size_t count = 0;
    for (struct span cell; cell_next(&splitter, &cell) && !span_starts(cell, "#"); count++) {
        int32_t value = 0;
        if (count == 2 || text_cell_read(cell, &value) || value < 1 || value > MINHP_MAX_SIDE) {
            return 0;
        }
        sides[count] = (size_t)value;
    }
    return count;
}

/* Like line_next_content, but it leaves `lines` at the start of that line. */
static bool stop_at_content(struct lines *lines, struct line *line) {
    for (struct lines after = *lines; line_next(&after, line); *lines = after) {
        if (line->kind == LINE_CONTENT) {
            return true;
        }
    }
    return false;
}

/* If the rows have two cells, a size line looks just like a row. It is then left in place, unless a
 * line `1` stands above it. */
void contest_pass_size(struct reading *reading) {
    struct lines lines = reading->start;
    struct line size;
    struct line row;
    size_t sides[2] = {0};
    if (!is_one_of(*skip_blanks(lines.rest.at, lines.rest.end - 1), "0123456789+\"'") ||
        !line_next(&lines, &size)) {
        return;
    }
    size_t count = read_sides(size.text, sides);
    bool is_counted = count == 1 && sides[0] == 1;
    if (is_counted && line_next_content(&lines, &size)) {
        count = read_sides(size.text, sides);
    }
    if (count != 2 || !stop_at_content(&lines, &row)) {
        return;
    }
    struct division division = {.separator = line_separator(row.text)};
    struct shape shape = shape_of(line_without_comment(row.text, &division), &division);
    bool stands_apart = reading->division.separator == ' ' && division.separator != ' ';
    bool is_like_a_row = shape.end == 2 && !stands_apart;
    if ((is_like_a_row && !is_counted) ||
        (shape.end != sides[1] && shape.end != (uint64_t)sides[0] * sides[1])) {
        return;
    }
    warn(reading->warnings, "Line %zu was skipped as the grid's size, %zu by %zu%s.", size.number,
         sides[0], sides[1], is_counted ? ", and the 1 above it as the number of cases" : "");
    reading->stated = (struct grid_size){sides[0], sides[1]};
    reading->start = lines;
    reading->division = division;
    reading->header = (struct span){0};
}

bool contest_check_shape(struct reading *reading) {
    struct grid_size size = reading->stated;
    size_t count = reading->cells->size / sizeof(int32_t);
    if (count != (uint64_t)size.rows * size.cols ||
        (!is_case(reading->source) && reading->rows != 1 && reading->rows != size.rows)) {
        fail(reading->problem, PROBLEM_RAGGED_GRID,
             "The size is given as %zu by %zu, but what follows is %zu cell%s in %zu line%s.",
             size.rows, size.cols, count, count == 1 ? "" : "s", reading->rows,
             reading->rows == 1 ? "" : "s");
        reading->problem->place.line = reading->start.passed + 1;
        return with_hint(reading->problem,
                         count > size.rows * size.cols ? HINT_CONTEST_CASES : HINT_NONE);
    }
    if (!reading->is_uneven && reading->rows == size.cols && size.rows != size.cols &&
        size.rows > 1 && size.cols > 1) {
        return fail(
            reading->problem, PROBLEM_RAGGED_GRID,
            "The size is given as %zu rows of %zu, but the cells stand in %zu lines of %zu. "
            "Give the number of rows first.",
            size.rows, size.cols, size.cols, size.rows);
    }
    reading->rows = size.rows;
    reading->cols = size.cols;
    return true;
}
