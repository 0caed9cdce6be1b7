/* Memory for a library's many small allocations: charged to an account, and freed all at once. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include "base/buffer.h"

/* Start one as {.chunk.account = account}. */
struct arena {
    struct buffer chunk; /* starts with a copy of the `struct buffer` of the chunk before it */
};

/* Aligned for pointers and doubles; NULL when there is no memory. */
void *arena_allocate(struct arena *arena, size_t size);
void arena_free(struct arena *arena);

#endif
