#include "input/text/layout.h"

#include "input/text/cell.h"

void layout_note_row(struct text_layout *layout, struct span row, bool trailing) {
    layout->trailing_rows += trailing;
    row = span_trim(row);
    if (text_cell_groups(row) > 0) {
        layout->grouped_rows++;
        layout->padded_group = layout->padded_group || span_find(row, ",0");
    }
}

static bool counts_up(const int32_t *cells, size_t count, size_t stride) {
    for (size_t k = 1; k < count; k++) {
        if (cells[k * stride] != (int64_t)cells[0] + (int64_t)k) {
            return false;
        }
    }
    return count >= 2 && (cells[0] == 0 || cells[0] == 1);
}

static bool starts_with_size(const minhp_grid *grid) {
    const int32_t *first = grid->cells;
    int32_t rest = (int32_t)grid->rows - 1;
    if (grid->cols == 2) {
        return (first[0] == rest && first[1] == 2) || (first[0] == 2 && first[1] == rest);
    }
    return grid->cols == 1 && first[0] == rest;
}

void layout_warn(const struct text_layout *layout, const minhp_grid *grid,
                 struct warnings *warnings) {
    bool several_digits = grid->cells[0] < -9 || grid->cells[0] > 9;
    const struct {
        bool suspect;
        const char *detail;
    } signs[] = {
        {counts_up(grid->cells, grid->cols, 1),
         "The first row counts up, as column labels do. It was read as rooms."},
        {counts_up(grid->cells, grid->rows, grid->cols),
         "The first column counts up, as row labels do. It was read as rooms."},
        {grid->rows > 1 && starts_with_size(grid),
         "The first row equals the size of the rest. It was read as rooms."},
        {layout->trailing_rows == grid->rows,
         "Every row ends in a separator. If that is an empty last column, it was not read."},
        {layout->grouped_rows == grid->rows && layout->padded_group,
         "Every row reads like one number with grouped thousands. Each group was read as a room."},
        {layout->other_separator && grid->cols > 1,
         "The sep= line names a separator that the last row lacks. Rows were split at another."},
        {layout->one_line && grid->cols > 1,
         "The text is one line with no line end, and was read as one row. Were line ends lost?"},
        {layout->one_line && layout->form && several_digits,
         "The body is one number, sent as a form. curl -d @FILE joins lines: use --data-binary."},
    };
    for (size_t k = 0; k < COUNT_OF(signs); k++) {
        if (signs[k].suspect) {
            warn(warnings, "suspect_layout", "%s", signs[k].detail);
        }
    }
}
