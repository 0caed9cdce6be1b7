/* The entry to the input layer. It reads a body and its query into checked questions.
 *
 * If a request for one grid has several faults, the first in this order is reported: gzip and
 * UTF-16, size, JSON syntax, unknown names, the grid, the values of options. */
#ifndef INPUT_INPUT_H
#define INPUT_INPUT_H

#include "input/json/document.h"
#include "input/npy/array.h"
#include "input/options.h"
#include "input/text/reading.h"

/* Set the first group of members, which are borrowed, and zero the rest. Questions point into the
 * rest. So call input_free only when you are done with the questions, and also after a failure. */
struct input {
    struct body *body;
    const struct query *query;
    const struct options *defaults; /* the options that apply unless the request gives others */
    struct buffer *unknown_names;   /* an `unknown_field` problem points into it */
    size_t max_body;
    const struct kernel *kernel;

    struct document document;
    /* The cells of a text grid, or of a .npy array that had to be converted. */
    struct buffer cells;
    struct npy_array array;
    struct buffer ignored_names;
    struct buffer route; /* the `check` of the current question, without its white space */
    /* The walls and the legend that the query, the body and the current item have given. */
    struct buffer query_tiles;
    struct buffer body_tiles;
    struct buffer item_tiles;
};

struct batch {
    size_t count; /* of items */
    const cJSON *first_item;
    const cJSON *next_item; /* NULL after the last */
    size_t stacked;         /* how many grids a .npy body has; 0 for JSON */
    size_t next_stacked;
    struct options options;
};

/* Reads a body that holds one grid. The question's id is set even on failure. */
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

/* Goes back to the first item. It also clears any lack of memory, so that a job can run again. */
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

/* Reads a body that holds only rules, and sets each rule that the options lack. The lists then
 * point into `tiles`. The input's query and defaults are not used. */
bool input_read_rules(struct input *input, struct buffer *tiles, struct options *options,
                      struct problem *problem);

void input_free(struct input *input);

#endif
