/* Walls and the cap in 64 bits: the portable kernel, and the need of a given route. */
#include "solver/kernel.h"

#include <assert.h>

/* Does not stop at a match, since a branch on where the walls lie would often be mispredicted. */
static inline bool is_wall(const minhp_rules *rules, int32_t cell) {
    bool found = false;
    for (size_t w = 0; w < rules->wall_count; w++) {
        found |= rules->walls[w] == cell;
    }
    return found;
}

/* One comparison finds every kind of dead room. An infinite `next` is still above the cap after any
 * healing. A wall gets a cap of 0, which no need fits. */
static inline int64_t need_before(const minhp_rules *rules, int64_t next, int32_t cell) {
    int64_t cap = rules->max_hp & ((int64_t)is_wall(rules, cell) - 1);
    int64_t need = next - cell < 1 ? 1 : next - cell;
    return need > cap ? INFINITE_NEED : need;
}

/* Inlined, so that a constant count of walls leaves no loop over them. */
static inline __attribute__((always_inline)) void solve_row(const struct sweep *sweep, size_t row,
                                                            size_t wall_count) {
    const minhp_rules rules = {sweep->rules->walls, wall_count, sweep->rules->max_hp};
    const int32_t *cells = sweep->grid.cells + row * sweep->grid.cols;
    uint8_t *descents = sweep->descents ? row_descents(sweep, row) : NULL;
    unsigned lane = row_lane(sweep, row);
    int64_t *need = sweep->need;
    int64_t right = INFINITE_NEED;
    for (size_t j = sweep->grid.cols; j-- > 0;) {
        int64_t below = need[j];
        if (descents) {
            descents[j] |= (uint8_t)((below < right) << lane);
        }
        right = need[j] = need_before(&rules, below < right ? below : right, cells[j]);
    }
}

static void store_row(int64_t *to, const int64_t *need, size_t cols) {
    for (size_t j = 0; j < cols; j++) {
        to[j] = need[j] == INFINITE_NEED ? MINHP_NO_NEED : need[j];
    }
}

void minhp_sweep_portable_with_rules(const struct sweep *sweep, size_t rows) {
    assert(sweep->rules->max_hp >= 1 && sweep->rules->max_hp <= MINHP_MAX_HP);
    size_t cols = sweep->grid.cols;
    for (size_t row = rows; row-- > 0;) {
        if (sweep->rules->wall_count == 1) {
            solve_row(sweep, row, 1);
        } else {
            solve_row(sweep, row, sweep->rules->wall_count);
        }
        if (sweep->table) {
            store_row(sweep->table + row * cols, sweep->need, cols);
        }
    }
}

int64_t minhp_route_need(const minhp_grid *grid, const minhp_rules *rules, const char *moves) {
    size_t room = grid->rows * grid->cols - 1;
    int64_t need = need_before(rules, 1, grid->cells[room]);
    for (size_t step = grid->rows + grid->cols - 2; step-- > 0;) {
        room -= moves[step] == 'D' || moves[step] == 'd' ? grid->cols : 1;
        need = need_before(rules, need, grid->cells[room]);
    }
    assert(room == 0);
    return need;
}
