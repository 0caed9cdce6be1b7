#include "base/blocks.h"

#include <assert.h>
#include <stdlib.h>
#include <sys/mman.h>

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

char *blocks_grow(struct blocks *blocks, struct block **block, size_t size) {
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

void blocks_give_back(struct blocks *blocks, struct block *block) {
    pthread_mutex_lock(&blocks->lock);
    blocks->spare += block->used;
    block->used = 0;
    list_move(&blocks->idle, &block->link);
    pthread_mutex_unlock(&blocks->lock);
}

static void trim_list(struct blocks *blocks, struct link *head, size_t keep) {
    for (struct link *link = head->next; link != head && blocks->spare > keep;) {
        struct block *block = CONTAINER_OF(link, struct block, link);
        link = link->next;
        size_t spare = block->mapped - block->used;
        if (spare > 0 && munmap(block->memory + block->used, spare) == 0) {
            blocks->spare -= spare;
            block->mapped = block->used;
        }
        if (block->mapped == 0) {
            list_remove(&block->link);
            free(block);
        }
    }
}

void blocks_trim(struct blocks *blocks, size_t keep) {
    pthread_mutex_lock(&blocks->lock);
    trim_list(blocks, &blocks->idle, keep);
    trim_list(blocks, &blocks->lent, keep);
    pthread_mutex_unlock(&blocks->lock);
}
