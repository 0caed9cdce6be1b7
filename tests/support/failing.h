/* Makes one allocation fail. The linker sends the project's every call that gets memory here,
 * including each that cJSON makes through the arena. */
#ifndef TESTS_FAILING_H
#define TESTS_FAILING_H

#include <stdbool.h>
#include <stddef.h>

/* The nth from now will fail, and no other; none if n is 0. */
void fail_allocation(size_t nth);

bool allocation_failed(void);

#endif
