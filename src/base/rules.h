/* A level's rules: its walls, its legend and its cap on health. A stored value is a cell as it was
 * sent. The rules say which stored values are walls, and what the others do to health. */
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

/* A list that is sorted by stored value. Each stored value occurs once. */
struct tiles {
    const struct tile *list;
    size_t count;
};

enum { MOST_LEVEL_WALLS = 4, MEMO_SLOTS = 512 };

/* A cache for applying walls and a legend. It is created together with those two lists, so it
 * cannot go stale. All items of a batch that inherit the lists share it. */
struct tile_memo {
    bool is_ready;
    /* After the rules are applied, every wall has this value and no other room does. */
    int32_t wall;
    /* A hash table of recent lookups. Editors number their tiles 0, 1, 2 and so on, so two tiles
     * seldom share a slot. */
    struct slot {
        int32_t stored, value;
    } slots[MEMO_SLOTS];
};

/* A zeroed struct means no rules. */
struct rules {
    struct tiles walls;
    struct tiles legend;    /* If there is a legend, every cell must be in it or in the walls. */
    struct tile_memo *memo; /* NULL unless uses_memo */
    int64_t max_hp;         /* 0 for no cap */
};

static inline size_t tile_count(const struct rules *rules) {
    return rules->walls.count + rules->legend.count;
}

static inline bool has_legend(const struct rules *rules) {
    return rules->legend.count > 0;
}

/* The solver can compare each cell with a few walls. With more walls, or with a legend, the cells
 * are first translated into a new grid. */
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

/* A binary search without branches. Tiles come in no order, so branches would be mispredicted. */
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

/* Returns the tile of a stored value, without its flips. But if a rule names the value itself, it
 * is a tile of its own. src/web/level.js has the same rule for the page. */
static inline int32_t tile_of(const struct rules *rules, int32_t stored) {
    return has_flips(stored) && !tile_named(rules, stored) ? without_flips(stored) : stored;
}

#endif
