/* A reader that uses cJSON alone, a node for every cell: the oracle for the scanners. */
#ifndef TESTS_REFERENCE_H
#define TESTS_REFERENCE_H

#include "base/span.h"
#include "input/cells/kernels.h"

/* Reads the text with both readers, ours against a guard page, and compares validity, faults with
 * their places, and every cell. Returns what differs, or NULL. *grids counts good grids compared.
 */
const char *disagreement(struct span text, bool batch, const struct kernel *kernel, size_t *grids);

/* The answer to a /min-hp body by the reference alone; 0 if it finds no grid or cannot judge. */
int64_t reference_min_hp(struct span text);

#endif
