/* How a cell of a text may be spelled. */
#ifndef INPUT_TEXT_CELL_H
#define INPUT_TEXT_CELL_H

#include "base/utf8.h"

/* Stores the value and returns NULL, or returns the reason that follows the cell in a message. */
const char *text_cell_read(struct span cell, int32_t *value);

/* Whether it looks like a number of any kind, even one that is no cell. */
bool text_cell_is_numeric(struct span cell);

/* How many points or commas it has, if it is a number like 1.000 or -12,000,000; else 0. */
size_t text_cell_groups(struct span cell);

/* How many digits the text starts with. */
size_t count_digits(struct span text);

#endif
