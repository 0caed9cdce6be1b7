/* Reads the rows of a text. The scanners read plain rows quickly. If they stop within a row, that
 * whole row is read again, cell by cell. */
#include "input/cells/fast.h"
#include "input/grid_fault.h"
#include "input/text/line.h"
#include "input/text/reading.h"

struct reader {
    struct reading *reading;
    struct lines lines;
    struct fast_path fast;

    /* What stands between the last row and the next. */
    size_t block_start;    /* the row after the last blank line or comment */
    size_t blank_line;     /* the first, or 0 */
    struct line empty_row; /* the first line of bare separators, if its number is not 0 */
};

static size_t cell_count(const struct reading *reading) {
    return reading->cells->size / sizeof(int32_t);
}

/* Adds the faulty bytes and a hint to the problem. A contest's case is only a piece of its file, so
 * it gets no offset. */
static bool mark(const struct reading *reading, struct span bytes, enum hint hint) {
    if (!is_case(reading->source)) {
        problem_mark(reading->problem, reading->source->body, bytes);
    }
    return with_hint(reading->problem, hint);
}

/* `why` is not used if the cell is empty. */
static bool fail_cell(const struct reading *reading, struct place place, struct span cell,
                      const char *why) {
    if (span_size(cell) == 0) {
        fail_at(reading->problem, PROBLEM_INVALID_CELL, place,
                "is empty, but a cell must be a whole number.");
    } else {
        fail_at(reading->problem, PROBLEM_INVALID_CELL, place, "is `%s`, %s", excerpt_of(cell).text,
                why);
    }
    const struct body *body = reading->source->body;
    if (body->may_lose_line_ends && !has_line_end(body->text)) {
        return mark(reading, cell, HINT_CHANGED_ON_THE_WAY);
    }
    bool at_edge = (place.row == 0 || place.col == 0) && reading->stated.rows == 0;
    return mark(reading, cell, at_edge ? HINT_LABELS : HINT_NONE);
}

/* The place of the next cell to be read. */
static struct place next_place(const struct reading *reading, const struct line *line) {
    size_t count = cell_count(reading);
    size_t cols = reading->stated.cols > 0 ? reading->stated.cols : reading->cols;
    return (struct place){cols > 0 ? count / cols : 0, cols > 0 ? count % cols : count,
                          line->number};
}

static bool may_be_contest(const struct reading *reading) {
    const int32_t *first = cells_of(reading);
    return reading->stated.rows > 0 || (reading->division.separator == ' ' && reading->cols <= 2 &&
                                        first[0] > 0 && first[reading->cols - 1] > 0);
}

/* Whether this long line may be the grid's real first row. The shorter rows before it would then be
 * titles. */
static bool may_start_grid(const struct reader *reader, size_t end) {
    const struct reading *reading = reader->reading;
    struct line next;
    return end > reading->division.width &&
           (!line_next_content(&(struct lines){reader->lines.rest, 0}, &next) ||
            shape_of(line_without_comment(next.text, &reading->division), &reading->division).end ==
                end);
}

static bool fail_row(const struct reader *reader, const struct line *line, struct span text) {
    const struct reading *reading = reader->reading;
    size_t end = shape_of(text, &reading->division).end;
    fail_ragged(reading->problem, (struct place){reading->rows, NOWHERE, line->number},
                end > reading->first ? end - reading->first : 0, reading->cols);
    return mark(reading, text,
                may_be_contest(reading)                             ? HINT_CONTEST_CASES
                : reading->rows == 1 || may_start_grid(reader, end) ? HINT_LABELS
                                                                    : HINT_NONE);
}

struct first_row {
    size_t line;
    struct span text;
    size_t cells; /* with the empty ones */
};

static struct first_row first_row_of(const struct reading *reading) {
    struct line line;
    line_next(&(struct lines){reading->start.rest, reading->start.passed}, &line);
    struct span text = line_without_comment(line.text, &reading->division);
    return (struct first_row){line.number, text, shape_of(text, &reading->division).cells};
}

/* Reports a row that is too long. But the first row may have as many cells, with the last ones
 * blank. We took those for a margin, and were wrong. Then the first blank is reported instead. */
static bool fail_long_row(const struct reader *reader, const struct line *line, struct span text) {
    const struct reading *reading = reader->reading;
    const struct division *division = &reading->division;
    struct first_row first = first_row_of(reading);
    if (first.cells < shape_of(text, division).cells || reading->stated.rows > 0) {
        return fail_row(reader, line, text);
    }
    return fail_cell(reading, (struct place){0, reading->cols, first.line},
                     cell_at_index(first.text, division->separator, division->width), NULL);
}

static bool read_cell(struct reader *reader, const struct line *line, struct span cell) {
    struct reading *reading = reader->reading;
    int32_t value = 0;
    const char *why = text_cell_read(cell, &value);
    if (why) {
        return fail_cell(reading, next_place(reading, line), cell, why);
    }
    return buffer_append(reading->cells, &value, sizeof value) || fail_no_memory(reading->problem);
}

static bool end_row(struct reading *reading, size_t size) {
    reading->cols = reading->cols == 0 ? size : reading->cols;
    reading->division.width = reading->first + reading->cols;
    reading->is_uneven |= size != reading->cols;
    reading->rows++;
    return true;
}

/* Reads a row cell by cell. This takes any spelling, and finds every fault. Empty cells at the
 * row's end are a margin. So an empty cell is a fault only if a filled one follows it, or if the
 * row is too short without it. */
static bool read_row(struct reader *reader, const struct line *line, struct span text) {
    struct reading *reading = reader->reading;
    bool has_width = reading->cols > 0 && !is_case(reading->source);
    struct splitter splitter = {text, reading->division.separator};
    struct span gap = {0};
    size_t size = 0;
    size_t index = 0;
    for (struct span cell; cell_next(&splitter, &cell); index++) {
        if (index < reading->first) {
            continue;
        }
        if (span_size(cell) == 0) {
            gap = gap.at ? gap : cell;
        } else if (has_width && size == reading->cols) {
            return fail_long_row(reader, line, text);
        } else if (size++ == MINHP_MAX_SIDE && reading->stated.rows == 0) {
            return fail_side(reading->problem, "columns");
        } else if (!read_cell(reader, line, gap.at ? gap : cell)) {
            return false;
        }
    }
    if (size > 0 && (!has_width || size == reading->cols)) {
        return end_row(reading, size);
    }
    bool has_empty_cell = reading->rows == 0 || index > reading->first + size + 1 ||
                          (gap.at && index >= first_row_of(reading).cells);
    return has_empty_cell
               ? read_cell(reader, line, gap.at ? gap : (struct span){text.end, text.end})
               : fail_row(reader, line, text);
}

static void end_block(struct reader *reader) {
    reader->reading->tall_blocks += reader->reading->rows - reader->block_start > 1;
    reader->block_start = reader->reading->rows;
}

/* Deals with the empty lines before a row. They are harmless below the grid, so they are judged
 * only when a row follows them. */
static bool close_gap(struct reader *reader) {
    if (reader->empty_row.number > 0) {
        const char *start = reader->empty_row.text.at;
        return read_cell(reader, &reader->empty_row, (struct span){start, start});
    }
    if (reader->blank_line > 0 && !is_case(reader->reading->source)) {
        warn(reader->reading->warnings,
             "Line %zu is blank and was skipped. The rows around it were read as one grid.",
             reader->blank_line);
    }
    reader->blank_line = 0;
    return true;
}

static bool read_line(struct reader *reader, const struct line *line) {
    struct reading *reading = reader->reading;
    struct span text = line->kind == LINE_BLANK
                           ? line->text
                           : line_without_comment(line->text, &reading->division);
    if (line->kind == LINE_CONTENT || (line->kind == LINE_HASH && text.end == line->text.end)) {
        return close_gap(reader) && read_row(reader, line, text);
    }
    end_block(reader);
    bool is_empty_row = line->kind == LINE_SEPARATORS ||
                        (line->kind == LINE_BLANK && reading->division.separator == '\t' &&
                         memchr(text.at, '\t', span_size(text)));
    if (is_empty_row && reader->empty_row.number == 0) {
        reader->empty_row = *line;
    } else if (line->kind == LINE_BLANK && reader->blank_line == 0) {
        reader->blank_line = line->number;
    }
    return line->kind != LINE_HASH || check_comment(line->text, reading->problem);
}

/* Moves the scan from the end of one cell to the start of the next. Returns false if a row ends
 * there and has the wrong size. */
static bool step_to_next_cell(struct scan *scan) {
    struct span rest = scan->rest;
    bool separated = rest.at < rest.end && *rest.at == scan->syntax.separator;
    for (rest.at += separated; rest.at < rest.end && syntax_is_blank(&scan->syntax, *rest.at);) {
        rest.at++;
    }
    if (rest.at < rest.end && !is_line_end(*rest.at)) {
        scan->rest = rest;
        return true;
    }
    if (scan->cols == NOWHERE ? scan->row_size > MINHP_MAX_SIDE : scan->row_size != scan->cols) {
        return false;
    }
    struct span row_break = {scan->rest.at, skip_line_end(rest)};
    scan->row_break = separated ? scan->row_break : row_break_of(row_break);
    scan->cols = scan->row_size;
    scan->rest.at = row_break.end;
    scan->row++;
    scan->row_size = 0;
    return true;
}

/* Reads rows of plain numbers with the scanners. It gives back any row that they do not finish. */
static void read_plain_rows(struct reader *reader) {
    struct reading *reading = reader->reading;
    struct scan *scan = &reader->fast.scan;
    size_t count = cell_count(reading);
    scan->rest = reader->lines.rest;
    scan->cols = reading->cols > 0 ? reading->cols : NOWHERE;
    scan->row = scan->row_size = 0;
    while (scan->row <= MINHP_MAX_SIDE && fast_path_read(&reader->fast, reading->cells) > 0 &&
           step_to_next_cell(scan)) {
    }
    const char *at = scan->rest.at;
    while (scan->row_size > 0 && at > reader->lines.rest.at && !is_line_end(at[-1])) {
        at--;
    }
    reader->lines.rest.at = at;
    reader->lines.passed += scan->row;
    if (scan->row > 0) {
        end_row(reading, scan->cols);
        reading->rows += scan->row - 1;
    }
    reading->cells->size = (count + scan->row * reading->cols) * sizeof(int32_t);
}

static bool may_be_plain(const struct reader *reader) {
    struct span rest = reader->lines.rest;
    return reader->reading->first == 0 && reader->blank_line == 0 &&
           reader->empty_row.number == 0 && rest.at < rest.end &&
           (is_digit(*rest.at) || *rest.at == '-' || *rest.at == ' ');
}

static bool check_limits(const struct reading *reading) {
    if (reading->cells->failed) {
        return fail_no_memory(reading->problem);
    }
    return reading->rows <= MINHP_MAX_SIDE || is_case(reading->source) ||
           fail_side(reading->problem, "rows");
}

bool rows_read(struct reading *reading) {
    const struct text_source *source = reading->source;
    char separator = reading->division.separator;
    struct syntax syntax = {separator, {'\n', '\r'}, {' ', ['\t'] = separator == '\t' ? 0 : '\t'}};
    struct reader reader = {.reading = reading,
                            .lines = reading->start,
                            .fast = fast_path_start(source->kernel, source->body->text, &syntax)};
    reading->cols = reading->division.width - reading->first;
    for (;;) {
        if (may_be_plain(&reader)) {
            read_plain_rows(&reader);
        }
        struct line line;
        if (!check_limits(reading) || !line_next(&reader.lines, &line)) {
            end_block(&reader);
            return check_limits(reading);
        }
        if (!read_line(&reader, &line)) {
            return false;
        }
    }
}
