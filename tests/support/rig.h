/* What a test can tell min-hp-rigged to do. rig.c has that server's side. */
#ifndef TESTS_RIG_H
#define TESTS_RIG_H

#include "base/clock.h"

#include <stdatomic.h>
#include <stddef.h>

/* A variable: which allocation, counted from the start, is to fail. */
#define RIG_FAILING_ALLOCATION "RIG_FAILING_ALLOCATION"

/* A variable: if it is set, the first worker to resume a connection is held. That is the only way
 * to keep a connection in a state that otherwise ends within one turn of the worker's loop. */
#define RIG_HOLD_RESUME "RIG_HOLD_RESUME"

/* A request with ?ignore=hold holds a solver each time that its job runs. One with ?ignore=block
 * holds whichever thread runs its job, which is its worker if it is cheap. An upload with
 * ?ignore=steady never counts as stalled, however much time the test skips. */
enum {
    RIG_FD = 3,
    RIG_CLOCK_FD = 4, /* a file that holds a `struct rig_clock` */
    RIG_HELD = 'h',   /* a thread is held, and waits for a byte */
    RIG_FAILED = 'f'  /* at exit: the allocation was reached */
};

/* A rigged server's clock is the real one plus the time that the test has skipped. A test can
 * therefore set long time-outs, which no busy machine reaches, and skip past them.
 *
 * Only skipped time counts towards a stall, and no connection is ever closed to make room. Those
 * two limits are fixed at a few seconds, which a busy machine could reach by accident. */
struct rig_clock {
    _Atomic nanoseconds skipped;
    atomic_size_t noticed; /* how many workers have ended a round of their loop since the skip */
};

#endif
