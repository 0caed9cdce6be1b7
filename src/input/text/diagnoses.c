#include "input/text/diagnoses.h"

#include "base/utf8.h"
#include "input/grid_fault.h"
#include "input/text/signs.h"

#define LEAVE_OUT_LABELS                                                                           \
    "Leave out the labels of rows and columns: to_csv(index=False, header=False) in pandas, "      \
    "write.table(row.names=FALSE, col.names=FALSE) in R."

#define DIGIT_A_ROOM "looks like a map with one digit a room. Put a separator between the digits."

/* When a guess is tried: after one of these kinds of fault, or on a grid that was read. */
enum {
    GOOD = 1 << TEXT_GOOD,
    NO_ROWS = 1 << TEXT_NO_ROWS,
    BAD_CELL = 1 << TEXT_BAD_CELL,
    RAGGED = 1 << TEXT_RAGGED,
    /* Tile numbers are small and consecutive, so they often look like labels or sizes by chance. */
    UNLESS_TILES = 1 << 15
};

/* A fault gets the first that applies as its advice. A grid gets each as a warning. */
static const struct guess {
    unsigned long when;
    text_sign *applies;
    const char *text;
    enum hint hint;
} guesses[] = {
    {NO_ROWS | BAD_CELL | RAGGED, is_markup, "This looks like XML or HTML. " EXPORT_THE_LAYER ".",
     HINT_NONE},
    {NO_ROWS | BAD_CELL, is_url_encoded,
     "The text is URL-encoded, as a form's fields are. Give the JSON or CSV itself.", HINT_NONE},
    {BAD_CELL | RAGGED, is_markdown_table,
     "This is a Markdown table. Keep only its rows of numbers, with commas between the cells.",
     HINT_NONE},
    {BAD_CELL, has_accountants_minus,
     "Parentheses are how accountants write a negative number. Write a minus sign instead.",
     HINT_NONE},
    {BAD_CELL | RAGGED, has_a_digit_a_room, "The text " DIGIT_A_ROOM, HINT_NONE},
    {BAD_CELL, has_guarded_sign,
     "The export has put an apostrophe before a sign, to guard it. Remove the apostrophes.",
     HINT_NONE},
    {BAD_CELL | RAGGED, is_printed_by_r,
     "This is a matrix as R prints it, with labels. Save it with write.table(row.names=FALSE, "
     "col.names=FALSE).",
     HINT_NONE},
    {NO_ROWS | BAD_CELL | RAGGED, has_bracket,
     "If this is an assignment, keep only the array, as JSON, with nothing before or after it.",
     HINT_NONE},
    {BAD_CELL | RAGGED, is_saved_by_octave,
     "Octave saved this matrix column by column. Write it with csvwrite instead.", HINT_NONE},
    {BAD_CELL | RAGGED, is_printed_by_octave,
     "But this is a matrix as Octave or MATLAB prints it, scaled or in blocks, so it cannot be "
     "mended that way. Write it with csvwrite.",
     HINT_NONE},
    {BAD_CELL | RAGGED, has_several_cases, "This looks like contest input with several cases.",
     HINT_CONTEST_CASES},
    {BAD_CELL | RAGGED, has_removable_size, "If the first line gives the grid's size, remove it.",
     HINT_NONE},
    {BAD_CELL, fails_at_row_label, "It looks like a row label. " LEAVE_OUT_LABELS, HINT_NONE},
    {BAD_CELL, fails_at_empty_corner, "If it is the corner of a table: " LEAVE_OUT_LABELS,
     HINT_NONE},
    {BAD_CELL, fails_in_empty_column,
     "But this column is empty in every row. If the grid ends before it, delete what lies beyond "
     "instead.",
     HINT_NONE},
    {BAD_CELL, has_invisible_character, "It has an invisible character, or needs saving as UTF-8.",
     HINT_NONE},
    {BAD_CELL, fails_in_only_line, "The text has no line end, and may have lost them.",
     HINT_CHANGED_ON_THE_WAY},
    {BAD_CELL, fails_under_spaces, "Cells were taken to be separated by spaces.", HINT_NONE},
    {BAD_CELL, fails_at_other_separator, "Use one separator throughout.", HINT_NONE},
    {RAGGED, has_empty_last_cell, "Its last cell is empty: write 0 for a room that does nothing.",
     HINT_NONE},
    {RAGGED, has_empty_last_cell_above,
     "The last cell of row 0 is empty: write 0 for a room that does nothing.", HINT_NONE},
    {RAGGED, has_mismatched_size,
     "If the text starts with the grid's size, write that as one line, `R C`, above R lines of C "
     "cells.",
     HINT_NONE},
    {RAGGED, has_wider_second_row, "If row 0 holds the labels of columns: " LEAVE_OUT_LABELS,
     HINT_NONE},
    {BAD_CELL, has_left_margin, "The empty columns at the left are not counted.", HINT_NONE},
    {NO_ROWS, is_form, "It may be a file's name, given in place of its content.",
     HINT_CHANGED_ON_THE_WAY},

    {GOOD, has_a_digit_a_room, "The text was read as one column, but " DIGIT_A_ROOM, HINT_NONE},
    {GOOD, has_flipped_wall,
     "A value of nine or ten digits looks like a wall that was flipped in an editor, but was read "
     "as a change of health. "
     "Give a legend to have flipped tiles known, or add the value to the walls.",
     HINT_NONE},
    {GOOD, has_empty_margins, "Columns at the edge that are empty in every row were left out.",
     HINT_NONE},
    {GOOD, first_row_counts_up,
     "The first row counts up, as column labels do. It was read as rooms.", HINT_NONE},
    {GOOD | UNLESS_TILES, first_column_counts_up,
     "The first column counts up, as row labels do. It was read as rooms.", HINT_NONE},
    {GOOD, header_names_all_but_first_column,
     "The header has a name for each column but the first, which may be labels. It was read as "
     "rooms.",
     HINT_NONE},
    {GOOD | UNLESS_TILES, is_chain_of_cases,
     "The rows fall into groups that each start with their size, as contest cases do. All were "
     "read as one grid.",
     HINT_NONE},
    {GOOD, is_sparse_matrix,
     "This is Octave's list of a sparse matrix's entries, and the list was read as the grid. Write "
     "csvwrite(file, full(matrix)).",
     HINT_NONE},
    {GOOD, last_row_has_other_separator,
     "The last row suggests another separator than the first, whose separator was used.",
     HINT_NONE},
    {GOOD | UNLESS_TILES, first_row_is_size,
     "The first row equals the size of the rest. It was read as rooms.", HINT_NONE},
    {GOOD | UNLESS_TILES, only_row_starts_with_size,
     "The first two numbers multiply to the count of the rest, but all were read as one row. If "
     "they are the grid's size, end the line after them.",
     HINT_NONE},
    {GOOD, all_rows_end_in_separator,
     "Every row ends in a separator. If that is an empty last column, it was not read.", HINT_NONE},
    {GOOD, all_rows_are_grouped,
     "Every row reads like one number with grouped thousands. Each group was read as a room.",
     HINT_NONE},
    {GOOD, declares_other_separator,
     "The sep= line names a separator that the last row lacks. Rows were split at another.",
     HINT_NONE},
    {GOOD, is_row_without_line_end,
     "The text is one line with no line end, and was read as one row. Were line ends lost?",
     HINT_NONE},
    {GOOD, is_one_number_in_form,
     "The text is one number, and came as a form. Were line ends lost, as they are by curl -d?",
     HINT_NONE},
};

static bool holds(const struct guess *guess, const struct reading *reading) {
    bool excused = has_legend(reading->rules) && (guess->when & UNLESS_TILES);
    return !excused && (guess->when >> reading->fault.kind & 1) && guess->applies(reading);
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

/* The bad cell, or all of a ragged row. */
static void mark_fault(const struct reading *reading, struct problem *problem) {
    const struct text_fault *fault = &reading->fault;
    if (fault->kind == TEXT_BAD_CELL || fault->kind == TEXT_RAGGED) {
        struct span bytes = fault->kind == TEXT_BAD_CELL ? fault->cell : fault->line;
        problem->offset = body_offset(reading->body, bytes.at);
        problem->length = body_offset(reading->body, bytes.end) - problem->offset;
    }
}

static bool explain_fault(const struct reading *reading, struct problem *problem) {
    describe_fault(reading, problem);
    mark_fault(reading, problem);
    if (is_markup(reading)) {
        reading->warnings->count = 0; /* they would only list its tags as titles */
    }
    for (size_t k = 0; k < COUNT_OF(guesses); k++) {
        if (holds(&guesses[k], reading)) {
            problem_add(problem, "%s", guesses[k].text);
            return with_hint(problem, guesses[k].hint);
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
    for (size_t k = 0; k < COUNT_OF(guesses); k++) {
        if (holds(&guesses[k], reading)) {
            warn(reading->warnings, "suspect_layout", "%s", guesses[k].text);
        }
    }
    return true;
}
