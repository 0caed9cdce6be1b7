/* Every reader's way into the scanners: it picks the one that suits the cells at hand. */
#ifndef INPUT_CELLS_FAST_H
#define INPUT_CELLS_FAST_H

#include "base/buffer.h"
#include "input/cells/kernels.h"

/* Its reader sets up the scan, and moves it to where a cell is due before each call. */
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

/* Appends a stretch of cells, and returns how many. With 0 the next cell is the caller's to read,
 * unless the buffer has failed. */
size_t fast_path_read(struct fast_path *fast, struct buffer *cells);

#endif
