#include "support/grids.h"

#include "support/random.h"

#include <stdlib.h>
#include <zlib.h>

void *must_allocate(size_t size) {
    void *memory = calloc(size ? size : 1, 1);
    if (!memory) {
        abort();
    }
    return memory;
}

minhp_grid grid_random(size_t rows, size_t cols, int32_t low, int32_t high, uint64_t seed) {
    int32_t *cells = must_allocate(rows * cols * sizeof *cells);
    for (size_t k = 0; k < rows * cols; k++) {
        cells[k] = random_between(&seed, low, high);
    }
    return (minhp_grid){cells, rows, cols};
}

minhp_grid grid_deadly(size_t rows, size_t cols, uint64_t seed) {
    return grid_random(rows, cols, -1000, 200, seed);
}

void grid_free(minhp_grid *grid) {
    free((void *)grid->cells);
    grid->cells = NULL;
}

int64_t *plain_table(const minhp_grid *grid) {
    size_t cols = grid->cols;
    size_t count = grid->rows * cols;
    int64_t *need = must_allocate(count * sizeof *need);
    for (size_t k = count; k-- > 0;) {
        int64_t right = (k + 1) % cols ? need[k + 1] : INT64_MAX;
        int64_t below = k + cols < count ? need[k + cols] : INT64_MAX;
        int64_t next = k == count - 1 ? 1 : right < below ? right : below;
        need[k] = next - grid->cells[k] < 1 ? 1 : next - grid->cells[k];
    }
    return need;
}

int64_t plain_min_hp(const minhp_grid *grid) {
    int64_t *table = plain_table(grid);
    int64_t min_hp = table[0];
    free(table);
    return min_hp;
}

void put_grid_json(struct buffer *out, const minhp_grid *grid, const char *comma) {
    buffer_put(out, "[[");
    for (size_t k = 0; k < grid->rows * grid->cols; k++) {
        if (k > 0) {
            buffer_put(out, k % grid->cols ? "" : "]");
            buffer_put(out, comma);
            buffer_put(out, k % grid->cols ? "" : "[");
        }
        buffer_printf(out, "%d", (int)grid->cells[k]);
    }
    buffer_put(out, "]]");
}

void put_repeated(struct buffer *out, const char *text, size_t times) {
    for (size_t size = strlen(text); times > 0; times--) {
        buffer_append(out, text, size);
    }
}

void put_gzip(struct buffer *out, struct span plain) {
    z_stream zlib = {.next_in = (Bytef *)plain.at, .avail_in = (uInt)span_size(plain)};
    if (deflateInit2(&zlib, Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY) !=
            Z_OK ||
        !buffer_reserve(out, deflateBound(&zlib, zlib.avail_in))) {
        abort();
    }
    zlib.next_out = (Bytef *)buffer_end(out);
    zlib.avail_out = (uInt)(out->capacity - out->size);
    if (deflate(&zlib, Z_FINISH) != Z_STREAM_END) {
        abort();
    }
    out->size += zlib.total_out;
    deflateEnd(&zlib);
}
