/* Reads lines into rows of cells under one separator. It notes what it meets and where it fails,
 * and leaves the explaining to diagnoses.c. */
#ifndef INPUT_TEXT_ROWS_H
#define INPUT_TEXT_ROWS_H

#include "base/rules.h"
#include "input/body.h"
#include "input/cells/kernels.h"
#include "input/text/line.h"

struct text_fault {
    enum {
        TEXT_GOOD,
        TEXT_NO_ROWS,
        TEXT_BAD_CELL,
        TEXT_RAGGED,
        TEXT_TOO_MANY_ROWS,
        TEXT_TOO_MANY_COLUMNS,
        TEXT_NO_MEMORY
    } kind;
    struct place place;
    struct span line;
    struct span cell; /* the bad one, which may be empty */
    const char *why;  /* the reason, from text_cell_read */
    size_t size;      /* of the ragged row */
    bool trailing;    /* that row ends in a separator */
};

/* What to make of a first line that may give the grid's size, in a text that could not be read. */
enum size_line {
    SIZE_NOT_GIVEN,
    SIZE_SKIPPED,
    SIZE_MISMATCHED,
    SIZE_REMOVABLE,
    SIZE_OF_SEVERAL_CASES
};

/* The columns that hold a cell in some row are those from `first` to before `end`. All zero stands
 * for every column. */
struct margins {
    size_t first;
    size_t end;
};

static inline bool lies_in_margin(struct margins margins, size_t col) {
    return margins.end > 0 && (col < margins.first || col >= margins.end);
}

/* One attempt at a text. */
struct reading {
    const struct body *body;
    const struct kernel *kernel;
    struct buffer *cells;
    struct warnings *warnings;
    const struct rules *rules;
    char separator;
    size_t widest; /* the most cells that a row may have */
    struct margins margins;

    struct lines grid_start; /* at the first row, or at the line that failed to be one */
    size_t warnings_above;   /* how many concern the lines before it; a new attempt keeps those */
    struct line header;      /* the last title before it; all zero if there is none */
    char declared;           /* the separator that a sep= line named, or 0 */
    size_t rows;
    size_t cols;
    size_t trailing_rows; /* those that end in a separator */
    struct text_fault fault;
    enum size_line size_line;
    bool last_row_differs; /* the last row suggests another separator than the one in use */
};

/* Reads from the given line on, and leaves the outcome in `fault`. The members up to `margins` must
 * be set. It may be called again: the cells and rows are then replaced. */
void rows_read(struct reading *reading, struct lines from);

/* Warns of each comment above the grid that may be one of its rows. rows_read checks the later
 * ones, but passes these before it knows the grid's width. */
void rows_check_comments_above(const struct reading *reading);

static inline const int32_t *cells_of(const struct reading *reading) {
    return (const int32_t *)(const void *)reading->cells->data;
}

#endif
