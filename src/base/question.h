/* The two types that connect the layers. The input layer makes a question: one checked grid with
 * its options. The job layer solves it into an answer. The output layer writes both. */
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
    minhp_grid grid;        /* the cells as they were sent, before any legend */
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

/* A question's grid in the form that the solver takes. The legend has been applied, and at most a
 * few values stand for walls. */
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

/* The starting health that a route takes, and the room that matters on it. */
struct rating {
    int64_t min_hp; /* MINHP_NO_NEED if the knight cannot survive */
    /* Where the knight is weakest. If he cannot survive, it is where he is stopped. It is no_room
     * if that was not worked out. */
    struct room room;
};

/* The least change that removes the cause of a `no_route`, and the route that it opens. */
struct remedy {
    const char *moves; /* NULL if the remedy was not worked out */

    size_t walls_to_open; /* if the walls are the cause: how many lie on that route */

    int64_t max_hp;         /* if the cap is the cause: the lowest one that leaves a route */
    struct room blocked_at; /* and where the knight dies on that route under the present cap */
};

/* Its rows and columns count in the whole grid, and not from the start. */
struct answer {
    struct level level;
    /* With no route, its room is the one that furthest_room (job/level.h) gives. */
    struct rating best;
    struct rating check;
    struct remedy remedy;
    char why_no_route[512]; /* set only if there is no route */
    bool is_sealed;         /* only if there is no route: the walls alone block every one */
    const char *moves;      /* the best route, or NULL if there is none or it was not wanted */
    /* The needs of the rectangle between the start and the exit, or NULL if they were not asked
     * for. */
    const int64_t *table;
};

static inline bool has_route(const struct answer *answer) {
    return answer->best.min_hp != MINHP_NO_NEED;
}

#endif
