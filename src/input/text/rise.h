/* Tells numbers that look like labels from those that look like rooms. */
#ifndef INPUT_TEXT_RISE_H
#define INPUT_TEXT_RISE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Tracks whether a series of numbers rises. Initialise it with zeros. */
struct rise {
    size_t count;
    int64_t last;
    int64_t step;
    bool uneven;
    bool broken; /* the first was negative, or one was not above the one before */
};

/* Returns whether the numbers still rise. */
static inline bool rise_add(struct rise *rise, int64_t value) {
    int64_t step = value - rise->last;
    rise->broken |= rise->count == 0 ? value < 0 : step <= 0;
    rise->uneven |= rise->count >= 2 && step != rise->step;
    rise->step = step;
    rise->last = value;
    rise->count++;
    return !rise->broken;
}

/* Whether the numbers count up like labels, which rooms seldom do by chance. They do if they are
 * 0,1 or 1,2. They also do if three or more rise in equal steps, or six or more in any steps. */
static inline bool rise_counts_up(const struct rise *rise) {
    bool first_pair = rise->count == 2 && rise->step == 1 && rise->last <= 2;
    return !rise->broken && (first_pair || rise->count >= (rise->uneven ? 6U : 3U));
}

#endif
