/* From a body and its query to checked questions. Faults come in the order that callers are
 * promised: encoding, size, JSON, names, grid, options. */
#ifndef INPUT_INPUT_H
#define INPUT_INPUT_H

#include "input/json/document.h"
#include "input/npy/array.h"
#include "input/options.h"
#include "input/text/reading.h"

/* Set the members above the gap, which it borrows, and zero the rest. It owns what
 * its questions point to, so call input_free when done with those, whatever the results. */
struct input {
    struct body *body;
    const struct query *query;
    const struct options *defaults; /* what the query is laid over */
    struct buffer *unknown_names;   /* for a problem to point to */
    size_t max_body;
    const struct kernel *kernel;

    struct document document;
    struct buffer cells; /* of a text, or of an array that had to be converted */
    struct npy_array array;
    struct buffer ignored_names;
    struct buffer route;       /* the `check` of the current question, without its white space */
    struct buffer query_tiles; /* the walls and the legend of each level */
    struct buffer body_tiles;
    struct buffer item_tiles;
};

struct batch {
    size_t count; /* of items */
    const cJSON *first_item;
    const cJSON *next_item; /* NULL after the last */
    size_t stacked;         /* the grids of a .npy file, which has no JSON items */
    size_t next_stacked;
    struct options options;
};

/* Even on failure, the question's id is set. */
bool input_read_one(struct input *input, struct question *question, struct problem *problem);

/* Two other ways to a question, which has the default options. In the first, the body holds only
 * the cells of a grid whose size is known. In the second, the caller has the grid already. */
bool input_read_case(struct input *input, struct grid_size size, struct question *question,
                     struct problem *problem);
bool input_take_grid(struct input *input, minhp_grid grid, struct question *question,
                     struct problem *problem);

/* Whether the question that was read points into the body's bytes, which must then be kept. */
static inline bool input_borrows_body(const struct input *input) {
    return input->array.count > 0 && !input->cells.data;
}

bool input_read_batch(struct input *input, size_t max_items, struct batch *batch,
                      struct problem *problem);

/* Goes back to the first item, and forgets any lack of memory for an item. */
static inline void batch_rewind(struct input *input, struct batch *batch) {
    input->item_tiles.failed = input->cells.failed = input->route.failed = false;
    batch->next_item = batch->first_item;
    batch->next_stacked = 0;
}

static inline bool batch_has_next(const struct batch *batch) {
    return batch->next_item || batch->next_stacked < batch->stacked;
}

/* Reads the next item, of which there must be one. Even on failure, the batch moves on, and the
 * question's id is set. */
bool input_read_item(struct input *input, struct batch *batch, struct question *question,
                     struct problem *problem);

/* For a body that holds only rules. Gives the options each rule that they lack, and keeps its
 * entries in `tiles`. It needs no query and no defaults. */
bool input_read_rules(struct input *input, struct buffer *tiles, struct options *options,
                      struct problem *problem);

void input_free(struct input *input);

#endif
