#include "input/text/grid.h"

#include "input/text/cell.h"
#include "input/text/contest.h"
#include "input/text/diagnoses.h"
#include "input/text/signs.h"

#include <assert.h>

static bool has_several_cells(struct span line, char separator) {
    struct splitter splitter = {.rest = line, .separator = separator};
    struct span cell;
    return cell_next(&splitter, &cell) && !splitter.done;
}

/* The first of the next few lines that starts like a number says how the rows are separated. */
static char separator_of_first_row(const struct reading *reading) {
    enum { MOST_TITLES = 8 };
    struct lines lines = reading->grid_start;
    struct line line;
    for (int k = 0; k < MOST_TITLES && line_next_content(&lines, &line); k++) {
        char separator = line_separator(line.text);
        struct splitter splitter = {.rest = line.text, .separator = separator};
        struct span cell;
        if (cell_next(&splitter, &cell) && text_cell_is_numeric(cell)) {
            return separator;
        }
    }
    return reading->separator;
}

/* The separator comes from the last row, since titles can hold anything. If not even the first row
 * can be read that way, the last row may be the faulty one, so the first row's separator is
 * tried. */
static void read_as_first_row_suggests(struct reading *reading) {
    struct reading other = *reading;
    other.separator = separator_of_first_row(reading);
    if (other.separator == reading->separator) {
        return;
    }
    other.last_row_differs = true;
    other.margins = (struct margins){0}; /* they were counted in the other separator's cells */
    rows_read(&other, reading->grid_start);
    if (other.rows > 0 || other.fault.kind == TEXT_NO_MEMORY) {
        *reading = other;
    }
}

static bool failed_within(const struct reading *reading, size_t rows) {
    return (reading->fault.kind == TEXT_BAD_CELL || reading->fault.kind == TEXT_RAGGED) &&
           reading->rows < rows;
}

/* A sheet's export takes in every column that was ever used, so it may have empty ones at its
 * edges. If there are any, this reads the text again without them. */
static void read_within_margins(struct reading *reading) {
    struct margins margins = {SIZE_MAX, 0};
    size_t widest = 0;
    struct lines lines = reading->grid_start;
    for (struct line line; line_next_content(&lines, &line);) {
        struct splitter splitter = {.rest = line.text, .separator = reading->separator};
        size_t col = 0;
        for (struct span cell; cell_next(&splitter, &cell); col++) {
            if (span_size(cell) > 0) {
                margins = (struct margins){at_most(margins.first, col),
                                           col < margins.end ? margins.end : col + 1};
            }
        }
        widest = col > widest ? col : widest;
    }
    if (margins.end > 0 && (margins.first > 0 || widest > margins.end)) {
        reading->margins = margins;
        rows_read(reading, reading->grid_start);
    }
}

static bool may_have_margins(const struct reading *reading) {
    const struct text_fault *fault = &reading->fault;
    return (fault->kind == TEXT_BAD_CELL && span_size(fault->cell) == 0) ||
           (fault->kind == TEXT_RAGGED && fault->trailing && fault->size > reading->cols);
}

static void read_as_best_it_can(struct reading *reading) {
    rows_read(reading, (struct lines){reading->body->text, 0});
    if (may_have_margins(reading)) {
        read_within_margins(reading);
    }
    if (failed_within(reading, 2)) {
        contest_read(reading);
    }
    bool explained = has_several_cases(reading) || has_removable_size(reading) ||
                     reading->size_line == SIZE_SKIPPED;
    if (failed_within(reading, 1) && !explained) {
        read_as_first_row_suggests(reading);
    }
}

bool text_grid_read(const struct body *body, const struct kernel *kernel, const struct rules *rules,
                    struct buffer *cells, struct question *question, struct problem *problem) {
    struct reading reading = {.body = body,
                              .kernel = kernel,
                              .cells = cells,
                              .warnings = &question->warnings,
                              .rules = rules,
                              .separator = line_separator(last_line_with_digit(body->text)),
                              .widest = MINHP_MAX_SIDE};
    if (is_form(&reading) && has_no_line_end(body->text) &&
        has_several_cells(body->text, reading.separator)) {
        fail(problem, PROBLEM_NOT_A_GRID,
             "The text is one line, and came as a form, so it has probably lost its line ends. If "
             "it is one row, end the line.");
        return with_hint(problem, HINT_CHANGED_ON_THE_WAY);
    }
    read_as_best_it_can(&reading);
    assert(reading.fault.kind != TEXT_GOOD || (reading.rows > 0 && reading.cols > 0));
    question->grid = (minhp_grid){cells_of(&reading), reading.rows, reading.cols};
    return diagnose(&reading, problem);
}
