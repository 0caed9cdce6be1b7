/* How the names of fields and parameters are compared, and the list of those to ignore. */
#ifndef INPUT_NAMES_H
#define INPUT_NAMES_H

#include "base/options.h"

/* Names are equal whatever their letter case, `_` and `-`. */
int compare_names(struct span one, struct span other);

static inline bool starts_with_underscore(struct span name) {
    return span_starts(name, "_");
}

/* Sorts the list in place. */
struct names names_sort(struct span *list, size_t count);

/* An entry that starts with `_` matches only names that do, so that ignoring a database's `_id`
 * leaves our `id` alone. */
bool names_include(struct names names, struct span name);

#endif
