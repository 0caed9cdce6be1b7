/* A JSON body as cJSON's tree of its skeleton. */
#ifndef INPUT_JSON_DOCUMENT_H
#define INPUT_JSON_DOCUMENT_H

#include "base/arena.h"
#include "input/body.h"
#include "input/json/skeleton.h"

#include <cjson/cJSON.h>

struct document {
    struct skeleton skeleton;
    struct arena arena; /* owns the tree */
    const cJSON *root;
};

/* The document borrows the body, and must be freed whatever the result. */
bool document_parse(struct document *document, const struct body *body, bool batch,
                    const struct kernel *kernel, struct problem *problem);
void document_free(struct document *document);

/* Names a node's type for a message: "a string", "null". */
const char *node_kind(const cJSON *node);

#endif
