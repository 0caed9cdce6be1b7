/* Grids to test with, and their answers worked out without the solver. */
#ifndef TESTS_GRIDS_H
#define TESTS_GRIDS_H

#include "base/buffer.h"
#include "minhp.h"

#define EXAMPLE "[[-2,-3,3],[-5,-10,1],[10,30,-5]]"

/* Aborts rather than return NULL. */
void *must_allocate(size_t size);

/* Release it with grid_free. */
minhp_grid grid_random(size_t rows, size_t cols, int32_t low, int32_t high, uint64_t seed);

/* Harm outweighs healing, or far rooms would not affect the answer. */
minhp_grid grid_deadly(size_t rows, size_t cols, uint64_t seed);

void grid_free(minhp_grid *grid);

/* The recurrence with no tricks. The caller frees the table. */
int64_t *plain_table(const minhp_grid *grid);
int64_t plain_min_hp(const minhp_grid *grid);

void put_grid_json(struct buffer *out, const minhp_grid *grid, const char *comma);
void put_repeated(struct buffer *out, const char *text, size_t times);

/* Appends one gzip member. */
void put_gzip(struct buffer *out, struct span plain);

#endif
