/* A cache of memory mappings for large buffers. Touching fresh pages costs as much as scanning
 * them, so a mapping is kept when its buffer is freed, and the next buffer reuses it.
 *
 * The part of a mapping that no buffer uses is called spare. Any thread may unmap spare memory at
 * any time. So a request never holds more than it was charged for, even in a large mapping. */
#ifndef BASE_BLOCKS_H
#define BASE_BLOCKS_H

#include "base/list.h"

#include <pthread.h>
#include <stdatomic.h>

/* Sizes are multiples of this, which every page size divides. */
enum { BLOCK_STEP = 64 * 1024 };

struct block;

struct blocks {
    pthread_mutex_t lock;
    struct link idle; /* least recently used first */
    struct link lent;
    atomic_size_t spare;
};

void blocks_init(struct blocks *blocks);

/* Grows *block to `size` bytes, and returns its memory, which may have moved. If *block is NULL, it
 * takes a block from the cache or maps a new one. On failure it returns NULL and changes
 * nothing. */
char *blocks_grow(struct blocks *blocks, struct block **block, size_t size);

void blocks_give_back(struct blocks *blocks, struct block *block);

/* Returns spare memory to the system until at most `keep` bytes of it are left. */
void blocks_trim(struct blocks *blocks, size_t keep);

#endif
