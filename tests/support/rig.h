#ifndef TESTS_RIG_H
#define TESTS_RIG_H

/* A variable: which allocation, counted from the start, is to fail. */
#define RIG_FAILING_ALLOCATION "RIG_FAILING_ALLOCATION"

enum {
    RIG_FD = 3,
    RIG_HELD = 'h',  /* a solver has a request with ?hold, and waits for a byte */
    RIG_FAILED = 'f' /* at exit: the allocation was reached */
};

#endif
