/* A level's rules, as they were given, and what they say of a stored value. */
#ifndef BASE_RULES_H
#define BASE_RULES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MAX_LIST_ENTRIES = 4096 };

/* What a rule says of one stored value. */
struct tile {
    int32_t stored;
    int32_t value; /* 0 for a wall */
    bool is_wall;
};

/* In order of their stored values, each of which occurs once. */
struct tiles {
    const struct tile *list;
    size_t count;
};

enum { MOST_LEVEL_WALLS = 4, MEMO_SLOTS = 512 };

/* What the job has worked out from a pair of walls and legend. It is made with that pair, so all
 * grids that inherit the pair share it, and nothing in it can go stale. */
struct tile_memo {
    bool is_ready;
    int32_t wall; /* a value that no room has under the rules, and so stands for every wall */
    /* The stored values that were last looked up, each in the slot that its low bits name. Tiles
     * are numbered in a row, so they seldom meet in a slot, and few rooms need a search. */
    struct slot {
        int32_t stored, value;
    } slots[MEMO_SLOTS];
};

/* All zero is the plain problem. */
struct rules {
    struct tiles walls;
    struct tiles legend;    /* unless it is empty, a cell that no rule names is a fault */
    struct tile_memo *memo; /* NULL unless needs_memo */
    int64_t max_hp;         /* 0 for no cap */
};

static inline size_t tile_count(const struct rules *rules) {
    return rules->walls.count + rules->legend.count;
}

static inline bool has_legend(const struct rules *rules) {
    return rules->legend.count > 0;
}

/* The solver takes a few walls as they are. Under any other rules the cells are translated. */
static inline bool uses_memo(size_t wall_count, size_t legend_count) {
    return legend_count > 0 || wall_count > MOST_LEVEL_WALLS;
}

/* Tiled keeps a tile's flips and turns in the top four bits of its number. A small negative number
 * has those bits too, but it also has the next one, which no real tile set reaches. */
static inline bool has_flips(int32_t stored) {
    return (uint32_t)stored >> 28 != 0 && (stored & 1 << 27) == 0;
}

static inline int32_t without_flips(int32_t stored) {
    return has_flips(stored) ? stored & 0x0FFFFFFF : stored;
}

/* The search does not branch on what it finds, since a level's tiles follow each other in no
 * order. */
static inline const struct tile *tiles_find(struct tiles tiles, int32_t stored) {
    const struct tile *tile = tiles.list;
    for (size_t count = tiles.count; count > 1; count -= count / 2) {
        tile += tile[count / 2].stored <= stored ? count / 2 : 0;
    }
    return tiles.count > 0 && tile->stored == stored ? tile : NULL;
}

/* NULL if the rules do not name the value. A wall wins over the legend. */
static inline const struct tile *tile_named(const struct rules *rules, int32_t stored) {
    const struct tile *wall = tiles_find(rules->walls, stored);
    return wall ? wall : tiles_find(rules->legend, stored);
}

/* The tile that a stored value is. A value that a rule names is a tile of its own, whatever its top
 * bits. src/web/level.js has the same rule for the page. */
static inline int32_t tile_of(const struct rules *rules, int32_t stored) {
    return has_flips(stored) && !tile_named(rules, stored) ? without_flips(stored) : stored;
}

#endif
