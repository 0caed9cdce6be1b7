/* What input hands over and output writes up: one checked grid with its options, and its answer. */
#ifndef BASE_QUESTION_H
#define BASE_QUESTION_H

#include "base/problem.h"
#include "minhp.h"

enum format { FORMAT_JSON, FORMAT_TEXT, FORMAT_SVG };

enum { MAX_ID_SIZE = 256, MAX_RULE_ENTRIES = 4096 };

struct id {
    enum { ID_NONE, ID_NUMBER, ID_STRING } kind;
    int64_t number;
    char string[MAX_ID_SIZE + 1];
};

/* What the rules say of one stored value. */
struct tile {
    int32_t stored;
    int32_t value;
    bool is_wall;
};

/* All zero is the plain problem. */
struct rules {
    const struct tile *tiles; /* in order of their stored values, each of which occurs once */
    size_t tile_count;
    size_t wall_count; /* among the tiles */
    bool has_legend;   /* so that a cell without a tile is a fault */
    int64_t max_hp;    /* 0 for no cap */
};

/* Its pointers belong to the input that it was read from. */
struct question {
    minhp_grid grid; /* as stored */
    struct rules rules;
    bool path;
    bool table;
    const char *check; /* NULL, or moves that lead to the last room */
    struct id id;
    struct warnings warnings;
};

enum { MOST_LEVEL_WALLS = 4 };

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

struct answer {
    struct level level;
    int64_t min_hp;
    const char *moves;    /* NULL unless asked for */
    const int64_t *table; /* NULL unless asked for */
    int64_t check_min_hp; /* with question.check; MINHP_NO_NEED if it cannot be survived */
};

#endif
