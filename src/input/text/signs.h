/* The signs that diagnoses.c looks for. Each takes at most one pass over the text, and those for a
 * grid that was read usually stop at its first row. */
#ifndef INPUT_TEXT_SIGNS_H
#define INPUT_TEXT_SIGNS_H

#include "input/text/rows.h"

typedef bool text_sign(const struct reading *reading);

/* Signs of what kind of text it is, when it could not be read. */
text_sign is_url_encoded, is_markdown_table, is_printed_by_r, is_form, is_markup;
text_sign is_saved_by_octave, is_printed_by_octave;
text_sign has_guarded_sign, has_bracket, has_invisible_character;
text_sign has_several_cases, has_removable_size, has_mismatched_size;

/* Signs of what went wrong at the place of the fault. */
text_sign fails_at_row_label, fails_at_empty_corner, fails_in_only_line, fails_under_spaces;
text_sign fails_at_other_separator, has_empty_last_cell, has_empty_last_cell_above;
text_sign has_wider_second_row, has_accountants_minus, fails_in_empty_column, has_left_margin;

/* Signs that a grid, though readable, is not what its author meant. */
text_sign first_row_counts_up, first_column_counts_up, first_row_is_size, only_row_starts_with_size;
text_sign all_rows_end_in_separator, all_rows_are_grouped, declares_other_separator;
text_sign is_row_without_line_end, is_one_number_in_form, last_row_has_other_separator;
text_sign header_names_all_but_first_column, is_chain_of_cases, is_sparse_matrix;
text_sign has_a_digit_a_room, has_empty_margins, has_flipped_wall;

/* Why the header right above the grid suggests that rows start with labels, or NULL. */
const char *row_label_sign(const struct reading *reading);

/* Labels are never negative, so such a column holds rooms. */
text_sign first_column_has_negative;

bool has_no_line_end(struct span text);

#endif
