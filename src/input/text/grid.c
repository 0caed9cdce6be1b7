#include "input/text/grid.h"

#include "base/utf8.h"
#include "input/grid_fault.h"
#include "input/text/cell.h"
#include "input/text/header.h"
#include "input/text/layout.h"

#include <stdio.h>

struct reader {
    struct buffer *cells;
    struct warnings *warnings;
    struct problem *problem;
    char separator;
    size_t judged_line; /* where the separator was taken from */
    struct line header; /* the last one skipped; all zero if none */
    size_t blank_line;  /* the first since the last row, or 0 */
    size_t empty_row;   /* the first line of bare separators since then, or 0 */
    size_t rows;        /* read so far */
    size_t cols;        /* of row 0 */
    struct text_layout layout;
};

static const int32_t *cells_of(const struct reader *reader) {
    return (const int32_t *)(const void *)reader->cells->data;
}

static void choose_separator(struct reader *reader, struct span text) {
    struct line judged = {.text = span_of("")};
    char declared = '\0';
    for (struct line line = {0}; line_next(&text, &line);) {
        const char *at = line.text.at;
        while (at < line.text.end && !is_digit(*at)) {
            at++;
        }
        judged = line.kind == LINE_CONTENT && at < line.text.end ? line : judged;
        declared = (char)(line.declares ? line.declares : declared);
    }
    reader->separator = line_separator(judged.text);
    reader->judged_line = judged.number;
    reader->layout.other_separator = declared && declared != reader->separator;
}

static const char *separator_name(char separator) {
    return separator == '\t'  ? "tabs"
           : separator == ';' ? "semicolons"
           : separator == ',' ? "commas"
                              : "spaces";
}

static bool fail_empty_cell(const struct reader *reader, struct place place) {
    return fail_at(reader->problem, PROBLEM_INVALID_CELL, place, "is empty. %s",
                   place.row == 0 && place.col == 0
                       ? "Write 0 for a room that does nothing, and leave out labels and margins "
                         "(index=False, header=False in pandas)."
                       : "Write 0 for a room that does nothing.");
}

static bool fail_cell(const struct reader *reader, struct span cell, struct place place,
                      const char *fault) {
    struct excerpt shown = excerpt_of(cell);
    char hint[128] = "";
    if (strstr(shown.text, UTF8_REPLACEMENT)) {
        snprintf(hint, sizeof hint, " It has an invisible character, or needs saving as UTF-8.");
    } else if (reader->layout.one_line) {
        snprintf(
            hint, sizeof hint,
            " The text has no line end: curl -d @FILE strips them, and --data-binary does not.");
    } else if (!text_cell_is_numeric(cell) || (reader->separator == ' ' && span_find(cell, ","))) {
        snprintf(hint, sizeof hint,
                 " Going by line %zu, the last with a digit, cells are separated by %s.",
                 reader->judged_line, separator_name(reader->separator));
    }
    return fail_at(reader->problem, PROBLEM_INVALID_CELL, place, "is `%s`, %s%s", shown.text, fault,
                   hint);
}

static bool read_cell(struct reader *reader, struct span cell, struct place place) {
    if (span_size(cell) == 0) {
        return fail_empty_cell(reader, place);
    }
    int32_t value = 0;
    const char *fault = text_cell_read(cell, &value);
    if (fault) {
        return fail_cell(reader, cell, place, fault);
    }
    return buffer_append(reader->cells, &value, sizeof value) || fail_no_memory(reader->problem);
}

static bool end_row(struct reader *reader, const struct line *line, size_t size, bool trailing) {
    reader->cols = reader->rows == 0 ? size : reader->cols;
    if (size != reader->cols) {
        const char *hint = "";
        if (trailing && size + 1 == reader->cols) {
            hint = " Its last cell is empty: write 0 for a room that does nothing.";
        } else if (reader->rows == 1 && reader->layout.trailing_rows == 1 &&
                   size == reader->cols + 1) {
            hint = " The last cell of row 0 is empty: write 0 for a room that does nothing.";
        } else if (reader->rows == 1 && reader->cols <= 2) {
            hint = " If row 0 gives the grid's size, remove it.";
        }
        return fail_ragged(reader->problem, (struct place){reader->rows, NOWHERE, line->number},
                           size, reader->cols, hint);
    }
    layout_note_row(&reader->layout, line->text, trailing);
    return ++reader->rows <= MINHP_MAX_SIDE || fail_side(reader->problem, "rows");
}

static bool read_row(struct reader *reader, const struct line *line) {
    struct splitter splitter = {.rest = line->text, .separator = reader->separator};
    size_t size = 0;
    for (struct span cell; cell_next(&splitter, &cell); size++) {
        if (size == MINHP_MAX_SIDE) {
            return fail_side(reader->problem, "columns");
        }
        bool surplus = reader->rows > 0 && size >= reader->cols;
        if (!surplus &&
            !read_cell(reader, cell, (struct place){reader->rows, size, line->number})) {
            return false;
        }
    }
    return end_row(reader, line, size, splitter.trailing);
}

static bool check_header(const struct reader *reader, const struct line *first_row) {
    const struct line *header = &reader->header;
    const char *sign = header->number > 0 && header->number + 1 == first_row->number
                           ? header_row_labels(header->text, first_row->text, reader->separator)
                           : NULL;
    return !sign ||
           fail_at(reader->problem, PROBLEM_INVALID_CELL, (struct place){0, 0, first_row->number},
                   "looks like a row label, because the header above it, `%s`, %s. Leave out the "
                   "labels (index=False in pandas, row.names=FALSE in R), or start a title with #.",
                   excerpt_of(header->text).text, sign);
}

/* Lines without cells are harmless after the grid, so they count only once another row follows. */
static bool close_gap(struct reader *reader) {
    if (reader->empty_row > 0) {
        return fail_empty_cell(reader, (struct place){reader->rows, 0, reader->empty_row});
    }
    if (reader->blank_line > 0) {
        warn(reader->warnings, "skipped_line",
             "Line %zu is blank and was skipped. The rows around it were read as one grid.",
             reader->blank_line);
    }
    reader->blank_line = 0;
    return true;
}

static bool read_line(struct reader *reader, const struct line *line) {
    if (line->kind == LINE_CONTENT && reader->rows > 0) {
        return close_gap(reader) && read_row(reader, line);
    }
    if (line->kind == LINE_CONTENT && is_header(line->text, reader->separator)) {
        warn(reader->warnings, "skipped_line", "Line %zu, `%s`, was skipped as a title or header.",
             line->number, excerpt_of(line->text).text);
        reader->header = *line;
    } else if (line->kind == LINE_CONTENT) {
        return check_header(reader, line) && read_row(reader, line);
    } else if (line->kind != LINE_IGNORED && reader->rows > 0) {
        bool blank = line->kind == LINE_BLANK ||
                     (reader->separator != '\t' && span_size(span_trim(line->text)) == 0);
        size_t *first = blank ? &reader->blank_line : &reader->empty_row;
        *first = *first ? *first : line->number;
    }
    return true;
}

static bool has_several_cells(struct span line, char separator) {
    struct splitter splitter = {.rest = line, .separator = separator};
    struct span cell;
    return cell_next(&splitter, &cell) && !splitter.done;
}

bool text_grid_read(const struct body *body, struct buffer *cells, struct question *question,
                    struct problem *problem) {
    const char *foreign = body_foreign_kind(body);
    if (foreign) {
        return fail(problem, PROBLEM_NOT_A_GRID, "The input is no grid: %s.", foreign);
    }
    struct reader reader = {.cells = cells, .warnings = &question->warnings, .problem = problem};
    struct span text = body->text;
    choose_separator(&reader, text);
    reader.layout.one_line = !span_find(text, "\n") && !span_find(text, "\r");
    reader.layout.form = body->label == LABEL_FORM;
    if (reader.layout.one_line && reader.layout.form && has_several_cells(text, reader.separator)) {
        return fail(problem, PROBLEM_NOT_A_GRID,
                    "The body is one line, sent as a form. curl -d @FILE strips line ends: use "
                    "--data-binary @FILE. If it is one row, end the line.");
    }
    for (struct line line = {0}; line_next(&text, &line);) {
        if (!read_line(&reader, &line)) {
            return false;
        }
    }
    if (reader.rows == 0) {
        return fail(problem, PROBLEM_NOT_A_GRID,
                    "The text, `%s`, has no row of numbers. Write one row a line, such as -2,-3,3, "
                    "or use JSON.%s",
                    excerpt_of(span_trim(body->text)).text,
                    body->label == LABEL_FORM ? " curl sends a file with --data-binary @FILE."
                                              : "");
    }
    question->grid = (minhp_grid){cells_of(&reader), reader.rows, reader.cols};
    layout_warn(&reader.layout, &question->grid, &question->warnings);
    return true;
}
