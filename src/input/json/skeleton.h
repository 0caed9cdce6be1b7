/* One pass over a JSON text that spares cJSON the cells. It copies the text without its blanks and,
 * in an array, writes the index of a run in place of the run. The index is a marked string, since
 * cJSON reads a number through strtod, which is slow:
 *
 *     {"dungeon": [[-2,-3], [-5,1]], "path": true}    becomes    {"dungeon":[["#0"]],"path":true}
 *
 * It knows tokens and open brackets, never keys or grammar: that is cJSON's work. It stops at the
 * first token that RFC 8259 does not allow, since cJSON would take some of those. Outside runs, a
 * number that is not whole or not below 2^53 becomes 0.5, so that no rounding makes it pass. */
#ifndef INPUT_JSON_SKELETON_H
#define INPUT_JSON_SKELETON_H

#include "base/buffer.h"
#include "base/problem.h"
#include "input/cells/kernels.h"

/* A run is a longest stretch of numbers joined by `,` or `],[`. run.c lifts it out of the JSON into
 * an array of cells, with notes on its shape and its first faults. Rows count from its start. */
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

/* Appends to `cells` the run that starts at `at` in the text. Returns the end of its last number,
 * or `at` if no valid one stands there, or NULL when there is no memory. */
const char *run_lift(struct span text, const char *at, enum run_shape shape,
                     const struct kernel *kernel, struct buffer *cells, struct run *run);

/* Stands for \u0000 in cJSON's strings, which a real NUL would cut short. No UTF-8 holds it. */
#define NUL_STAND_IN "\xFF"

/* Starts the string that stands for a run. No UTF-8 holds it either. */
#define RUN_MARK "\xFE"

enum { MAX_JSON = 4 * 1024 * 1024, MAX_DEPTH = 64 };

struct skeleton {
    struct span source;
    const struct kernel *kernel;
    bool batch; /* no run may reach from one item into the next */

    struct buffer text; /* NUL-terminated; `size` counts the NUL */
    struct buffer cells;
    struct buffer runs;
    const char *stop;  /* the token at which the pass gave up, or the source's end */
    const char *cause; /* why, where the token alone does not tell; else NULL */
};

/* False for a broken limit or no memory; broken JSON only shows in `stop`, or to cJSON. */
bool skeleton_build(struct skeleton *skeleton, struct problem *problem);

/* The place in the source of the fault that cJSON reports at an offset in the text. It repeats the
 * pass, so the skeleton is good for nothing but skeleton_free afterwards. */
const char *skeleton_locate(struct skeleton *skeleton, size_t offset);

void skeleton_free(struct skeleton *skeleton);

static inline const int32_t *skeleton_cells(const struct skeleton *skeleton,
                                            const struct run *run) {
    return (const int32_t *)(const void *)skeleton->cells.data + run->first_cell;
}

#endif
