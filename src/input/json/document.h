/* A JSON body as cJSON's tree of its skeleton. */
#ifndef INPUT_JSON_DOCUMENT_H
#define INPUT_JSON_DOCUMENT_H

#include "base/arena.h"
#include "input/body.h"
#include "input/cells/number.h"
#include "input/json/skeleton.h"

/* Only the sources of input/ look inside a node, and include cJSON's header for that. */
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

/* Sets the cells of an array that the skeleton has made into one run. False if it holds anything
 * else. */
bool node_cells(const struct document *document, const cJSON *node, const int32_t **cells,
                size_t *count);

/* Names a node's type for a message: "a string", "null". */
const char *node_kind(const cJSON *node);

#endif
