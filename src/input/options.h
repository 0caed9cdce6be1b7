/* The options of a question, from its query, its batch and its own fields. */
#ifndef INPUT_OPTIONS_H
#define INPUT_OPTIONS_H

#include "input/ends.h"
#include "input/json/fields.h"

/* Those that an item inherits, each by itself. All zero is the defaults. */
struct options {
    bool path;
    bool table;
    bool echo;
    struct ends ends;
};

/* These two override the options that they find. A picture does not need the three flags, so with
 * `for_picture` a flag that is unusable counts as off. */
bool options_from_query(const struct query *query, bool for_picture, struct options *options,
                        struct problem *problem);
bool options_from_fields(const struct document *document, const struct fields *fields,
                         bool for_picture, struct options *options, struct problem *problem);

/* Completes a question that has its grid and its rules. `moves.at` is NULL if there is no check. */
bool options_apply(const struct options *options, struct span moves, struct question *question,
                   struct problem *problem);

#endif
