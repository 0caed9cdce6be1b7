/* Writes .npy files, sound or not. It is all inline, so that the fuzzer can use it too. */
#ifndef TESTS_NPY_H
#define TESTS_NPY_H

#include "base/buffer.h"
#include "input/npy/array.h"

#include <stdio.h>

struct npy_form {
    const char *descr; /* an order mark, a letter and a size, such as "<i4" */
    bool fortran;
    bool stack;
    size_t version;      /* 0 for 1 */
    size_t misalignment; /* how far past a multiple of 64 the data starts */
};

static inline void put_npy_bits(struct buffer *out, uint64_t bits, size_t size, bool big_endian) {
    for (size_t k = 0; k < size; k++) {
        buffer_append(
            out, &(unsigned char){(unsigned char)(bits >> 8 * (big_endian ? size - 1 - k : k))}, 1);
    }
}

/* Only the form's version and misalignment matter here. */
static inline void put_npy_header(struct buffer *out, const char *dict, struct npy_form form) {
    size_t length_size = form.version > 1 ? 4 : 2;
    size_t padding = 63 - (8 + length_size + strlen(dict)) % 64 + form.misalignment;
    buffer_put(out, NPY_MAGIC);
    put_npy_bits(out, form.version ? form.version : 1, 2, false);
    put_npy_bits(out, strlen(dict) + padding + 1, length_size, false);
    buffer_printf(out, "%s%*s\n", dict, (int)padding, "");
}

/* An integer type must be able to hold the value. */
static inline void put_npy_element(struct buffer *out, const char *descr, double value) {
    size_t size = (size_t)(descr[2] - '0');
    union {
        double wide;
        float narrow;
        uint64_t wide_bits;
        uint32_t narrow_bits;
    } real = {value};
    uint64_t bits = real.wide_bits;
    if (descr[1] != 'f') {
        bits = value < 0 ? (uint64_t)(int64_t)value : (uint64_t)value;
    } else if (size == sizeof(float)) {
        real.narrow = (float)value;
        bits = real.narrow_bits;
    }
    put_npy_bits(out, bits, size, descr[0] == '>');
}

/* The values come in reading order, grid after grid. Unless it is a stack, count must be 1. */
static inline void put_npy(struct buffer *out, struct npy_form form, const double *values,
                           size_t count, size_t rows, size_t cols) {
    char grids[32] = "";
    char dict[160];
    if (form.stack) {
        snprintf(grids, sizeof grids, "%zu, ", count);
    }
    snprintf(dict, sizeof dict, "{'descr': '%s', 'fortran_order': %s, 'shape': (%s%zu, %zu), }",
             form.descr, form.fortran ? "True" : "False", grids, rows, cols);
    put_npy_header(out, dict, form);
    for (size_t k = 0; k < count * rows * cols; k++) {
        size_t transposed = (k % count * rows + k / count % rows) * cols + k / count / rows;
        put_npy_element(out, form.descr, values[form.fortran ? transposed : k]);
    }
}

#endif
