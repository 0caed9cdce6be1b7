#include "input/npy/array.h"

#include "input/grid_fault.h"

#include <assert.h>

bool npy_check_data_size(const struct npy_header *header, size_t size, struct problem *problem) {
    if (header->data_size == SIZE_MAX) {
        return fail(problem, PROBLEM_INVALID_ENCODING,
                    "The .npy header promises more data than any file can hold.");
    }
    return size == header->data_size ||
           fail(problem, PROBLEM_INVALID_ENCODING,
                "The .npy header promises %zu bytes of data, but %zu follow it. %s",
                header->data_size, size,
                size < header->data_size
                    ? "The file was cut short, or was not handled as binary data."
                    : "Save one array to a file, and add nothing to it.");
}

static bool check_dimensions(size_t dimensions, bool stack, struct problem *problem) {
    if (dimensions == (stack ? 3 : 2)) {
        return true;
    }
    enum hint hint = dimensions == 2   ? HINT_ONE_GRID
                     : dimensions == 3 ? HINT_SEVERAL_GRIDS
                                       : HINT_NONE;
    fail(problem, PROBLEM_NOT_A_GRID, "The array has %zu dimension%s, but %s.%s", dimensions,
         dimensions == 1 ? "" : "s",
         stack ? "a batch has 3: grids, rows and columns" : "a grid has 2: rows and columns",
         hint == HINT_NONE ? " Give it that shape with array.reshape." : "");
    return with_hint(problem, hint);
}

static bool check_sides(size_t rows, size_t cols, struct problem *problem) {
    if (rows == 0 || cols == 0) {
        return fail(problem, PROBLEM_EMPTY_GRID,
                    "The array has no %s, and a grid needs at least one room.",
                    rows == 0 ? "rows" : "columns");
    }
    return (rows <= MINHP_MAX_SIDE || fail_side(problem, "rows")) &&
           (cols <= MINHP_MAX_SIDE || fail_side(problem, "columns"));
}

/* In Fortran order the first index changes fastest, so the grids of a stack are interleaved. */
static void set_strides(struct npy_array *array, bool fortran) {
    struct npy_grid *grid = &array->first;
    size_t size = npy_type_size(grid->type);
    grid->row_stride = size * (fortran ? array->count : grid->cols);
    grid->col_stride = fortran ? grid->row_stride * grid->rows : size;
    array->grid_stride = fortran ? size : grid->row_stride * grid->rows;
}

bool npy_array_lay_out(struct npy_array *array, const struct npy_header *header, bool stack,
                       struct problem *problem) {
    const size_t *sides = &header->shape[stack ? 1 : 0];
    if (!check_dimensions(header->dimensions, stack, problem) ||
        !check_sides(sides[0], sides[1], problem)) {
        return false;
    }
    *array = (struct npy_array){
        .first = {.type = header->type,
                  .swapped = header->swapped,
                  .rows = sides[0],
                  .cols = sides[1]},
        .count = stack ? header->shape[0] : 1,
    };
    set_strides(array, header->fortran);
    return true;
}

bool npy_array_open(struct npy_array *array, struct span file, bool stack,
                    struct problem *problem) {
    struct npy_header header = {0};
    if (!npy_header_read(file, &header, problem) ||
        !npy_check_data_size(&header, span_size(file) - header.data_offset, problem) ||
        !npy_array_lay_out(array, &header, stack, problem)) {
        return false;
    }
    array->first.data = file.at + header.data_offset;
    return true;
}

bool npy_array_read(const struct npy_array *array, size_t index, struct buffer *cells,
                    minhp_grid *grid, struct problem *problem) {
    assert(index < array->count);
    struct npy_grid source = array->first;
    source.data += index * array->grid_stride;
    return npy_cells_read(&source, cells, grid, problem);
}
