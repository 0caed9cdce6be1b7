#include "input/text/grid.h"

#include "input/text/cell.h"
#include "input/text/contest.h"
#include "input/text/diagnoses.h"
#include "input/text/signs.h"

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
    rows_read(&other, reading->grid_start);
    if (other.rows > 0 || other.fault.kind == TEXT_NO_MEMORY) {
        *reading = other;
    }
}

static bool failed_within(const struct reading *reading, size_t rows) {
    return (reading->fault.kind == TEXT_BAD_CELL || reading->fault.kind == TEXT_RAGGED) &&
           reading->rows < rows;
}

static void read_as_best_it_can(struct reading *reading) {
    rows_read(reading, (struct lines){reading->body->text, 0});
    if (failed_within(reading, 2)) {
        contest_read(reading);
    }
    bool explained = has_several_cases(reading) || has_removable_size(reading) ||
                     reading->size_line == SIZE_SKIPPED;
    if (failed_within(reading, 1) && !explained) {
        read_as_first_row_suggests(reading);
    }
}

bool text_grid_read(const struct body *body, const struct kernel *kernel, bool holds_tiles,
                    struct buffer *cells, struct question *question, struct problem *problem) {
    struct reading reading = {.body = body,
                              .kernel = kernel,
                              .cells = cells,
                              .warnings = &question->warnings,
                              .holds_tiles = holds_tiles,
                              .separator = line_separator(last_line_with_digit(body->text)),
                              .widest = MINHP_MAX_SIDE};
    if (is_form(&reading) && has_no_line_end(body->text) &&
        has_several_cells(body->text, reading.separator)) {
        return fail(problem, PROBLEM_NOT_A_GRID,
                    "The body is one line, sent as a form. curl -d @FILE strips line ends: use "
                    "--data-binary @FILE. If it is one row, end the line.");
    }
    read_as_best_it_can(&reading);
    question->grid = (minhp_grid){cells_of(&reading), reading.rows, reading.cols};
    return diagnose(&reading, problem);
}
