/* Picks the scanner that suits the cells at hand. The JSON reader and the text reader both call the
 * scanners through this. */
#ifndef INPUT_CELLS_FAST_H
#define INPUT_CELLS_FAST_H

#include "base/buffer.h"
#include "input/cells/kernels.h"

/* The caller sets up `scan`. Before each read, it moves the scan to where a cell is due. */
struct fast_path {
    struct scan scan;
    const struct kernel *kernel;
    const char *text_start; /* nothing before it is read */
    size_t stretch;         /* how many cells are taken before short ones are looked for again */
    size_t retry_offset;    /* once every scanner has declined, none is tried before here */
};

static inline struct fast_path fast_path_start(const struct kernel *kernel, struct span text,
                                               const struct syntax *syntax) {
    return (struct fast_path){.scan = {.rest = text, .syntax = *syntax, .cols = SIZE_MAX},
                              .kernel = kernel,
                              .text_start = text.at};
}

/* Appends some cells, and returns how many. If that is 0, either the buffer has failed, or the
 * caller must read the next cell by itself. */
size_t fast_path_read(struct fast_path *fast, struct buffer *cells);

#endif
