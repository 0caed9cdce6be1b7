#ifndef INPUT_JSON_GRID_H
#define INPUT_JSON_GRID_H

#include "input/json/document.h"

/* Takes the grid that a node stands for, or reports its first fault in reading order. The cells
 * stay the document's. */
bool json_grid_read(const struct document *document, const cJSON *node, minhp_grid *grid,
                    struct problem *problem);

#endif
