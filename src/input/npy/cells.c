/* Converts the elements of a .npy grid, of any type and order, into 32-bit cells. */
#include "input/npy/array.h"

#include "input/cells/number.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Inlined with a constant type, each of these shrinks to the few instructions for that type. */
#define SPECIALISED static inline __attribute__((always_inline))

/* At -O2, GCC vectorises a loop only if it knows the count. */
enum { BLOCK = 16 };

/* Elements that become consecutive cells. */
struct elements {
    const char *data;
    size_t count;
    size_t stride;
    bool swapped;
};

SPECIALISED uint64_t load_bits(const char *at, enum npy_type type, bool swapped) {
    uint16_t two;
    uint32_t four;
    uint64_t eight;
    switch (npy_type_size(type)) {
    case sizeof two:
        memcpy(&two, at, sizeof two);
        return swapped ? __builtin_bswap16(two) : two;
    case sizeof four:
        memcpy(&four, at, sizeof four);
        return swapped ? __builtin_bswap32(four) : four;
    case sizeof eight:
        memcpy(&eight, at, sizeof eight);
        return swapped ? __builtin_bswap64(eight) : eight;
    default:
        return (unsigned char)*at;
    }
}

SPECIALISED double real_of(uint64_t bits, enum npy_type type) {
    union {
        uint32_t bits;
        float value;
    } narrow = {(uint32_t)bits};
    union {
        uint64_t bits;
        double value;
    } wide = {bits};
    return type == NPY_FLOAT32 ? narrow.value : wide.value;
}

SPECIALISED uint64_t bits_of(double value) {
    union {
        double value;
        uint64_t bits;
    } wide = {value};
    return wide.bits;
}

/* Converts a double, and returns 0 if it was a valid cell. A cast would be undefined for NaN and
 * for huge values. Adding 1.5 * 2^52 is always defined, and leaves a whole number in the low bits.
 * The value is valid if it equals that number. The shift makes a difference of -0.0 count as 0. */
SPECIALISED uint64_t convert_real(double value, int32_t *cell) {
    int32_t whole = (int32_t)(uint32_t)bits_of(value + 0x1.8p52);
    *cell = whole;
    return bits_of(value - whole) << 1;
}

/* Returns 0 if the element is a valid cell, so that a loop can gather faults without a branch. */
SPECIALISED uint64_t convert_element(uint64_t bits, enum npy_type type, int32_t *cell) {
    switch (type) {
    case NPY_FLOAT32:
    case NPY_FLOAT64:
        return convert_real(real_of(bits, type), cell);
    case NPY_INT8:
        *cell = (int32_t)(bits ^ 0x80) - 0x80;
        return 0;
    case NPY_INT16:
        *cell = (int16_t)bits;
        return 0;
    case NPY_INT32:
        *cell = (int32_t)bits;
        return 0;
    case NPY_INT64:
        *cell = (int32_t)bits;
        return (bits + (UINT64_C(1) << 31)) >> 32;
    default:
        *cell = (int32_t)bits;
        return bits >> 31;
    }
}

SPECIALISED uint64_t convert_block(const char *restrict data, enum npy_type type,
                                   int32_t *restrict cells) {
    uint64_t faults = 0;
    for (size_t k = 0; k < BLOCK; k++) {
        faults |= convert_element(load_bits(data + k * npy_type_size(type), type, false), type,
                                  &cells[k]);
    }
    return faults;
}

SPECIALISED bool convert_elements_of(struct elements elements, enum npy_type type, int32_t *cells) {
    uint64_t faults = 0;
    size_t done = 0;
    if (elements.stride == npy_type_size(type) && !elements.swapped) {
        for (; done + BLOCK <= elements.count; done += BLOCK) {
            faults |= convert_block(elements.data + done * elements.stride, type, cells + done);
        }
    }
    for (; done < elements.count; done++) {
        uint64_t bits = load_bits(elements.data + done * elements.stride, type, elements.swapped);
        faults |= convert_element(bits, type, &cells[done]);
    }
    return faults == 0;
}

static bool convert_elements(struct elements elements, enum npy_type type, int32_t *cells) {
    switch (type) {
    case NPY_INT8:
        return convert_elements_of(elements, NPY_INT8, cells);
    case NPY_UINT8:
        return convert_elements_of(elements, NPY_UINT8, cells);
    case NPY_INT16:
        return convert_elements_of(elements, NPY_INT16, cells);
    case NPY_UINT16:
        return convert_elements_of(elements, NPY_UINT16, cells);
    case NPY_INT32:
        return convert_elements_of(elements, NPY_INT32, cells);
    case NPY_UINT32:
        return convert_elements_of(elements, NPY_UINT32, cells);
    case NPY_INT64:
        return convert_elements_of(elements, NPY_INT64, cells);
    case NPY_UINT64:
        return convert_elements_of(elements, NPY_UINT64, cells);
    case NPY_FLOAT32:
        return convert_elements_of(elements, NPY_FLOAT32, cells);
    case NPY_FLOAT64:
        return convert_elements_of(elements, NPY_FLOAT64, cells);
    }
    return false;
}

/* Writes the value with just enough digits to be exact, so that 3.0000001 is not shown as 3. */
static void spell_real(double value, enum npy_type type, char *text, size_t size) {
    for (int digits = 6; digits <= 17; digits++) {
        snprintf(text, size, "%.*g", digits, value);
        if ((type == NPY_FLOAT32 ? strtof(text, NULL) : strtod(text, NULL)) == value) {
            return;
        }
    }
}

static bool fail_element(uint64_t bits, enum npy_type type, struct place place,
                         struct problem *problem) {
    char text[32];
    struct number number = {.kind = NUMBER_HUGE};
    if (type == NPY_FLOAT32 || type == NPY_FLOAT64) {
        double value = real_of(bits, type);
        if (isnan(value)) {
            return fail_at(problem, PROBLEM_INVALID_CELL, place,
                           "is NaN, which is not a number. Give every room a value.");
        }
        spell_real(value, type, text, sizeof text);
        number.kind = value > INT32_MIN && value < INT32_MAX ? NUMBER_FRACTION : NUMBER_HUGE;
    } else if (type == NPY_INT64) {
        snprintf(text, sizeof text, "%" PRId64, (int64_t)bits);
    } else {
        snprintf(text, sizeof text, "%" PRIu64, bits);
    }
    if (type != NPY_FLOAT32 && type != NPY_FLOAT64 && bits <= UINT32_MAX) {
        number = (struct number){.kind = NUMBER_WHOLE, .value = (int64_t)bits};
    }
    return fail_at(problem, PROBLEM_INVALID_CELL, place, "is %s, %s", text, number_fault(number));
}

static const char *element_at(const struct npy_grid *grid, size_t row, size_t col) {
    return grid->data + row * grid->row_stride + col * grid->col_stride;
}

/* It is slow, and only for finding the first invalid cell. */
static bool check_cells(const struct npy_grid *grid, struct problem *problem) {
    for (size_t row = 0; row < grid->rows; row++) {
        for (size_t col = 0; col < grid->cols; col++) {
            uint64_t bits = load_bits(element_at(grid, row, col), grid->type, grid->swapped);
            if (convert_element(bits, grid->type, &(int32_t){0}) != 0) {
                return fail_element(bits, grid->type, (struct place){row, col, NOWHERE}, problem);
            }
        }
    }
    return true;
}

static bool is_packed(const struct npy_grid *grid) {
    size_t size = npy_type_size(grid->type);
    return grid->col_stride == size && grid->row_stride == grid->cols * size;
}

/* In Fortran order, the elements of a column lie side by side. A square patch of columns is
 * converted into a small array that fits the cache. That array is then written out row by row. So
 * memory is both read and written in order. */
enum { PATCH = 64 };

static void write_crosswise(int32_t patch[PATCH][PATCH], size_t cols, size_t rows, int32_t *cells,
                            size_t width) {
    for (size_t row = 0; row < rows; row++) {
        for (size_t col = 0; col < cols; col++) {
            cells[row * width + col] = patch[col][row];
        }
    }
}

static bool convert_crosswise(const struct npy_grid *grid, int32_t *cells) {
    int32_t patch[PATCH][PATCH];
    bool valid = true;
    for (size_t col = 0; col < grid->cols; col += PATCH) {
        size_t cols = at_most(PATCH, grid->cols - col);
        for (size_t row = 0; row < grid->rows; row += PATCH) {
            struct elements elements = {NULL, at_most(PATCH, grid->rows - row), grid->row_stride,
                                        grid->swapped};
            for (size_t k = 0; k < cols; k++) {
                elements.data = element_at(grid, row, col + k);
                valid &= convert_elements(elements, grid->type, patch[k]);
            }
            write_crosswise(patch, cols, elements.count, cells + row * grid->cols + col,
                            grid->cols);
        }
    }
    return valid;
}

bool npy_cells_read(const struct npy_grid *source, struct buffer *cells, minhp_grid *grid,
                    struct problem *problem) {
    struct elements elements = {source->data, source->rows * source->cols, source->col_stride,
                                source->swapped};
    *grid = (minhp_grid){(const void *)source->data, source->rows, source->cols};
    if (source->type == NPY_INT32 && !source->swapped && is_packed(source) &&
        (uintptr_t)source->data % _Alignof(int32_t) == 0) {
        return true;
    }
    if (elements.count > SIZE_MAX / sizeof(int32_t) ||
        !buffer_reserve(cells, elements.count * sizeof(int32_t))) {
        return fail_no_memory(problem);
    }
    int32_t *converted = (int32_t *)(void *)cells->data;
    grid->cells = converted;
    bool valid = is_packed(source) ? convert_elements(elements, source->type, converted)
                                   : convert_crosswise(source, converted);
    return valid || check_cells(source, problem);
}
