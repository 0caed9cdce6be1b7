/* A level's rules, as they were given, and what they say of a stored value. */
#ifndef BASE_RULES_H
#define BASE_RULES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MAX_RULE_ENTRIES = 4096 };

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

/* Tiled keeps a tile's flips and turns in the top four bits of its number. */
static inline int32_t unflipped(int32_t stored) {
    return stored & 0x0FFFFFFF;
}

/* For messages only: whether it has such bits, above a number that a real tile set might reach. */
static inline bool looks_flipped(int32_t stored) {
    return unflipped(stored) != stored && unflipped(stored) < 1 << 20;
}

/* NULL if the rules do not name the value. The search does not branch on what it finds, since a
 * level's tiles follow each other in no order. */
static inline const struct tile *tile_named(const struct rules *rules, int32_t stored) {
    const struct tile *tile = rules->tiles;
    for (size_t count = rules->tile_count; count > 1; count -= count / 2) {
        tile += tile[count / 2].stored <= stored ? count / 2 : 0;
    }
    return rules->tile_count > 0 && tile->stored == stored ? tile : NULL;
}

#endif
