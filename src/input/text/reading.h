/* A grid written one row a line, by a spreadsheet, a program or a person. grid.c takes the text
 * through the steps below, each in a file of its own. */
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

struct reading {
    const struct text_source *source;
    struct warnings *warnings;
    struct problem *problem;

    /* Where the grid is. */
    struct lines start;       /* at its first row */
    size_t lines_above;       /* as `skip_rows` counts them */
    struct span header;       /* the title or left-out line directly above; `at` is NULL if none */
    struct division division; /* its width is known once the first row has been read */
    size_t first;             /* the index of a row's first room among its cells */
    bool is_labelled;         /* as pandas and R do it; the labels are among the skipped cells */
    struct grid_size stated;  /* by contest input; else all zero */

    /* What has been read. In contest input, the rows are only its lines. */
    struct buffer *cells;
    size_t rows;
    size_t cols;
    struct grid_size window; /* the top-left part in which doubts.c looks for labels */
    bool is_uneven;          /* the lines differ in length, as those of a case may */
    size_t tall_blocks;      /* of several rows, between blank lines and comments */
};

static inline const int32_t *cells_of(const struct reading *reading) {
    return (const int32_t *)(const void *)reading->cells->data;
}

/* above.c: passes the lines above the grid, and finds where it is. */
bool above_read(struct reading *reading);

/* above.c: returns false. */
bool fail_without_rows(const struct reading *reading);

/* above.c: fails for a comment that says that the numbers below it are no grid. */
bool check_comment(struct span comment, struct problem *problem);

/* contest.c: passes a size line, if the rows start with one. */
void contest_pass_size(struct reading *reading);

/* rows.c: reads the cells. */
bool rows_read(struct reading *reading);

/* contest.c: holds the cells to the size that was stated, and gives them that shape. */
bool contest_check_shape(struct reading *reading);

/* totals.c: fails if the last row or column may be totals. */
bool totals_check(const struct reading *reading);

/* doubts.c: fails if the rows can be meant in two ways. */
bool doubts_check(struct reading *reading);

#endif
