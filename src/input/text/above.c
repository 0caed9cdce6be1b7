/* Finds where the grid starts. Above it there may be lines that the caller leaves out, titles,
 * comments and a header. */
#include "input/text/line.h"
#include "input/text/reading.h"
#include "input/text/rise.h"

/* Octave writes `# type: matrix` above a matrix. For its other types, such as a sparse matrix, the
 * lines look like rows but are not. */
bool check_comment(struct span comment, struct problem *problem) {
    if (!span_starts(comment, "# type:")) {
        return true;
    }
    struct span type = span_trim((struct span){comment.at + strlen("# type:"), comment.end});
    return span_is(type, "matrix") || span_is(type, "scalar") ||
           fail(problem, PROBLEM_NOT_A_GRID,
                "The text is marked `%s`, so its numbers are not the rows of a grid. Export the "
                "whole grid as CSV.",
                excerpt_of(comment).text);
}

static void pass_line(struct reading *reading, struct lines after, const struct line *line) {
    reading->start = after;
    if (line->kind != LINE_DECLARATION) {
        reading->lines_above++;
        reading->header = line->kind == LINE_CONTENT ? line->text : (struct span){0};
    }
}

static void pass_left_out_lines(struct reading *reading) {
    struct lines lines = reading->start;
    struct line line;
    while (reading->lines_above < reading->source->skip_rows.count && line_next(&lines, &line)) {
        if (line.declares) {
            reading->division.separator = line.declares;
        }
        pass_line(reading, lines, &line);
    }
}

/* Beyond ASCII this is only a rough test. A UTF-8 byte from 0xC3 on counts as a letter, since most
 * such characters are letters. The exception is 0xE2, which starts dashes and symbols. */
static bool has_letter(struct span text) {
    for (; text.at < text.end; text.at++) {
        unsigned char byte = (unsigned char)*text.at;
        if (byte >= 'A' && (is_letter(*text.at) || (byte >= 0xC3 && byte != 0xE2))) {
            return true;
        }
    }
    return false;
}

/* Sets the separator, and returns the line that it came from.
 *
 * Titles cannot be told from rows without the separator, and the separator comes from the first
 * row. To break that circle, this looks for a line that is clearly a row, such as one without
 * letters. If there is none, it takes the first line with the most numbers, or else returns an
 * empty span. */
static struct span find_sample_row(struct reading *reading) {
    struct division division = reading->division;
    char declared = division.separator;
    struct span sample = span_of("");
    struct lines lines = reading->start;
    size_t most_numbers = 0;
    bool is_clearly_a_row = false;
    for (struct line line; !is_clearly_a_row && line_next(&lines, &line);) {
        declared = (char)(line.declares ? line.declares : declared);
        if (line.kind != LINE_CONTENT ||
            (!line.may_have_digit && !reading->source->skip_rows.given && has_letter(line.text))) {
            continue;
        }
        division.separator = (char)(declared ? declared : line_separator(line.text));
        struct span text = line_without_comment(line.text, &division);
        is_clearly_a_row = reading->source->skip_rows.given || !has_letter(text);
        struct shape shape =
            is_clearly_a_row ? (struct shape){0}
                             : shape_of(text, &(struct division){.separator = division.separator});
        bool mostly_numbers = shape.numbers > shape.words;
        is_clearly_a_row |= mostly_numbers && (shape.words == 0 || division.separator != ' ');
        if (is_clearly_a_row || shape.numbers > most_numbers) {
            most_numbers = shape.numbers;
            sample = text;
            reading->division.separator = division.separator;
        }
    }
    return sample;
}

/* Whether it is a capitalised word such as `Level`. The words that programs write for a missing
 * value do not count. */
static bool is_name(struct span word) {
    static const char *const missing[] = {"None", "Null", "Nan", "Inf", "Infinity"};
    bool fits = span_size(word) > 2 && isupper((unsigned char)*word.at);
    for (const char *at = word.at + 1; fits && at < word.end; at++) {
        fits = islower((unsigned char)*at);
    }
    for (size_t k = 0; fits && k < COUNT_OF(missing); k++) {
        fits = !span_is(word, missing[k]);
    }
    return fits;
}

/* If spaces separate the cells, `Level 1` is a title although it has a number. But a line as wide
 * as the grid could be a row that starts with a label or a missing value. Such a line is a title
 * only if it starts with a name. */
static bool is_numbered_title(struct span text, struct shape shape,
                              const struct division *division) {
    struct span word = cell_at_index(text, ' ', 0);
    if (division->separator != ' ' || shape.numbers != 1 || text_cell_is_numeric(word) ||
        (shape.end == division->width && (division->skipped > 0 || !is_name(word)))) {
        return false;
    }
    struct splitter splitter = {text, ' '};
    struct span cell = word;
    while (cell_next(&splitter, &cell) && !text_cell_is_numeric(cell)) {
    }
    return count_digits(cell) == span_size(cell);
}

/* Whether every cell starts like a number. Such a line is a row with units or typos, as in
 * `-2hp,-3hp`, and no title. */
static bool starts_as_numbers(struct span text, const struct division *division) {
    struct splitter splitter = {text, division->separator};
    size_t index = 0;
    for (struct span cell; cell_next(&splitter, &cell); index++) {
        if (index >= division->skipped && span_size(cell) > 0 &&
            !text_cell_starts_as_number(cell)) {
            return false;
        }
    }
    return true;
}

/* `row` is the shape of the sample row. It is all zero if the sample is the text's first line,
 * since no title then has to be compared with it. */
static bool is_title(const struct line *line, const struct division *division, struct shape row) {
    struct span text = line_without_comment(line->text, division);
    if (!line->may_have_digit || !has_letter(text)) {
        return has_letter(text);
    }
    struct shape shape = shape_of(text, division);
    /* A row may end in blank cells. But it needs two filled ones, since a spreadsheet also pads a
     * title such as `2nd floor` to the grid's width. */
    bool has_blank_end =
        shape.end < row.end && row.end <= shape.cells && shape.end > shape.first + 1;
    if (shape.end > 0 && shape.first == row.first && (shape.end == row.end || has_blank_end) &&
        starts_as_numbers(text, division)) {
        return false;
    }
    return shape.numbers == 0 || is_numbered_title(text, shape, division);
}

static bool is_row_with_hash(const struct line *line, const struct division *division) {
    return line->kind == LINE_HASH &&
           line_without_comment(line->text, division).end == line->text.end;
}

/* Skips titles and comments, and sets *row to the first row. Returns false if there is none, or for
 * a problem. */
static bool pass_titles(struct reading *reading, struct span sample, struct line *row) {
    struct division division = reading->division;
    struct shape sample_shape =
        sample.at == reading->start.rest.at ? (struct shape){0} : shape_of(sample, &division);
    division.width = sample_shape.end;
    for (struct lines lines = reading->start; line_next(&lines, row);) {
        if (row->kind == LINE_HASH && !check_comment(row->text, reading->problem)) {
            return false;
        }
        if (is_row_with_hash(row, &division) ||
            (row->kind == LINE_CONTENT &&
             (reading->source->skip_rows.given || !is_title(row, &division, sample_shape)))) {
            reading->division.width = row->kind == LINE_HASH ? division.width : 0;
            return true;
        }
        if (row->kind == LINE_CONTENT && reading->warnings->count < MAX_WARNINGS) {
            warn(reading->warnings, "Line %zu, `%s`, was skipped as a title or header.",
                 row->number, excerpt_of(row->text).text);
        }
        pass_line(reading, lines, row);
    }
    return false;
}

bool fail_without_rows(const struct reading *reading) {
    const struct text_source *source = reading->source;
    reading->warnings->count = 0;
    fail(reading->problem, PROBLEM_NOT_A_GRID,
         "The text, `%s`, has no row of numbers%s. A grid has one row a line, such as -2,-3,3.",
         excerpt_of(span_trim(source->body->text)).text,
         source->skip_rows.count > 0 ? " below the lines that are left out" : "");
    bool is_one_word = source->body->media_type == MEDIA_FORM && !has_line_end(source->body->text);
    return with_hint(reading->problem, is_one_word ? HINT_CHANGED_ON_THE_WAY : HINT_NONE);
}

/* The labels of a table's rows or columns. They are all words, or all numbers. */
struct labels {
    size_t words;
    struct rise numbers;
};

/* Returns whether they are still all words, or still rise. */
static bool add_label(struct labels *labels, struct span cell) {
    int32_t value = 0;
    if (text_cell_read(cell, &value) == NULL) {
        return rise_add(&labels->numbers, value) && labels->words == 0;
    }
    labels->words++;
    return span_size(cell) > 0 && !text_cell_is_numeric(cell) && labels->numbers.count == 0;
}

/* A table's header starts with an empty cell. Its other cells are names, or count up, or are a
 * single 0. */
static bool is_header_of_table(struct span header, size_t width, char separator) {
    struct labels labels = {0};
    struct splitter splitter = {header, separator};
    struct span cell;
    bool fits = width > 1 && cell_next(&splitter, &cell) && span_size(cell) == 0;
    for (size_t col = 1; fits && col < width; col++) {
        fits = cell_next(&splitter, &cell) && add_label(&labels, cell);
    }
    return fits && (labels.words > 0 || rise_counts_up(&labels.numbers) ||
                    (labels.numbers.count == 1 && labels.numbers.last == 0));
}

/* Whether the header and the rows are a table as pandas and R write it by default. */
static bool is_labelled_table(struct span header, struct lines rows, char separator) {
    struct division division = {.separator = separator};
    struct line line;
    if (!header.at || span_size(cell_at_index(header, separator, 0)) > 0 ||
        !line_next(&(struct lines){rows.rest, 0}, &line) ||
        (line.kind != LINE_CONTENT && line.kind != LINE_HASH)) {
        return false;
    }
    size_t width = shape_of(header, &division).end;
    division = (struct division){separator, 1, width};
    struct shape row = shape_of(line_without_comment(line.text, &division), &division);
    bool fits =
        row.end <= width && width <= row.cells && is_header_of_table(header, width, separator);
    for (struct labels labels = {0}; fits && line_next_content(&rows, &line);) {
        fits = add_label(&labels, cell_at_index(line.text, separator, 0));
    }
    return fits;
}

/* Skips the labels of a table from pandas or R. A header of words has been skipped as a title
 * already. A header of numbers has not, so `row` may be that header. */
static void pass_labels(struct reading *reading, const struct line *row) {
    const struct text_source *source = reading->source;
    char separator = reading->division.separator;
    if (source->skip_cols.given && source->skip_cols.count == 0) {
        return;
    }
    struct lines below = {{skip_line_end((struct span){row->text.end, reading->start.rest.end}),
                           reading->start.rest.end},
                          row->number};
    if (!source->skip_rows.given && is_labelled_table(row->text, below, separator)) {
        warn(reading->warnings, "Line %zu, `%s`, was skipped as the labels of the columns.",
             row->number, excerpt_of(row->text).text);
        pass_line(reading, below, row);
    } else if (!is_labelled_table(reading->header, reading->start, separator)) {
        return;
    }
    reading->is_labelled = true;
    reading->division.width = shape_of(reading->header, &reading->division).end;
    if (!source->skip_cols.given) {
        reading->division.skipped = 1;
        warn(reading->warnings, "The first column was skipped as the labels of the rows.");
    }
}

/* The left margin ends at the first column in which any row has a value. */
static void narrow_left_margin(struct reading *reading) {
    const struct division *division = &reading->division;
    struct lines lines = reading->start;
    for (struct line line; reading->first > division->skipped && line_next(&lines, &line);) {
        if (line.kind == LINE_CONTENT || is_row_with_hash(&line, division)) {
            struct shape row = shape_of(line_without_comment(line.text, division), division);
            reading->first = row.end > 0 ? at_most(reading->first, row.first) : reading->first;
        }
    }
}

/* Finds the margins: the columns at the left and right edge that are empty. An empty column that
 * the header names is no margin, since its values are missing. A header with only one filled cell
 * is a title, and names no column. */
static void find_margins(struct reading *reading) {
    struct division *division = &reading->division;
    struct line line;
    line_next(&(struct lines){reading->start.rest, 0}, &line);
    struct span text = line_without_comment(line.text, division);
    struct shape row = shape_of(text, division);
    struct shape header = reading->header.at ? shape_of(reading->header, division) : row;
    header = header.numbers + header.words > 1 && division->separator != ' ' ? header : row;
    size_t named_end = at_most(header.end, row.cells);
    reading->first = row.end == 0 ? division->skipped : at_most(row.first, header.first);
    division->width = row.end > named_end ? row.end : named_end;
    division->width = division->width > reading->first ? division->width : reading->first + 1;
    narrow_left_margin(reading);
}

bool above_read(struct reading *reading) {
    reading->division.skipped = reading->source->skip_cols.count;
    pass_left_out_lines(reading);
    struct span sample = find_sample_row(reading);
    struct line row;
    reading->problem->code = PROBLEM_NONE;
    if (!reading->division.separator) {
        reading->division.separator = ' ';
    }
    if (!pass_titles(reading, sample, &row)) {
        return reading->problem->code == PROBLEM_NONE ? fail_without_rows(reading) : false;
    }
    pass_labels(reading, &row);
    if (!reading->source->skip_rows.given && reading->division.skipped == 0) {
        contest_pass_size(reading);
    }
    /* Finding the margins is slow. Most texts start with a room, and so need not do it. */
    if (reading->header.at || reading->division.skipped > 0 || reading->stated.rows > 0 ||
        span_size(cell_at_index(row.text, reading->division.separator, 0)) == 0) {
        find_margins(reading);
    }
    return true;
}
