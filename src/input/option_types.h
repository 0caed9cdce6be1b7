/* The forms that an option's value can have, each with its reader for text and for JSON. */
#ifndef INPUT_OPTION_TYPES_H
#define INPUT_OPTION_TYPES_H

#include "base/question.h"
#include "input/json/document.h"
#include "input/names.h"

/* What the readers of one query or one JSON object share. A list may come in several parts, so the
 * readers only gather its entries here, and draft_finish makes the lists. */
struct draft {
    struct buffer *tiles; /* of walls and legend alike; it must start empty */
    struct buffer *names; /* only a query has any */
    size_t wall_count;
    size_t legend_count;

    /* Only for JSON. */
    const struct document *document;
    struct names ignore;
    bool literal; /* the skeleton has made no runs of this object's arrays, as in a batch */

    /* A reader that fails may set these. */
    struct span quote; /* the part of the text that is at fault */
    const char *fault; /* static: what is wrong with a value of the right form */
};

struct option_type {
    bool (*from_text)(struct draft *draft, struct span text, void *value);
    bool (*from_json)(struct draft *draft, const cJSON *node, void *value);
    size_t size;             /* of the value; 0 for a list, whose parts add up */
    const char *placeholder; /* for --help; NULL if the name alone will do */
    const char *as_text;     /* each follows "must be" in a message */
    const char *as_json;
};

/* Each is named with the type that `value` points to. */
extern const struct option_type switch_type; /* bool */
extern const struct option_type
    moves_type; /* const char *, which borrows the text and needs its NUL */
extern const struct option_type format_type; /* enum format_id */
extern const struct option_type end_type;    /* struct end */
extern const struct option_type walls_type;  /* struct tiles */
extern const struct option_type legend_type; /* struct tiles */
extern const struct option_type health_type; /* int64_t */
extern const struct option_type names_type;  /* struct names */
extern const struct option_type skip_type;   /* struct skip */

/* Replaces each list for which the draft has entries. They stay in the draft's buffers. */
bool draft_finish(struct draft *draft, struct rules *rules, struct names *names,
                  struct problem *problem);

#endif
