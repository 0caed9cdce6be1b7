/* Finds texts that can be understood in two ways, although they have no fault. An example is a
 * first row of 0,1,2, which may be labels. Each such case is a doubt, and the caller is asked about
 * it. The table below has every doubt except the one in totals.c. */
#include "input/text/line.h"
#include "input/text/reading.h"
#include "input/text/rise.h"

#include <stdio.h>
#include <stdlib.h>

static struct rise rise_of(const int32_t *cells, size_t count, size_t stride) {
    struct rise rise = {0};
    for (size_t k = 0; k < count && rise_add(&rise, cells[k * stride]); k++) {
    }
    return rise;
}

/* Whether each cell is above the one before it, as in 1,2 above 3,4. Made-up examples look like
 * that, and their first row is no labels. */
static bool rises_as_a_whole(const struct reading *reading) {
    struct rise rise = {0};
    for (size_t row = 0; row < reading->window.rows && !rise.broken; row++) {
        for (size_t col = 0; col < reading->window.cols && !rise.broken; col++) {
            rise_add(&rise, cells_of(reading)[row * reading->cols + col]);
        }
    }
    return !rise.broken;
}

static bool row_counts_up(const struct reading *reading, size_t from) {
    struct rise rise = rise_of(cells_of(reading) + from, reading->window.cols - from, 1);
    return rise_counts_up(&rise);
}

static bool column_counts_up(const struct reading *reading, size_t from) {
    struct rise rise = rise_of(cells_of(reading) + from * reading->cols,
                               reading->window.rows - from, reading->cols);
    return rise_counts_up(&rise);
}

static bool has_several_blocks(const struct reading *reading) {
    return reading->tall_blocks > 1;
}

static bool first_row_counts_up(const struct reading *reading) {
    return reading->rows > 1 && row_counts_up(reading, 0) && !rises_as_a_whole(reading);
}

static bool has_axes_with_a_corner(const struct reading *reading) {
    return row_counts_up(reading, 1) && column_counts_up(reading, 1) && !rises_as_a_whole(reading);
}

static bool first_row_starts_with_size(const struct reading *reading) {
    const int32_t *first = cells_of(reading);
    int32_t rows = (int32_t)reading->rows - 1;
    int32_t cols = (int32_t)reading->cols;
    bool is_size = cols == 1 ? first[0] == rows
                             : (first[0] == rows && first[1] == cols) ||
                                   (first[0] == cols && first[1] == rows);
    return (reading->division.separator == ' ' || cols == 2) && rows > 0 && is_size &&
           !rises_as_a_whole(reading);
}

static bool title_repeats_one_word(const struct reading *reading) {
    if (!reading->header.at || reading->is_labelled) {
        return false;
    }
    struct span title = line_without_comment(reading->header, &reading->division);
    struct span word = cell_at_index(title, reading->division.separator, reading->first);
    struct splitter splitter = {title, reading->division.separator};
    size_t index = 0;
    for (struct span cell; cell_next(&splitter, &cell); index++) {
        bool is_above_grid = index >= reading->first && index < reading->division.width;
        if (is_above_grid ? !spans_match_any_case(cell, word)
                          : index >= reading->division.skipped && span_size(cell) > 0) {
            return false;
        }
    }
    return index >= reading->division.width && span_size(word) > 0;
}

static bool only_row_starts_with_size(const struct reading *reading) {
    const int32_t *first = cells_of(reading);
    return reading->division.separator == ' ' && reading->rows == 1 && reading->cols > 2 &&
           first[0] > 0 && (int64_t)first[0] * first[1] == (int64_t)reading->cols - 2 &&
           !rises_as_a_whole(reading);
}

static bool may_have_lost_line_ends(const struct reading *reading) {
    const struct body *body = reading->source->body;
    size_t digits = 0;
    for (const char *at = body->text.at; at < body->text.end && digits < 2; at++) {
        digits += is_digit(*at);
    }
    return body->may_lose_line_ends && digits > 1 && !has_line_end(body->text);
}

static bool first_column_counts_up(const struct reading *reading) {
    return reading->cols > 1 && column_counts_up(reading, 0) && !rises_as_a_whole(reading);
}

static bool names_an_id(struct span name) {
    size_t size = span_size(name);
    return span_is_any_case(name, "id") || span_is_any_case(name, "index") ||
           (size > 3 && span_is_any_case((struct span){name.end - 3, name.end}, "_id"));
}

static bool first_column_has_negative(const struct reading *reading) {
    for (size_t row = 0; row < reading->window.rows; row++) {
        if (cells_of(reading)[row * reading->cols] < 0) {
            return true;
        }
    }
    return false;
}

/* Whether the header shows that the first column is labels. It may leave that column unnamed, or
 * name it as an id, or have one name too few. */
static bool header_marks_first_column(const struct reading *reading) {
    if (!reading->header.at) {
        return false;
    }
    struct division division = {reading->division.separator, reading->first, 0};
    struct span header = line_without_comment(reading->header, &division);
    struct shape shape = shape_of(header, &division);
    size_t others = reading->cols - 1;
    bool is_unnamed = shape.first == reading->first + 1 && shape.end == reading->division.width &&
                      shape.numbers + shape.words == others;
    bool is_one_short = shape.words > 1 && shape.words == others &&
                        shape.cells == reading->first + others &&
                        !first_column_has_negative(reading);
    return (is_unnamed || is_one_short ||
            names_an_id(cell_at_index(header, division.separator, reading->first))) &&
           !rises_as_a_whole(reading);
}

static int compare_pairs(const void *one, const void *other) {
    const int32_t *first = one;
    const int32_t *second = other;
    size_t k = first[0] == second[0];
    return (first[k] > second[k]) - (first[k] < second[k]);
}

/* Whether the first two columns hold every pair of two sets of values. After sorting, such rows
 * fall into groups of `run` rows. Each group has one first value, and repeats the first group's
 * second values. If memory runs out, it sets `failed` on the cells. */
static bool has_every_pair(const struct reading *reading, size_t run) {
    struct buffer copy = {.account = reading->cells->account};
    bool has = buffer_append(&copy, cells_of(reading), reading->cells->size) && copy.data;
    int32_t(*rows)[3] = (void *)copy.data;
    reading->cells->failed |= !has;
    if (has) {
        qsort(rows, reading->rows, sizeof *rows, compare_pairs);
    }
    for (size_t k = 1; has && k < reading->rows; k++) {
        has = compare_pairs(rows[k - 1], rows[k]) < 0 && rows[k][1] == rows[k % run][1] &&
              rows[k][0] == rows[k - k % run][0];
    }
    buffer_free(&copy);
    return has;
}

/* Whether each line is "row, column, value" for one room. Two quick counts rule out nearly every
 * grid, so few have to be sorted. */
static bool has_a_line_a_room(const struct reading *reading) {
    const int32_t *cells = cells_of(reading);
    size_t same[2] = {0, 0};
    for (size_t row = 0; reading->cols == 3 && row < reading->rows; row++) {
        same[0] += cells[3 * row] == cells[0];
        same[1] += cells[3 * row + 1] == cells[1];
    }
    return same[0] > 1 && same[1] > 1 && (uint64_t)same[0] * same[1] == reading->rows &&
           has_every_pair(reading, same[0]);
}

/* Whether each line is a run of digits such as 10021, with a digit for each room. A single such
 * line is more likely a number, unless the request has walls or a legend. */
static bool has_a_digit_a_room(const struct reading *reading) {
    const struct division *division = &reading->division;
    struct lines lines = reading->start;
    size_t length = 0;
    for (struct line line; reading->cols == 1 && line_next_content(&lines, &line);) {
        struct span run = cell_at_index(line_without_comment(line.text, division),
                                        division->separator, reading->first);
        length = length == 0 ? span_size(run) : length;
        if (length < 3 || span_size(run) != length || count_digits(run) != length) {
            return false;
        }
    }
    return reading->cols == 1 && (reading->rows > 1 || tile_count(reading->source->rules) > 0);
}

/* Whether each row could be one number with thousands, such as 1,200. With more than two columns,
 * some group must also start with 0, which a real cell seldom does. */
static bool has_grouped_rows(const struct reading *reading) {
    struct lines lines = reading->start;
    bool is_telling = reading->cols == 2;
    if (reading->division.separator != ',' || reading->first > 0) {
        return false;
    }
    for (struct line line; line_next_content(&lines, &line);) {
        struct span text = span_trim(line_without_comment(line.text, &reading->division));
        if (text_cell_groups(text) == 0) {
            return false;
        }
        is_telling = is_telling || span_find(text, ",0");
    }
    return is_telling;
}

/* What a choice leaves out, besides the lines above the grid or the cells to its left. */
enum choice { NOTHING, ONE_MORE, NOT_OFFERED };

static const struct doubt {
    enum layout_option option;
    bool (*holds)(const struct reading *reading);
    enum choice leave_out;
    enum choice keep;
    const char *cause;
} doubts[] = {
    {LAYOUT_SKIP_ROWS, has_several_blocks, NOT_OFFERED, NOTHING,
     "Blank lines or comments cut the rows into blocks, which may be several grids. If they are, "
     "give each by itself."},
    {LAYOUT_SKIP_ROWS, first_row_counts_up, ONE_MORE, NOTHING,
     "The first row counts up, so it may be the labels of the columns."},
    {LAYOUT_SKIP_ROWS, has_axes_with_a_corner, ONE_MORE, NOTHING,
     "The first row and the first column both count up after their first cell, so the first row "
     "may "
     "be the labels of the columns."},
    {LAYOUT_SKIP_ROWS, first_row_starts_with_size, ONE_MORE, NOTHING,
     "The first row starts with the size of the rest, so it may only state that size."},
    {LAYOUT_SKIP_ROWS, title_repeats_one_word, NOTHING, NOT_OFFERED,
     "The line above the numbers is as wide as they are, and its cells are all the same, so it may "
     "be a row of missing values and no title. If it is a row, give its numbers."},
    {LAYOUT_SKIP_ROWS, only_row_starts_with_size, NOT_OFFERED, NOTHING,
     "The only row starts with the size of its other cells, so it may be contest input. If it is, "
     "end the line after the size."},
    {LAYOUT_SKIP_ROWS, may_have_lost_line_ends, NOT_OFFERED, NOTHING,
     "The text has no line end, so its rows may have been joined on the way."},
    {LAYOUT_SKIP_COLS, first_column_counts_up, ONE_MORE, NOTHING,
     "The first column counts up, so it may be labels or ids."},
    {LAYOUT_SKIP_COLS, header_marks_first_column, ONE_MORE, NOTHING,
     "The header gives the first column no name, or that of an id, so it may be labels or ids."},
    {LAYOUT_SKIP_COLS, has_a_line_a_room, NOT_OFFERED, NOTHING,
     "The first two of three columns run through every pair, so each line may be the place and the "
     "value of one room. If so, export the grid as CSV with a line for each row."},
    {LAYOUT_SKIP_COLS, has_a_digit_a_room, NOT_OFFERED, NOTHING,
     "Each line is an equally long run of digits, so it may be a row with a digit for each room. "
     "If so, export the grid as CSV, with the number that each digit stands for."},
    {LAYOUT_SKIP_COLS, has_grouped_rows, NOT_OFFERED, NOTHING,
     "Each line reads as one number with grouped thousands. If it is one, export the grid as CSV "
     "without grouping."},
};

static void write_choice(char *text, size_t size, enum choice choice, size_t before_grid) {
    if (choice != NOT_OFFERED) {
        snprintf(text, size, "%zu", before_grid + (choice == ONE_MORE));
    }
}

static bool raise_doubt(const struct reading *reading, struct doubt doubt) {
    struct problem *problem = reading->problem;
    bool is_about_rows = doubt.option == LAYOUT_SKIP_ROWS;
    fail(problem, PROBLEM_AMBIGUOUS_LAYOUT, "%s", doubt.cause);
    problem->place.line = reading->start.passed + 1;
    if (!is_about_rows && reading->cols == 1) {
        doubt.leave_out = NOT_OFFERED;
    }
    /* The choice to keep the blocks is a `skip_rows`. That would also settle whether the first row
     * is labels, which the caller was not asked. */
    if (doubt.holds == has_several_blocks &&
        (first_row_counts_up(reading) || has_axes_with_a_corner(reading))) {
        doubt.keep = NOT_OFFERED;
        problem_add(problem, "The first row also counts up, as labels do. If the blocks are one "
                             "grid, remove the lines between them.");
    }
    struct choices *choices = &problem->choices;
    size_t before_grid = is_about_rows ? reading->lines_above : reading->first;
    *choices = (struct choices){.option = doubt.option};
    write_choice(choices->leave_out, sizeof choices->leave_out, doubt.leave_out, before_grid);
    write_choice(choices->keep, sizeof choices->keep, doubt.keep, before_grid);
    return with_hint(problem, doubt.holds == may_have_lost_line_ends ? HINT_CHANGED_ON_THE_WAY
                                                                     : HINT_CHOICES);
}

/* Looks for the doubt in the whole grid, and then in the part up to the exit. A row of totals often
 * sums the labels too, so that they count up only as far as the exit. */
static bool holds(struct reading *reading, const struct doubt *doubt, struct room exit) {
    reading->window = (struct grid_size){reading->rows, reading->cols};
    if (doubt->holds(reading)) {
        return true;
    }
    reading->window = (struct grid_size){exit.row + 1, exit.col + 1};
    return (exit.row + 1 < reading->rows || exit.col + 1 < reading->cols) && doubt->holds(reading);
}

bool doubts_check(struct reading *reading) {
    const struct text_source *source = reading->source;
    struct room exit = ends_guess_exit(
        (minhp_grid){cells_of(reading), reading->rows, reading->cols}, source->rules, source->exit);
    for (const struct doubt *doubt = doubts; doubt < doubts + COUNT_OF(doubts); doubt++) {
        struct skip skip =
            doubt->option == LAYOUT_SKIP_ROWS ? source->skip_rows : source->skip_cols;
        if (!skip.given && holds(reading, doubt, exit)) {
            return raise_doubt(reading, *doubt);
        }
        if (reading->cells->failed) {
            return fail_no_memory(reading->problem);
        }
    }
    return true;
}
