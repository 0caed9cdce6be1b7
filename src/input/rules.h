/* The rules of a level, from a JSON object or from a query. */
#ifndef INPUT_RULES_H
#define INPUT_RULES_H

#include "input/json/document.h"
#include "input/query.h"

/* Both replace the rules whole. The tiles go into `storage`, whose account must be set. */
bool rules_from_query(const struct query *query, struct buffer *storage, struct rules *rules,
                      struct problem *problem);
bool rules_from_json(const struct document *document, const cJSON *object, struct buffer *storage,
                     struct rules *rules, struct warnings *warnings, struct problem *problem);

/* For when a body's rules take the place of the query's. */
void rules_warn_of_query(const struct query *query, struct warnings *warnings);

#endif
