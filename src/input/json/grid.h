#ifndef INPUT_JSON_GRID_H
#define INPUT_JSON_GRID_H

#include "input/json/document.h"

/* Takes the grid that a node stands for, or reports its first fault in reading order. The cells
 * stay the document's. */
bool json_grid_read(const struct document *document, const cJSON *node, minhp_grid *grid,
                    struct problem *problem);

/* Gives such a fault the bytes of its row or cell, and returns false. The node must be the root or
 * one of its fields. It reads the body again up to there, which is too slow for a batch's items. */
bool json_grid_mark(const struct document *document, const cJSON *node, const struct body *body,
                    struct problem *problem);

#endif
