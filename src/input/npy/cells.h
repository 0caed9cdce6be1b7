/* From the elements of one grid, however they lie in memory, to cells. */
#ifndef INPUT_NPY_CELLS_H
#define INPUT_NPY_CELLS_H

#include "input/npy/header.h"

/* It has at least one element. Strides are in bytes, and nothing need be aligned. */
struct npy_grid {
    const char *data;
    enum npy_type type;
    bool swapped;
    size_t rows;
    size_t cols;
    size_t row_stride;
    size_t col_stride;
};

/* The data itself if the solver can use it as it lies; else NULL. */
const int32_t *npy_cells_in_place(const struct npy_grid *grid);

/* Fills in the cells of `count` grids, one after the other, and returns whether all are valid.
 * An invalid cell spoils no other. Several grids must be interleaved: each starts one element after
 * the one before. */
bool npy_cells_convert(const struct npy_grid *first, size_t count, int32_t *cells);

/* Reports the first invalid cell in reading order. It is slow. */
bool npy_cells_check(const struct npy_grid *grid, struct problem *problem);

#endif
