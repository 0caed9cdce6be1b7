/* What input hands over and output writes up: one checked grid with its options, and its answer. */
#ifndef BASE_QUESTION_H
#define BASE_QUESTION_H

#include "base/options.h"
#include "base/problem.h"
#include "minhp.h"

enum { MAX_ID_SIZE = 256 };

struct id {
    enum { ID_NONE, ID_NUMBER, ID_STRING } kind;
    int64_t number;
    char string[MAX_ID_SIZE + 1];
};

struct room {
    size_t row;
    size_t col;
};

static const struct room no_room = {NOWHERE, NOWHERE};

static inline bool is_same_room(struct room one, struct room other) {
    return one.row == other.row && one.col == other.col;
}

static inline int32_t cell_at(const minhp_grid *grid, struct room room) {
    return grid->cells[room.row * grid->cols + room.col];
}

/* Its pointers belong to the input that it was read from. */
struct question {
    minhp_grid grid;        /* as stored */
    struct options options; /* its `check` has no white space, and leads from `start` to `exit` */
    struct room start;
    struct room exit; /* neither above nor left of the start */
    struct id id;
    struct warnings warnings;
};

/* The size of the rectangle between the start and the exit, which holds every route. */
static inline size_t rows_between(const struct question *question) {
    return question->exit.row - question->start.row + 1;
}

static inline size_t cols_between(const struct question *question) {
    return question->exit.col - question->start.col + 1;
}

/* How many entries `echo` adds to an answer: one for each room, wall and entry of the legend. */
static inline size_t echoed_entries(const struct question *question) {
    const minhp_grid *grid = &question->grid;
    return question->options.echo ? grid->rows * grid->cols + tile_count(&question->options.rules)
                                  : 0;
}

/* A question's grid once the legend has been applied, with few enough walls to solve it quickly. */
struct level {
    minhp_grid grid;
    int32_t walls[MOST_LEVEL_WALLS];
    size_t wall_count;
    int64_t max_hp;
};

static inline bool level_is_wall(const struct level *level, int32_t cell) {
    for (size_t k = 0; k < level->wall_count; k++) {
        if (level->walls[k] == cell) {
            return true;
        }
    }
    return false;
}

/* How a knight fares on a route, or on the best of all. */
struct rating {
    int64_t min_hp;   /* MINHP_NO_NEED if he cannot survive */
    struct room room; /* where he is weakest; or else where he is stopped; or no_room if unknown */
};

/* The least change that removes the cause of a `no_route`, and the route that it opens. */
struct remedy {
    const char *moves; /* NULL if the remedy was not worked out */

    size_t wall_count; /* if the walls are the cause: how many lie on that route */

    int64_t max_hp;         /* if the cap is the cause: the lowest one that leaves a route */
    struct room blocked_at; /* and where the knight dies on that route under the present cap */
};

/* Every room in it is counted in the whole grid. */
struct answer {
    struct level level;
    struct rating best; /* with no route, its room is the furthest that can be reached */
    struct rating check;
    struct remedy remedy;
    char why_no_route[512]; /* only if there is none */
    bool is_sealed;         /* the walls alone block every route */
    const char *moves;      /* NULL unless there is a route, and it was needed */
    const int64_t *table;   /* NULL unless asked for; of the rectangle alone */
};

static inline bool has_route(const struct answer *answer) {
    return answer->best.min_hp != MINHP_NO_NEED;
}

#endif
