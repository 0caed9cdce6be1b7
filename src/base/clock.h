/* Time on the monotonic clock, in nanoseconds. */
#ifndef BASE_CLOCK_H
#define BASE_CLOCK_H

#include <stdint.h>
#include <time.h>

typedef int64_t nanoseconds;

#define MILLISECOND INT64_C(1000000)
#define SECOND (1000 * MILLISECOND)
#define NEVER INT64_MAX

/* Some things change with no event to announce it. A thread polls those at this interval. */
#define RECHECK_TIME (20 * MILLISECOND)

static inline nanoseconds clock_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * SECOND + now.tv_nsec;
}

static inline nanoseconds earlier(nanoseconds one, nanoseconds other) {
    return one < other ? one : other;
}

/* A timeout for poll, rounded up. */
static inline int milliseconds_between(nanoseconds now, nanoseconds then) {
    nanoseconds wait = earlier(then, now + 3600 * SECOND) - now;
    return wait <= 0 ? 0 : (int)((wait + MILLISECOND - 1) / MILLISECOND);
}

#endif
