/* A grid written one row a line, by a spreadsheet, a program or a person. */
#ifndef INPUT_TEXT_GRID_H
#define INPUT_TEXT_GRID_H

#include "input/body.h"
#include "input/cells/kernels.h"
#include "input/options.h"

struct text_source {
    const struct body *body;
    const struct kernel *kernel;
    const struct rules *rules;
    struct skip skip_rows;
    struct skip skip_cols;
};

/* Sets the question's grid, whose values go into the empty `cells`, and adds to its warnings. */
bool text_grid_read(const struct text_source *source, struct buffer *cells,
                    struct question *question, struct problem *problem);

#endif
