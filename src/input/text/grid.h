/* A grid written one row a line, by a spreadsheet, a program or a person. */
#ifndef INPUT_TEXT_GRID_H
#define INPUT_TEXT_GRID_H

#include "base/question.h"
#include "input/body.h"
#include "input/cells/kernels.h"

/* Sets the question's grid, whose values go into the empty `cells`, and adds to its warnings. */
bool text_grid_read(const struct body *body, const struct kernel *kernel, const struct rules *rules,
                    struct buffer *cells, struct question *question, struct problem *problem);

#endif
