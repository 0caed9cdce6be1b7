#include "input/text/rows.h"

#include "input/cells/fast.h"
#include "input/text/cell.h"

struct reader {
    struct reading *reading;
    struct lines lines;
    struct fast_path fast;
    size_t blank_line;     /* the first since the last row, or 0 */
    struct line empty_row; /* the first of bare separators since then, if its number is not 0 */
};

static bool fail_with(struct reading *reading, struct text_fault fault) {
    reading->fault = fault;
    return false;
}

/* Formatting a warning is slow, so it is skipped once no more would be kept. */
static bool may_warn(const struct reading *reading) {
    return reading->warnings->count < MAX_WARNINGS;
}

/* Beyond ASCII a byte from 0xC3 on counts, as it starts a letter of some script. The exception is
 * 0xE2, which starts the dashes and symbols. */
static bool has_letter(struct span text) {
    for (; text.at < text.end; text.at++) {
        unsigned char byte = (unsigned char)*text.at;
        if (is_letter(*text.at) || (byte >= 0xC3 && byte != 0xE2)) {
            return true;
        }
    }
    return false;
}

static bool is_title(const struct line *line, char separator) {
    struct splitter splitter = {.rest = line->text, .separator = separator};
    for (struct span cell; line->has_digit && cell_next(&splitter, &cell);) {
        if (text_cell_is_numeric(cell)) {
            return false;
        }
    }
    return has_letter(line->text);
}

static void skip_title(struct reading *reading, const struct line *line) {
    reading->header = *line;
    if (may_warn(reading)) {
        warn(reading->warnings, "skipped_line", "Line %zu, `%s`, was skipped as a title or header.",
             line->number, excerpt_of(line->text).text);
    }
}

/* A wall typed as #, or a spreadsheet's #NULL, in the first column makes a row look like a
 * comment. */
static bool comment_may_be_row(const struct reading *reading, const struct line *line) {
    if (reading->cols < 2 || (!line->has_digit && has_letter(line->comment))) {
        return false;
    }
    const char *remark = reading->separator == ' ' ? NULL : span_find(line->comment, " # ");
    struct splitter splitter = {.rest = {line->comment.at, remark ? remark : line->comment.end},
                                .separator = reading->separator};
    size_t size = 0;
    size_t numbers = 0;
    size_t walls = 0;
    for (struct span cell; cell_next(&splitter, &cell); size++) {
        bool marked = span_starts(cell, "#");
        if (!marked && !text_cell_is_numeric(cell)) {
            return false;
        }
        numbers += !marked;
        walls += marked && span_size(cell) == 1;
    }
    return size == reading->cols && (numbers > 0 || walls == size);
}

static void check_comment(const struct reading *reading, const struct line *line) {
    if (may_warn(reading) && comment_may_be_row(reading, line)) {
        warn(reading->warnings, "skipped_line",
             "Line %zu, `%s`, was skipped as a comment. If it is a row, write a number for each #.",
             line->number, excerpt_of(line->comment).text);
    }
}

/* Between spaces, a wall typed as # makes the rest of its row look like a comment. */
static void check_end_of_row(const struct reading *reading, const struct line *line) {
    if (span_size(line->comment) == 0 || reading->separator != ' ' || !may_warn(reading)) {
        return;
    }
    struct splitter splitter = {.rest = line->comment, .separator = ' '};
    for (struct span cell; cell_next(&splitter, &cell);) {
        if (!span_is_any_case(cell, "#") && !text_cell_is_numeric(cell)) {
            return;
        }
    }
    warn(reading->warnings, "skipped_line",
         "The end of line %zu, `%s`, was skipped as a comment. If it is cells, write a number for "
         "each #.",
         line->number, excerpt_of(line->comment).text);
}

void rows_check_comments_above(const struct reading *reading) {
    struct lines above = {{reading->body->text.at, reading->grid_start.rest.at}, 0};
    if (!span_find(above.rest, "#")) {
        return;
    }
    for (struct line line; may_warn(reading) && line_next(&above, &line);) {
        if (line.kind == LINE_COMMENT) {
            check_comment(reading, &line);
        }
    }
}

static bool read_cell(struct reading *reading, const struct line *line, struct span cell,
                      size_t col) {
    int32_t value = 0;
    const char *why = text_cell_read(cell, &value);
    if (why) {
        return fail_with(reading, (struct text_fault){.kind = TEXT_BAD_CELL,
                                                      .place = {reading->rows, col, line->number},
                                                      .line = line->text,
                                                      .cell = cell,
                                                      .why = why});
    }
    buffer_append(reading->cells, &value, sizeof value);
    return true;
}

/* The slow way, which takes any spelling and finds every fault. */
static bool read_row(struct reading *reading, const struct line *line) {
    struct splitter splitter = {.rest = line->text, .separator = reading->separator};
    size_t size = 0;
    size_t col = 0;
    for (struct span cell; cell_next(&splitter, &cell);) {
        if (lies_in_margin(reading->margins, col++)) {
            continue;
        }
        if (size == reading->widest) {
            return fail_with(reading, (struct text_fault){.kind = TEXT_TOO_MANY_COLUMNS});
        }
        bool surplus = reading->rows > 0 && size >= reading->cols;
        if (!surplus && !read_cell(reading, line, cell, size)) {
            return false;
        }
        size++;
    }
    if (size == 0) { /* all of it lies in the margin, so its first room is empty */
        return read_cell(reading, line, (struct span){line->text.end, line->text.end}, 0);
    }
    reading->cols = reading->rows == 0 ? size : reading->cols;
    if (size != reading->cols) {
        return fail_with(reading,
                         (struct text_fault){.kind = TEXT_RAGGED,
                                             .place = {reading->rows, NOWHERE, line->number},
                                             .line = line->text,
                                             .size = size,
                                             .trailing = splitter.trailing});
    }
    check_end_of_row(reading, line);
    reading->trailing_rows += splitter.trailing && reading->margins.end == 0;
    reading->rows++;
    return true;
}

/* Reports the lines without cells since the last row. They are harmless after the grid, so this
 * waits until another row follows. */
static bool close_gap(struct reader *reader) {
    struct reading *reading = reader->reading;
    if (reader->empty_row.number > 0) {
        const char *start = reader->empty_row.text.at;
        return read_cell(reading, &reader->empty_row, (struct span){start, start}, 0);
    }
    if (reader->blank_line > 0 && may_warn(reading)) {
        warn(reading->warnings, "skipped_line",
             "Line %zu is blank and was skipped. The rows around it were read as one grid.",
             reader->blank_line);
    }
    reader->blank_line = 0;
    return true;
}

static void note_gap(struct reader *reader, const struct line *line) {
    bool blank = line->kind == LINE_BLANK ||
                 (reader->reading->separator != '\t' && span_size(span_trim(line->text)) == 0);
    if (blank && reader->blank_line == 0) {
        reader->blank_line = line->number;
    } else if (!blank && reader->empty_row.number == 0) {
        reader->empty_row = *line;
    }
}

static bool awaits_header(const struct reading *reading) {
    return reading->body->label == LABEL_CSV_WITH_HEADER && reading->header.number == 0;
}

/* Skips a line above the grid if it is a title or a header, along with any lines that its last
 * quoted cell goes on into. */
static bool skip_if_title(struct reader *reader, const struct line *line) {
    struct reading *reading = reader->reading;
    struct lines after = reader->lines;
    struct line joined = *line;
    line_join_quoted(&after, &joined);
    if (!awaits_header(reading) && !is_title(&joined, reading->separator)) {
        return false;
    }
    reader->lines = after;
    skip_title(reading, &joined);
    reading->header.number = after.passed;
    return true;
}

static bool read_line(struct reader *reader, const struct line *line) {
    struct reading *reading = reader->reading;
    if (line->kind == LINE_CONTENT || (awaits_header(reading) && line->kind != LINE_MARKUP)) {
        if (reading->rows > 0 || !skip_if_title(reader, line)) {
            return close_gap(reader) && read_row(reading, line);
        }
    } else if (line->kind == LINE_MARKUP) {
        reading->declared = (char)(line->declares ? line->declares : reading->declared);
    } else if (reading->rows > 0 && line->kind == LINE_COMMENT) {
        check_comment(reading, line);
    } else if (reading->rows > 0) {
        note_gap(reader, line);
    }
    return true;
}

/* Moves the scan from behind a cell to where the next is due. False if that ends a row which is not
 * as wide as it should be. */
static bool step_to_next_cell(struct reading *reading, struct scan *scan) {
    struct span rest = scan->rest;
    bool separated = rest.at < rest.end && *rest.at == reading->separator;
    for (rest.at += separated; rest.at < rest.end && syntax_is_blank(&scan->syntax, *rest.at);) {
        rest.at++;
    }
    if (rest.at < rest.end && !is_line_end(*rest.at)) {
        scan->rest = rest;
        return true;
    }
    if (scan->row == 0 ? scan->row_size > reading->widest : scan->row_size != scan->cols) {
        return false;
    }
    struct span row_break = {scan->rest.at, skip_line_end(rest)};
    scan->row_break = separated ? scan->row_break : row_break_of(row_break);
    reading->trailing_rows += separated && reading->separator != ' ';
    reading->cols = scan->cols = scan->row_size;
    scan->rest.at = row_break.end;
    scan->row++;
    scan->row_size = 0;
    return true;
}

/* The fast way, through rows that hold nothing but plain numbers. A row that turns out to hold
 * anything else is given back whole. */
static void read_plain_rows(struct reader *reader) {
    struct reading *reading = reader->reading;
    struct scan *scan = &reader->fast.scan;
    scan->rest = reader->lines.rest;
    scan->cols = reading->rows > 0 ? reading->cols : NOWHERE;
    scan->row = reading->rows;
    scan->row_size = 0;
    while (scan->row <= MINHP_MAX_SIDE && fast_path_read(&reader->fast, reading->cells) > 0 &&
           step_to_next_cell(reading, scan)) {
    }
    const char *at = scan->rest.at;
    while (scan->row_size > 0 && at > reader->lines.rest.at && !is_line_end(at[-1])) {
        at--;
    }
    reader->lines.rest.at = at;
    reader->lines.passed += scan->row - reading->rows;
    reading->rows = scan->row;
    reading->cells->size = reading->rows * reading->cols * sizeof(int32_t);
}

static bool may_be_plain(const struct reader *reader) {
    struct span rest = reader->lines.rest;
    return reader->blank_line == 0 && reader->empty_row.number == 0 &&
           !awaits_header(reader->reading) && rest.at < rest.end &&
           (is_digit(*rest.at) || *rest.at == '-' || *rest.at == ' ');
}

static struct syntax syntax_for(char separator) {
    return (struct syntax){separator, {'\n', '\r'}, {' ', ['\t'] = separator == '\t' ? 0 : '\t'}};
}

static bool check_limits(struct reading *reading) {
    if (reading->cells->failed) {
        return fail_with(reading, (struct text_fault){.kind = TEXT_NO_MEMORY});
    }
    return reading->rows <= MINHP_MAX_SIDE ||
           fail_with(reading, (struct text_fault){.kind = TEXT_TOO_MANY_ROWS});
}

void rows_read(struct reading *reading, struct lines from) {
    struct syntax syntax = syntax_for(reading->separator);
    struct reader reader = {.reading = reading,
                            .lines = from,
                            .fast = fast_path_start(reading->kernel, reading->body->text, &syntax)};
    reading->cells->size = reading->rows = reading->cols = reading->trailing_rows = 0;
    reading->fault.kind = TEXT_GOOD;
    reading->warnings->count = reading->warnings_above;
    for (;;) {
        if (reading->rows == 0) {
            reading->grid_start = reader.lines;
            reading->warnings_above = reading->warnings->count;
        }
        if (may_be_plain(&reader)) {
            read_plain_rows(&reader);
        }
        struct line line;
        if (!line_next(&reader.lines, &line)) {
            break;
        }
        if (!check_limits(reading) || !read_line(&reader, &line)) {
            return;
        }
    }
    if (check_limits(reading) && reading->rows == 0) {
        reading->fault = (struct text_fault){.kind = TEXT_NO_ROWS};
    }
}
