/* The reader of text grids such as CSV, which have one row on each line. grid.c takes a text
 * through the steps that are declared below. Each step has a file of its own. */
#ifndef INPUT_TEXT_READING_H
#define INPUT_TEXT_READING_H

#include "input/body.h"
#include "input/cells/kernels.h"
#include "input/options.h"
#include "input/text/line.h"

struct grid_size {
    size_t rows;
    size_t cols;
};

struct text_source {
    const struct body *body;
    const struct kernel *kernel;
    const struct rules *rules;
    struct skip skip_rows;
    struct skip skip_cols;
    struct end exit;
    struct grid_size case_size; /* zero, unless the text is only the cells of a contest's case */
};

static inline bool is_case(const struct text_source *source) {
    return source->case_size.rows > 0;
}

/* grid.c: sets the question's grid, with its values in the empty `cells`, and its warnings. */
bool text_grid_read(const struct text_source *source, struct buffer *cells,
                    struct question *question, struct problem *problem);

/* The state that the steps share while they read one text. */
struct reading {
    const struct text_source *source;
    struct warnings *warnings;
    struct problem *problem;

    /* Where the grid is. */
    struct lines start; /* at its first row */
    size_t lines_above; /* how many lines are above it, as `skip_rows` counts */
    /* The skipped line directly above the grid. Its `at` is NULL if there is none. */
    struct span header;
    struct division division; /* its width is known once the first row has been read */
    size_t first;             /* the index of a row's first room among its cells */
    /* Whether the table has labels as pandas and R write them. They are among the skipped cells. */
    bool is_labelled;
    struct grid_size stated; /* the size that contest input states, or else zero */

    /* What has been read. In contest input, `rows` counts lines until contest_check_shape has
     * run. */
    struct buffer *cells;
    size_t rows;
    size_t cols;
    struct grid_size window; /* the top-left part in which doubts.c looks for labels */
    bool is_uneven;          /* the lines differ in length, as those of a case may */
    /* How many blocks of two or more rows there are. Blank lines and comments end a block. */
    size_t tall_blocks;
};

static inline const int32_t *cells_of(const struct reading *reading) {
    return (const int32_t *)(const void *)reading->cells->data;
}

/* above.c: passes the lines above the grid, and finds where it is. */
bool above_read(struct reading *reading);

/* above.c: reports that the text has no row of numbers, and returns false. */
bool fail_without_rows(const struct reading *reading);

/* above.c: fails for a comment that says that the numbers below it are no grid. */
bool check_comment(struct span comment, struct problem *problem);

/* contest.c: passes a size line, if the rows start with one. */
void contest_pass_size(struct reading *reading);

/* rows.c: reads the cells. */
bool rows_read(struct reading *reading);

/* contest.c: checks the cells against the stated size, and gives the grid that shape. */
bool contest_check_shape(struct reading *reading);

/* totals.c: fails if the last row or column may be totals. */
bool totals_check(const struct reading *reading);

/* doubts.c: fails if the rows can be meant in two ways. */
bool doubts_check(struct reading *reading);

#endif
