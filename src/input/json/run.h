/* A run is a longest stretch of numbers joined by `,` or `],[`. It is lifted out of the JSON into
 * an array of cells, with notes on its shape and its first faults. Rows count from its start. */
#ifndef INPUT_JSON_RUN_H
#define INPUT_JSON_RUN_H

#include "base/buffer.h"
#include "base/problem.h"
#include "input/cells/kernels.h"

struct run {
    size_t first_cell;  /* an index into the cells */
    size_t last_row;    /* the row in which it ends, which the JSON after it may continue */
    size_t last_size;   /* the numbers in that row */
    size_t cols;        /* the size of row 0, or NOWHERE while that is the last row */
    size_t widest;      /* among the rows before the last */
    size_t uneven_row;  /* the first before the last whose size is not `cols`, or NOWHERE */
    size_t uneven_size; /* its size */
    const char *bad;    /* the first number that is no cell, or NULL */
    size_t bad_row;
    size_t bad_col;
};

/* A flat run stays within its array. */
enum run_shape { RUN_ROWS, RUN_FLAT };

/* Appends to `cells` the run that starts with the valid number at `at` in the text. Returns the end
 * of its last number, or NULL when there is no memory. */
const char *run_lift(struct span text, const char *at, enum run_shape shape,
                     const struct kernel *kernel, struct buffer *cells, struct run *run);

#endif
