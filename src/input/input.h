/* From a body and its query to checked questions. Faults come in the order that callers are
 * promised: encoding, size, JSON, fields, grid, options. */
#ifndef INPUT_INPUT_H
#define INPUT_INPUT_H

#include "input/json/document.h"
#include "input/query.h"

/* Set the first four members and zero the rest. It borrows the body and the query, and owns what
 * its questions point to, so call input_free when done with those, whatever the results. */
struct input {
    struct body *body;
    const struct query *query;
    size_t max_body;
    const struct kernel *kernel;

    struct document document;
    struct buffer text_cells;
};

struct batch {
    const cJSON *first_item;
    const cJSON *next_item; /* NULL after the last */
    bool path;
    bool table;
    struct warnings warnings;
};

/* Even on failure, the question's id is set. */
bool input_read_one(struct input *input, struct question *question, enum format *format,
                    struct problem *problem);

bool input_read_batch(struct input *input, size_t max_items, struct batch *batch,
                      struct problem *problem);

/* Moves on to the item after. Even on failure, the question's id and warnings are set. */
bool input_read_item(const struct input *input, struct batch *batch, struct question *question,
                     struct problem *problem);

void input_free(struct input *input);

#endif
