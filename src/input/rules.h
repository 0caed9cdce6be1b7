/* The rules of a level, from a JSON object or from a query. */
#ifndef INPUT_RULES_H
#define INPUT_RULES_H

#include "input/json/document.h"
#include "input/query.h"

/* Both replace the rules whole. The tiles go into `storage`, whose account must be set. */
bool rules_from_query(const struct query *query, struct buffer *storage, struct rules *rules,
                      struct warnings *warnings, struct problem *problem);
bool rules_from_json(const struct document *document, const cJSON *object, struct buffer *storage,
                     struct rules *rules, struct warnings *warnings, struct problem *problem);

/* Whether any member of the object has a rule's name. */
bool rules_are_named_in(const cJSON *object);

/* For when an item's rules, `object`, take the place of the batch's. */
void rules_warn_of_batch(const struct rules *batch, const cJSON *object, struct warnings *warnings);

/* For when a body's rules take the place of the query's. */
void rules_warn_of_query(const struct query *query, struct warnings *warnings);

#endif
