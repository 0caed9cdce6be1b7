#include "base/arena.h"

enum { ALIGNMENT = 8, FIRST_CHUNK = 512, LARGEST_CHUNK = 1024 * 1024 };

/* Kept out of line, so that arena_allocate has no registers to save. */
__attribute__((noinline)) static void *allocate_in_new_chunk(struct arena *arena, size_t wanted) {
    size_t size = arena->chunk.data ? 4 * arena->chunk.capacity : FIRST_CHUNK;
    size = size < LARGEST_CHUNK ? size : LARGEST_CHUNK;
    size_t required = wanted + sizeof arena->chunk;
    struct buffer chunk = {.account = arena->chunk.account};
    if (!buffer_reserve(&chunk, size > required ? size : required)) {
        return NULL;
    }
    buffer_append(&chunk, &arena->chunk, sizeof arena->chunk);
    arena->chunk = chunk;
    arena->chunk.size += wanted;
    return buffer_end(&chunk);
}

void *arena_allocate(struct arena *arena, size_t size) {
    struct buffer *chunk = &arena->chunk;
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (size >= chunk->capacity - chunk->size) {
        return allocate_in_new_chunk(arena, size);
    }
    chunk->size += size;
    return chunk->data + chunk->size - size;
}

void arena_free(struct arena *arena) {
    while (arena->chunk.data) {
        struct buffer last = arena->chunk;
        memcpy(&arena->chunk, last.data, sizeof arena->chunk);
        buffer_free(&last);
    }
}
