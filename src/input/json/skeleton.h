/* Makes the skeleton of a JSON text: a copy without the cells of its grids. cJSON would be too slow
 * if it made a node for each cell, so it parses only the skeleton.
 *
 * Each run of numbers in an array is read into a list of cells, and the run's index takes its
 * place. The index is written as a string with a mark, since cJSON reads numbers slowly:
 *
 *     {"dungeon": [[-2,-3], [-5,1]], "path": true}    becomes    {"dungeon":[["#0"]],"path":true}
 *
 * This pass knows only tokens and open brackets. The grammar is left to cJSON. But cJSON accepts
 * some tokens that RFC 8259 forbids, such as 01, so the pass stops at those.
 *
 * Outside runs, a number that is not whole, or not below 2^53, is replaced by 0.5. Otherwise cJSON
 * could round it to a whole number. */
#ifndef INPUT_JSON_SKELETON_H
#define INPUT_JSON_SKELETON_H

#include "base/buffer.h"
#include "base/problem.h"
#include "input/cells/kernels.h"

/* A run is a sequence of numbers that are joined by `,` or by `],[`. A whole grid is normally one
 * run. This struct describes its shape and its first faults. Rows count from the run's start. */
struct run {
    size_t first_cell; /* an index into the cells */
    size_t last_row;   /* the row in which it ends, which the JSON after it may continue */
    size_t last_size;  /* the numbers in that row */
    size_t cols;       /* the size of row 0, or NOWHERE while that is the last row */
    size_t widest;     /* the size of the longest row before the last */
    /* The first row whose size is not `cols`, or NOWHERE. The last row is not checked. */
    size_t uneven_row;
    size_t uneven_size; /* its size */
    const char *bad;    /* the first number that is not a valid cell, or NULL */
    size_t bad_row;
    size_t bad_col;
};

/* A RUN_FLAT ends with its array. A RUN_ROWS goes on through `],[`. */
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
    const char *cause; /* why it gave up, or NULL if the token itself shows that */
};

/* Returns false if the text passes a limit, or memory runs out. Invalid JSON is no failure here:
 * either `stop` is before the end, or cJSON finds it. */
bool skeleton_build(struct skeleton *skeleton, struct problem *problem);

/* Converts an offset in the skeleton's text to a place in the source. It runs the pass again up to
 * there. Afterwards the skeleton may only be freed. */
const char *skeleton_locate(struct skeleton *skeleton, size_t offset);

void skeleton_free(struct skeleton *skeleton);

static inline const int32_t *skeleton_cells(const struct skeleton *skeleton,
                                            const struct run *run) {
    return (const int32_t *)(const void *)skeleton->cells.data + run->first_cell;
}

#endif
