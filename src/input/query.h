/* Options given beside the body: in the URL's query, or on the command line. */
#ifndef INPUT_QUERY_H
#define INPUT_QUERY_H

#include "base/question.h"
#include "base/span.h"

enum parameter {
    PARAMETER_FORMAT,
    PARAMETER_PATH,
    PARAMETER_TABLE,
    PARAMETER_CHECK,
    PARAMETER_WALLS,
    PARAMETER_LEGEND,
    PARAMETER_MAX_HP,
    PARAMETERS
};

/* Collected as given, and judged later, since faults in the body come first. Start one all zero.
 * It borrows every text, and each value is followed by a NUL. */
struct query {
    struct span values[PARAMETERS]; /* `at` is NULL if absent */
    bool conflicts[PARAMETERS];     /* given again, with another value */
    struct span unknown[MAX_WARNINGS];
    size_t unknown_count;
};

void query_add(struct query *query, struct span name, struct span value);

bool query_given_once(const struct query *query, enum parameter parameter, struct problem *problem);

/* Each leaves its result alone if the parameter is absent. */
bool query_format(const struct query *query, enum format *format, struct problem *problem);
bool query_flag(const struct query *query, enum parameter parameter, bool *flag,
                struct problem *problem);
bool query_moves(const struct query *query, struct span *moves, struct problem *problem);

void query_warn(const struct query *query, bool batch, struct warnings *warnings);

#endif
