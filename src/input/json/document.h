/* A parsed JSON body. cJSON parses the body's skeleton (see skeleton.h), so the tree has no nodes
 * for cells. */
#ifndef INPUT_JSON_DOCUMENT_H
#define INPUT_JSON_DOCUMENT_H

#include "base/arena.h"
#include "input/body.h"
#include "input/cells/number.h"
#include "input/json/skeleton.h"

/* Only the .c files of input/ look inside a node. They include cJSON's header for that. */
typedef struct cJSON cJSON;

struct document {
    struct skeleton skeleton;
    struct arena arena; /* owns the tree */
    const cJSON *root;
};

/* The document borrows the body, and must be freed whatever the result. */
bool document_parse(struct document *document, const struct body *body, bool batch,
                    const struct kernel *kernel, struct problem *problem);
void document_free(struct document *document);

/* The value of a node that is not in a run. It is NUMBER_INVALID unless it is a whole number. */
struct number node_number(const cJSON *node);

/* NULL unless the node stands for a run. */
const struct run *node_run(const struct document *document, const cJSON *node);

/* Gives the cells of an array of whole numbers, which is one run or empty. Returns false for any
 * other node. */
bool node_cells(const struct document *document, const cJSON *node, const int32_t **cells,
                size_t *count);

/* Names a node's type for a message: "a string", "null". */
const char *node_kind(const cJSON *node);

struct json_fault {
    const char *at;
    struct diagnosis known; /* if its cause is NULL, fault.c works one out */
    bool after_value;       /* a whole JSON value precedes it */
};

/* fault.c tells a person why their text is not JSON. Both functions return false. */
bool fail_json(const struct body *body, struct json_fault fault, struct problem *problem);

/* For a body that should be JSON but starts with neither bracket. */
bool fail_not_json(const struct body *body, struct problem *problem);

/* grid.c takes the grid that a node stands for, or reports its first fault in reading order. The
 * cells stay the document's. */
bool json_grid_read(const struct document *document, const cJSON *node, minhp_grid *grid,
                    struct problem *problem);

/* Adds the offset and length of the faulty row or cell to such a problem, and returns false. The
 * node must be the root or one of its fields. This reads the body again, which would be too slow
 * for each item of a batch. */
bool json_grid_mark(const struct document *document, const cJSON *node, const struct body *body,
                    struct problem *problem);

#endif
