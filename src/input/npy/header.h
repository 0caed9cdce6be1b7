/* The start of a .npy file: the magic, the version, and a Python dict that describes the array. */
#ifndef INPUT_NPY_HEADER_H
#define INPUT_NPY_HEADER_H

#include "base/problem.h"
#include "base/span.h"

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

#endif
