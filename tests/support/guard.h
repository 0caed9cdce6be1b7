/* A copy of some bytes against a page that faults, which catches what ASan cannot see. */
#ifndef TESTS_GUARD_H
#define TESTS_GUARD_H

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

struct guarded {
    char *bytes;
    char *mapping;
    size_t mapped;
};

/* The page comes right after the bytes, or right before them. */
static inline struct guarded guard(const void *bytes, size_t size, bool after) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size_t usable = (size / page + 1) * page;
    char *mapping = mmap(NULL, usable + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED || mprotect(mapping + page, usable, PROT_READ | PROT_WRITE) != 0) {
        abort();
    }
    char *copy = memcpy(mapping + page + (after ? usable - size : 0), bytes, size);
    return (struct guarded){copy, mapping, usable + 2 * page};
}

static inline void unguard(struct guarded guarded) {
    munmap(guarded.mapping, guarded.mapped);
}

#endif
