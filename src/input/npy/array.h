/* A .npy file, as one grid or as a stack of them. header.c reads its start: the magic, the version
 * and a Python dict. array.c checks its shape, and cells.c converts the elements of one grid. */
#ifndef INPUT_NPY_ARRAY_H
#define INPUT_NPY_ARRAY_H

#include "base/buffer.h"
#include "base/problem.h"
#include "base/span.h"
#include "minhp.h"

#define NPY_MAGIC "\x93NUMPY"

enum {
    NPY_PREAMBLE_SIZE = 12, /* the magic, the version and the dict's length take at most this */
    NPY_KEPT_DIMENSIONS = 3
};

enum npy_type {
    NPY_INT8,
    NPY_UINT8,
    NPY_INT16,
    NPY_UINT16,
    NPY_INT32,
    NPY_UINT32,
    NPY_INT64,
    NPY_UINT64,
    NPY_FLOAT32,
    NPY_FLOAT64
};

/* A length or a size that size_t cannot hold is SIZE_MAX, which is more than any file has. */
struct npy_header {
    enum npy_type type;
    bool swapped; /* its byte order is not this machine's */
    bool fortran;
    size_t dimensions;
    size_t shape[NPY_KEPT_DIMENSIONS]; /* the first few lengths */
    size_t data_offset;
    size_t data_size; /* as promised */
};

static inline size_t npy_type_size(enum npy_type type) {
    static const unsigned char sizes[] = {1, 1, 2, 2, 4, 4, 8, 8, 4, 8};
    return sizes[type];
}

/* How many bytes npy_header_read needs, judged from the first NPY_PREAMBLE_SIZE. It is 0 if those
 * are damaged, and npy_header_read then says how. */
size_t npy_header_size(struct span start);

/* `start` begins with the magic and need not hold any data. A type that cannot be a cell fails. */
bool npy_header_read(struct span start, struct npy_header *header, struct problem *problem);

/* One grid within a file. It has at least one element. Strides are in bytes, and the data need not
 * be aligned. */
struct npy_grid {
    const char *data;
    enum npy_type type;
    bool swapped;
    size_t rows;
    size_t cols;
    size_t row_stride;
    size_t col_stride;
};

/* For npy_array_read. It reports the first invalid cell in reading order. */
bool npy_cells_read(const struct npy_grid *source, struct buffer *cells, minhp_grid *grid,
                    struct problem *problem);

/* A whole file in memory, which it borrows. */
struct npy_array {
    struct npy_grid first;
    size_t count; /* of grids */
    size_t grid_stride;
};

/* Checks everything but the cells, and allocates nothing. */
bool npy_array_open(struct npy_array *array, struct span file, bool stack, struct problem *problem);

/* Two steps of npy_array_open, for a file that is read as a stream. `size` counts the bytes after
 * the header. The array gets its shape and strides, but no pointer to data. */
bool npy_check_data_size(const struct npy_header *header, size_t size, struct problem *problem);
bool npy_array_lay_out(struct npy_array *array, const struct npy_header *header, bool stack,
                       struct problem *problem);

/* Reads one grid. If its elements are native 32-bit integers in order, the grid points into the
 * file. Otherwise they are converted into `cells`. */
bool npy_array_read(const struct npy_array *array, size_t index, struct buffer *cells,
                    minhp_grid *grid, struct problem *problem);

#endif
