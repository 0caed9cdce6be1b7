/* Takes a text through the steps that reading.h lists. */
#include "input/grid_fault.h"
#include "input/text/reading.h"

/* `curl -d` drops the line ends of a file, and sends it with the media type of an HTML form. */
static bool check_form(const struct body *body, struct problem *problem) {
    struct span text = span_trim(body->text);
    if (body->media_type != MEDIA_FORM || has_line_end(body->text) ||
        shape_of(text, &(struct division){.separator = line_separator(text)}).cells < 2) {
        return true;
    }
    fail(problem, PROBLEM_NOT_A_GRID,
         "The text is one line, and came as a form, so it has probably lost its line ends. If it "
         "is one row, end the line.");
    return with_hint(problem, HINT_CHANGED_ON_THE_WAY);
}

static bool read_cells(struct reading *reading) {
    const struct body *body = reading->source->body;
    reading->start = (struct lines){body->text, body->lines_before};
    if (is_case(reading->source)) {
        reading->stated = reading->source->case_size;
        reading->division.separator = ' ';
    } else if (!check_form(body, reading->problem) || !above_read(reading)) {
        return false;
    }
    return rows_read(reading) &&
           (reading->rows > 0 || reading->stated.rows > 0 || fail_without_rows(reading));
}

bool text_grid_read(const struct text_source *source, struct buffer *cells,
                    struct question *question, struct problem *problem) {
    struct reading reading = {
        .source = source, .warnings = &question->warnings, .problem = problem, .cells = cells};
    if (!read_cells(&reading)) {
        if (problem->code != PROBLEM_OVERLOADED &&
            span_starts(span_trim(source->body->text), "<")) {
            question->warnings.count = 0; /* they would only list its tags as titles */
            problem_add(problem, "The text looks like XML or HTML. " EXPORT_THE_LAYER ".");
            problem->hint = HINT_NONE;
        }
        return false;
    }
    bool stands = reading.stated.rows > 0 ? contest_check_shape(&reading)
                                          : totals_check(&reading) && doubts_check(&reading);
    question->grid = (minhp_grid){cells_of(&reading), reading.rows, reading.cols};
    return stands;
}
