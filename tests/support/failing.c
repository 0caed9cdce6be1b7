#include "support/failing.h"

#include "base/arena.h"

#include <errno.h>
#include <sys/mman.h>

static atomic_long countdown;
static atomic_bool failed;

void fail_allocation(size_t nth) {
    countdown = (long)nth;
    failed = false;
}

bool allocation_failed(void) {
    return failed;
}

static bool must_fail(void) {
    if (countdown <= 0 || --countdown != 0) {
        return false;
    }
    failed = true;
    errno = ENOMEM;
    return true;
}

#define WRAP(name, failure, parameters, arguments)                                                 \
    void *real_##name parameters __asm__("__real_" #name);                                         \
    void *wrap_##name parameters __asm__("__wrap_" #name);                                         \
    void *wrap_##name parameters {                                                                 \
        return must_fail() ? (failure) : real_##name arguments;                                    \
    }

/* clang-format off */
WRAP(malloc, NULL, (size_t size), (size))
WRAP(calloc, NULL, (size_t count, size_t size), (count, size))
WRAP(realloc, NULL, (void *old, size_t size), (old, size))
WRAP(arena_allocate, NULL, (struct arena *arena, size_t size), (arena, size))
WRAP(mmap, MAP_FAILED, (void *at, size_t size, int access, int flags, int fd, off_t offset),
     (at, size, access, flags, fd, offset))
WRAP(mremap, MAP_FAILED, (void *old, size_t old_size, size_t size, int flags),
     (old, old_size, size, flags))
