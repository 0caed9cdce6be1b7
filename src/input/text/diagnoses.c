#include "input/text/diagnoses.h"

#include "base/utf8.h"
#include "input/grid_fault.h"
#include "input/text/signs.h"

#define LEAVE_OUT_LABELS                                                                           \
    "Leave out the labels of rows and columns: to_csv(index=False, header=False) in pandas, "      \
    "write.table(row.names=FALSE, col.names=FALSE) in R."

/* When a diagnosis is tried: after one of these kinds of fault, or on a grid that was read. */
enum {
    GOOD = 1 << TEXT_GOOD,
    NO_ROWS = 1 << TEXT_NO_ROWS,
    BAD_CELL = 1 << TEXT_BAD_CELL,
    RAGGED = 1 << TEXT_RAGGED,
    /* Tile numbers are small and consecutive, so they often look like labels or sizes by chance. */
    UNLESS_TILES = 1 << 15
};

/* A fault gets the first that applies as its advice. A grid gets each as a warning. */
static const struct diagnosis {
    unsigned when;
    text_sign *applies;
    const char *text;
} diagnoses[] = {
    {NO_ROWS | BAD_CELL, is_url_encoded,
     "The body is URL-encoded, as a form's fields are. Send the JSON or CSV itself."},
    {BAD_CELL | RAGGED, is_markdown_table,
     "This is a Markdown table. Keep only its rows of numbers, with commas between the cells."},
    {BAD_CELL, has_guarded_sign,
     "The export has put an apostrophe before a sign, to guard it. Remove the apostrophes."},
    {BAD_CELL | RAGGED, is_printed_by_r,
     "This is a matrix as R prints it, with labels. Save it with write.table(row.names=FALSE, "
     "col.names=FALSE)."},
    {NO_ROWS | BAD_CELL | RAGGED, has_bracket,
     "If this is an assignment, send only the array, as JSON, with nothing before or after it."},
    {BAD_CELL | RAGGED, is_saved_by_octave,
     "Octave saved this matrix column by column. Write it with csvwrite instead."},
    {BAD_CELL | RAGGED, is_printed_by_octave,
     "But this is a matrix as Octave or MATLAB prints it, scaled or in blocks, so it cannot be "
     "mended that way. Write it with csvwrite."},
    {BAD_CELL | RAGGED, has_several_cases,
     "This looks like contest input with several cases. Send one at a time, or a batch in JSON."},
    {BAD_CELL | RAGGED, has_removable_size, "If the first line gives the grid's size, remove it."},
    {BAD_CELL, fails_at_row_label, "It looks like a row label. " LEAVE_OUT_LABELS},
    {BAD_CELL, fails_at_empty_corner, "If it is the corner of a table: " LEAVE_OUT_LABELS},
    {BAD_CELL, has_invisible_character, "It has an invisible character, or needs saving as UTF-8."},
    {BAD_CELL, fails_in_only_line,
     "The text has no line end: curl -d @FILE strips them, and --data-binary does not."},
    {BAD_CELL, fails_under_spaces, "Cells were taken to be separated by spaces."},
    {BAD_CELL, fails_at_other_separator, "Use one separator throughout."},
    {RAGGED, has_empty_last_cell, "Its last cell is empty: write 0 for a room that does nothing."},
    {RAGGED, has_empty_last_cell_above,
     "The last cell of row 0 is empty: write 0 for a room that does nothing."},
    {RAGGED, has_mismatched_size,
     "If the text starts with the grid's size, write that as one line, `R C`, above R lines of C "
     "cells."},
    {RAGGED, has_wider_second_row, "If row 0 holds the labels of columns: " LEAVE_OUT_LABELS},
    {NO_ROWS, is_form, "curl sends a file with --data-binary @FILE."},

    {GOOD, first_row_counts_up,
     "The first row counts up, as column labels do. It was read as rooms."},
    {GOOD | UNLESS_TILES, first_column_counts_up,
     "The first column counts up, as row labels do. It was read as rooms."},
    {GOOD, header_names_all_but_first_column,
     "The header has a name for each column but the first, which may be labels. It was read as "
     "rooms."},
    {GOOD | UNLESS_TILES, is_chain_of_cases,
     "The rows fall into groups that each start with their size, as contest cases do. All were "
     "read as one grid."},
    {GOOD, is_sparse_matrix,
     "This is Octave's list of a sparse matrix's entries, and the list was read as the grid. Write "
     "csvwrite(file, full(matrix))."},
    {GOOD, last_row_has_other_separator,
     "The last row suggests another separator than the first, whose separator was used."},
    {GOOD | UNLESS_TILES, first_row_is_size,
     "The first row equals the size of the rest. It was read as rooms."},
    {GOOD | UNLESS_TILES, only_row_starts_with_size,
     "The first two numbers multiply to the count of the rest, but all were read as one row. If "
     "they are the grid's size, end the line after them."},
    {GOOD, all_rows_end_in_separator,
     "Every row ends in a separator. If that is an empty last column, it was not read."},
    {GOOD, all_rows_are_grouped,
     "Every row reads like one number with grouped thousands. Each group was read as a room."},
    {GOOD, declares_other_separator,
     "The sep= line names a separator that the last row lacks. Rows were split at another."},
    {GOOD, is_row_without_line_end,
     "The text is one line with no line end, and was read as one row. Were line ends lost?"},
    {GOOD, is_one_number_in_form,
     "The body is one number, sent as a form. curl -d @FILE joins lines: use --data-binary."},
};

static bool holds(const struct diagnosis *diagnosis, const struct reading *reading) {
    bool excused = reading->holds_tiles && (diagnosis->when & UNLESS_TILES);
    return !excused && (diagnosis->when >> reading->fault.kind & 1) && diagnosis->applies(reading);
}

static void describe_fault(const struct reading *reading, struct problem *problem) {
    const struct text_fault *fault = &reading->fault;
    if (fault->kind == TEXT_NO_MEMORY) {
        fail_no_memory(problem);
    } else if (fault->kind == TEXT_TOO_MANY_ROWS || fault->kind == TEXT_TOO_MANY_COLUMNS) {
        fail_side(problem, fault->kind == TEXT_TOO_MANY_ROWS ? "rows" : "columns");
    } else if (fault->kind == TEXT_RAGGED) {
        fail_ragged(problem, fault->place, fault->size, reading->cols);
    } else if (fault->kind == TEXT_NO_ROWS) {
        fail(problem, PROBLEM_NOT_A_GRID,
             "The text, `%s`, has no row of numbers. Write one row a line, such as -2,-3,3, or use "
             "JSON.",
             excerpt_of(span_trim(reading->body->text)).text);
    } else if (span_size(fault->cell) == 0) {
        fail_at(problem, PROBLEM_INVALID_CELL, fault->place,
                "is empty. Write 0 for a room that does nothing.");
    } else {
        fail_at(problem, PROBLEM_INVALID_CELL, fault->place, "is `%s`, %s",
                excerpt_of(fault->cell).text, fault->why);
    }
}

static bool explain_fault(const struct reading *reading, struct problem *problem) {
    describe_fault(reading, problem);
    for (size_t k = 0; k < COUNT_OF(diagnoses); k++) {
        if (holds(&diagnoses[k], reading)) {
            problem_add_advice(problem, diagnoses[k].text);
            break;
        }
    }
    return false;
}

bool diagnose(const struct reading *reading, struct problem *problem) {
    if (reading->fault.kind != TEXT_GOOD) {
        return explain_fault(reading, problem);
    }
    const char *sign = row_label_sign(reading);
    if (sign && !first_column_has_negative(reading)) {
        return fail_at(
            problem, PROBLEM_INVALID_CELL, (struct place){0, 0, reading->grid_start.passed + 1},
            "looks like a row label, because the header above it, `%s`, %s. " LEAVE_OUT_LABELS
            " If that line is a title, remove it.",
            excerpt_of(reading->header.text).text, sign);
    }
    rows_check_comments_above(reading);
    for (size_t k = 0; k < COUNT_OF(diagnoses); k++) {
        if (holds(&diagnoses[k], reading)) {
            warn(reading->warnings, "suspect_layout", "%s", diagnoses[k].text);
        }
    }
    return true;
}
