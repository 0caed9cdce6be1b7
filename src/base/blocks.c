#include "base/blocks.h"

#include "base/span.h"

#include <assert.h>
#include <stdlib.h>
#include <sys/mman.h>

/* Unmapping is slow, and while it lasts Linux holds up any other thread that maps memory. So spare
 * memory goes back in slices of this size, and never under the lock. */
enum { SLICE = 1024 * 1024 };

struct block {
    struct link link;
    char *memory;
    size_t mapped;
    size_t used;
};

void blocks_init(struct blocks *blocks) {
    blocks->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    list_init(&blocks->idle);
    list_init(&blocks->lent);
    atomic_init(&blocks->spare, 0);
}

static struct block *map_block(struct blocks *blocks, size_t size) {
    struct block *block = malloc(sizeof *block);
    if (!block) {
        return NULL;
    }
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) {
        free(block);
        return NULL;
    }
    *block = (struct block){.memory = memory, .mapped = size};
    list_init(&block->link);
    list_move(&blocks->idle, &block->link);
    blocks->spare += size;
    return block;
}

static bool map_at_least(struct blocks *blocks, struct block *block, size_t size) {
    if (size <= block->mapped) {
        return true;
    }
    void *memory = mremap(block->memory, block->mapped, size, MREMAP_MAYMOVE);
    if (memory == MAP_FAILED) {
        return false;
    }
    blocks->spare += size - block->mapped;
    block->memory = memory;
    block->mapped = size;
    return true;
}

/* The block used last is the likeliest to be in the processor's cache. */
static struct block *pick_block(struct blocks *blocks, size_t size) {
    return list_empty(&blocks->idle) ? map_block(blocks, size)
                                     : CONTAINER_OF(blocks->idle.prev, struct block, link);
}

static char *try_to_grow(struct blocks *blocks, struct block **block, size_t size) {
    assert(size % BLOCK_STEP == 0);
    char *memory = NULL;
    pthread_mutex_lock(&blocks->lock);
    struct block *grown = *block ? *block : pick_block(blocks, size);
    if (grown && map_at_least(blocks, grown, size)) {
        list_move(&blocks->lent, &grown->link);
        blocks->spare -= size - grown->used;
        grown->used = size;
        memory = grown->memory;
        *block = grown;
    }
    pthread_mutex_unlock(&blocks->lock);
    return memory;
}

/* If the address space is limited, spare blocks may be the reason for a failure. So they are
 * unmapped before a second try. */
char *blocks_grow(struct blocks *blocks, struct block **block, size_t size) {
    char *memory = try_to_grow(blocks, block, size);
    if (!memory && blocks->spare > 0) {
        blocks_trim(blocks, 0);
        memory = try_to_grow(blocks, block, size);
    }
    return memory;
}

void blocks_give_back(struct blocks *blocks, struct block *block) {
    pthread_mutex_lock(&blocks->lock);
    blocks->spare += block->used;
    block->used = 0;
    list_move(&blocks->idle, &block->link);
    pthread_mutex_unlock(&blocks->lock);
}

/* Takes up to SLICE spare bytes off the end of the first block in the list that has some, and
 * returns their size. The caller must unmap them. */
static size_t cut_slice(struct blocks *blocks, struct link *head, char **slice) {
    for (struct link *link = head->next; link != head; link = link->next) {
        struct block *block = CONTAINER_OF(link, struct block, link);
        size_t size = at_most(block->mapped - block->used, SLICE);
        if (size == 0) {
            continue;
        }
        blocks->spare -= size;
        block->mapped -= size;
        *slice = block->memory + block->mapped;
        if (block->mapped == 0) {
            list_remove(&block->link);
            free(block);
        }
        return size;
    }
    return 0;
}

void blocks_trim(struct blocks *blocks, size_t keep) {
    while (blocks->spare > keep) {
        char *slice = NULL;
        pthread_mutex_lock(&blocks->lock);
        size_t size = cut_slice(blocks, &blocks->idle, &slice);
        size = size > 0 ? size : cut_slice(blocks, &blocks->lent, &slice);
        pthread_mutex_unlock(&blocks->lock);
        if (size > 0) {
            munmap(slice, size);
        }
    }
}
