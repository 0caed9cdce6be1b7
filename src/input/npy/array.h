/* A whole .npy file in memory, as one grid or as a stack of them. */
#ifndef INPUT_NPY_ARRAY_H
#define INPUT_NPY_ARRAY_H

#include "base/buffer.h"
#include "input/npy/cells.h"
#include "minhp.h"

/* It borrows the file. All zero, it holds nothing. */
struct npy_array {
    struct npy_grid first;
    size_t count; /* of grids */
    size_t grid_stride;

    /* Unless the file's own bytes serve, a group of grids is converted at once. */
    struct buffer cells;
    size_t group_size;
    size_t group_start; /* the index of the first grid in `cells`, or NOWHERE */
    bool group_is_valid;
};

/* Checks everything but the cells, and allocates nothing. */
bool npy_array_open(struct npy_array *array, struct span file, bool stack, struct account *account,
                    struct problem *problem);

/* Two steps of npy_array_open, for a file that is not in memory. `size` counts the bytes after the
 * header. The array gets its shape and strides, but no data. */
bool npy_check_data_size(const struct npy_header *header, size_t size, struct problem *problem);
bool npy_array_lay_out(struct npy_array *array, const struct npy_header *header, bool stack,
                       struct problem *problem);

/* Makes the array hold just the grid `source`, and reads that. */
bool npy_array_read_alone(struct npy_array *array, const struct npy_grid *source,
                          struct account *account, minhp_grid *grid, struct problem *problem);

/* Gets all the memory that npy_array_read needs. */
bool npy_array_reserve(struct npy_array *array, struct problem *problem);

/* The grid lasts until the next call, and may point into the file. */
bool npy_array_read(struct npy_array *array, size_t index, minhp_grid *grid,
                    struct problem *problem);

static inline bool npy_array_is_in_place(const struct npy_array *array) {
    return array->count > 0 && npy_cells_in_place(&array->first);
}

void npy_array_free(struct npy_array *array);

#endif
