/* The fields of a request's or a batch's JSON object. */
#ifndef INPUT_JSON_FIELDS_H
#define INPUT_JSON_FIELDS_H

#include "base/question.h"
#include "input/json/document.h"

enum field {
    FIELD_CONTENT,
    FIELD_PATH,
    FIELD_TABLE,
    FIELD_ECHO,
    FIELD_CHECK,
    FIELD_ID,
    FIELD_RULES,
    FIELD_START,
    FIELD_EXIT,
    FIELDS
};

/* A node for each field that is present. FIELD_CONTENT is the grid, or a batch's items.
 * FIELD_RULES is always an object, and FIELD_START and FIELD_EXIT an array or an object. */
struct fields {
    const cJSON *nodes[FIELDS];
    bool of_batch;
};

/* A node that is no object is the content itself. Warns of unknown fields, and finds the known
 * ones even on failure. */
bool fields_find(const cJSON *node, bool batch, struct fields *fields, struct warnings *warnings,
                 struct problem *problem);

/* Each leaves its result alone if the field is absent or null. */
bool fields_flag(const struct fields *fields, enum field field, bool *flag,
                 struct problem *problem);
bool fields_moves(const struct fields *fields, struct span *moves, struct problem *problem);
bool fields_id(const struct fields *fields, struct id *id, struct problem *problem);

#endif
