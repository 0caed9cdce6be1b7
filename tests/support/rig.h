#ifndef TESTS_RIG_H
#define TESTS_RIG_H

/* A variable: which allocation, counted from the start, is to fail. */
#define RIG_FAILING_ALLOCATION "RIG_FAILING_ALLOCATION"

/* A variable: if it is set, the first worker to resume a connection is held. That is the only way
 * to keep a connection in a state that otherwise ends within one turn of the worker's loop. */
#define RIG_HOLD_RESUME "RIG_HOLD_RESUME"

/* A request with ?ignore=hold holds a solver each time that its job runs. One with ?ignore=block
 * holds whichever thread runs its job, which is its worker if it is cheap. An upload with
 * ?ignore=steady never counts as stalled, so that a test may leave it unfinished for as long as it
 * likes. */
enum {
    RIG_FD = 3,
    RIG_HELD = 'h',  /* a thread is held, and waits for a byte */
    RIG_FAILED = 'f' /* at exit: the allocation was reached */
};

#endif
