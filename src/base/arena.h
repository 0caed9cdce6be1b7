/* Memory for the many small allocations of a library such as cJSON. It is charged to an account,
 * and freed all at once. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include "base/buffer.h"

/* Initialise it as {.chunk.account = account}. */
struct arena {
    /* The newest chunk. Each chunk begins with the `struct buffer` of the one before it. */
    struct buffer chunk;
};

/* The memory is aligned for pointers and doubles. Returns NULL if there is none. */
void *arena_allocate(struct arena *arena, size_t size);
void arena_free(struct arena *arena);

#endif
