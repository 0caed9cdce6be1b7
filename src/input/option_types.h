/* The types that an option's value can have. Each type has a reader for text, as in a query or a
 * flag, and most have one for JSON. */
#ifndef INPUT_OPTION_TYPES_H
#define INPUT_OPTION_TYPES_H

#include "base/question.h"
#include "input/json/document.h"
#include "input/names.h"

/* The state that the readers share while they read one query or one JSON object. A list may come in
 * several parts, as in `walls=3&walls=7`. So the readers only collect its entries here, and
 * draft_finish sorts them into lists. */
struct draft {
    struct buffer *tiles; /* the entries of the walls and the legend; it must start empty */
    struct buffer *names; /* the entries of `ignore`; NULL for JSON */
    size_t wall_count;
    size_t legend_count;

    /* Only for JSON. */
    const struct document *document;
    struct names ignore;
    /* Whether arrays of numbers in this object are ordinary cJSON nodes. That holds for a batch's
     * own fields. Elsewhere they are runs: see json/skeleton.h. */
    bool literal;

    /* A reader that fails may set these. */
    struct span quote; /* the part of the text that is at fault */
    const char *fault; /* a static text that replaces the usual "must be" */
};

struct option_type {
    bool (*from_text)(struct draft *draft, struct span text, void *value);
    bool (*from_json)(struct draft *draft, const cJSON *node, void *value);
    /* The size of the value, for comparing it when an option is repeated. It is 0 for a list, whose
     * parts add up. */
    size_t size;
    const char *placeholder; /* for --help; NULL if the flag takes no value */
    const char *as_text;     /* each follows "must be" in a message */
    const char *as_json;
};

/* The comment beside each gives the type that `value` points to. */
extern const struct option_type switch_type; /* bool */
extern const struct option_type moves_type;  /* const char *; it borrows the text */
extern const struct option_type format_type; /* enum format_id */
extern const struct option_type end_type;    /* struct end */
extern const struct option_type walls_type;  /* struct tiles */
extern const struct option_type legend_type; /* struct tiles */
extern const struct option_type health_type; /* int64_t */
extern const struct option_type names_type;  /* struct names */
extern const struct option_type skip_type;   /* struct skip */

/* Replaces each list for which the draft has entries. The new lists point into the draft's
 * buffers. */
bool draft_finish(struct draft *draft, struct rules *rules, struct names *names,
                  struct problem *problem);

#endif
