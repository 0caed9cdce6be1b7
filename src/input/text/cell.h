/* One cell of a text grid. */
#ifndef INPUT_TEXT_CELL_H
#define INPUT_TEXT_CELL_H

#include "base/span.h"

#include <stdint.h>

/* Stores the value and returns NULL, or returns why it has none, to follow the cell in a message.
 */
const char *text_cell_read(struct span cell, int32_t *value);

/* How many marks it has, if it is a number like 1.000 or -12,000,000; else 0. */
size_t text_cell_groups(struct span cell);

/* Whether it looks like a number of any kind, and so cannot be part of a title. */
bool text_cell_is_numeric(struct span cell);

#endif
