/* Seeded randomness, the same on every machine. */
#ifndef TESTS_RANDOM_H
#define TESTS_RANDOM_H

#include <stddef.h>
#include <stdint.h>

/* A linear congruential generator, of which only the good high bits are used. */
static inline uint32_t random_next(uint64_t *state) {
    *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)(*state >> 32);
}

static inline size_t random_below(uint64_t *state, size_t bound) {
    return (size_t)((uint64_t)random_next(state) * bound >> 32);
}

static inline int32_t random_between(uint64_t *state, int32_t low, int32_t high) {
    uint64_t count = (uint64_t)((int64_t)high - low) + 1;
    return (int32_t)(low + (int64_t)(random_next(state) * count >> 32));
}

#define RANDOM_ITEM(state, array) (array)[random_below(state, sizeof(array) / sizeof((array)[0]))]

#endif
