/* Large buffers as mappings that outlive their users, because faulting in fresh pages costs as much
 * as scanning them. Whatever is mapped beyond what a user asked for is spare, and any thread may
 * take it away at any time, so reuse never makes a request hold more than it was charged. */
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

/* Makes *block, or a new one if that is NULL, `size` bytes long, and returns its memory, which may
 * have moved. On failure returns NULL and changes nothing. */
char *blocks_grow(struct blocks *blocks, struct block **block, size_t size);

void blocks_give_back(struct blocks *blocks, struct block *block);

/* Returns spare memory to the system until at most `keep` bytes of it are left. */
void blocks_trim(struct blocks *blocks, size_t keep);

#endif
