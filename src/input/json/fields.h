/* The fields of a JSON object: a request, an item, a batch or its rules. */
#ifndef INPUT_JSON_FIELDS_H
#define INPUT_JSON_FIELDS_H

#include "input/options.h"

/* Set the first four members and zero the others, which fields_find sets. */
struct fields {
    const struct document *document;
    enum scope scope;
    struct names ignore;
    struct buffer *unknown_names; /* for the problem to point to */

    const cJSON *nodes[MAX_OPTIONS]; /* by row of the table; NULL if absent, null or ignored */
    const cJSON *content;            /* the grid, or a batch's items */
};

/* Finds the known fields of an object, and fails for unknown, repeated or missing ones. The known
 * fields are set even then. If the node is not an object, it is itself the content. */
bool fields_find(struct fields *fields, const cJSON *node, struct problem *problem);

/* Reads the fields' values over the inherited options. It empties `tiles`, and keeps any new walls
 * and legend there. */
bool fields_read(const struct fields *fields, struct buffer *tiles, struct options *options,
                 struct problem *problem);

/* Leaves the id alone if there is none, or if it cannot be used. */
bool fields_read_id(const struct fields *fields, struct id *id, struct problem *problem);

#endif
