/* Finds costs that are not linear. A short body is cut into five pieces, a x b y c, and x and y are
 * repeated, since a quadratic cost is mostly one long thing scanned for each of many others. */
#ifndef TESTS_PUMP_H
#define TESTS_PUMP_H

#include "support/ask.h"

uint64_t hash_of(struct span bytes);

/* The body and the number `cut` decide where it is cut, so that a finding can be repeated. If it is
 * slow, this prints the pieces and the times. */
bool pumping_is_slow(struct ask request, unsigned cut);

#endif
