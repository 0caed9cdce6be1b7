/* One pass over a JSON text that spares cJSON the cells. It copies the text without its blanks and,
 * in an array, writes the index of a run in place of the run:
 *
 *     {"dungeon": [[-2,-3], [-5,1]], "path": true}    becomes    {"dungeon":[[0]],"path":true}
 *
 * It knows tokens and open brackets, never keys or grammar: that is cJSON's work. It stops at the
 * first token that RFC 8259 does not allow, since cJSON would take some of those. Outside runs, a
 * number that is not whole or not below 2^53 becomes 0.5, so that no rounding makes it pass. */
#ifndef INPUT_JSON_SKELETON_H
#define INPUT_JSON_SKELETON_H

#include "input/json/run.h"

#include <assert.h>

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

static inline const struct run *skeleton_run(const struct skeleton *skeleton, size_t index) {
    assert(index < skeleton->runs.size / sizeof(struct run));
    return (const struct run *)(const void *)skeleton->runs.data + index;
}

static inline const int32_t *skeleton_cells(const struct skeleton *skeleton,
                                            const struct run *run) {
    return (const int32_t *)(const void *)skeleton->cells.data + run->first_cell;
}

#endif
