/* Options given beside the body: in the URL's query, or on the command line. */
#ifndef INPUT_QUERY_H
#define INPUT_QUERY_H

#include "base/question.h"
#include "base/span.h"

enum parameter {
    PARAMETER_FORMAT,
    PARAMETER_PATH,
    PARAMETER_TABLE,
    PARAMETER_ECHO,
    PARAMETER_CHECK,
    PARAMETER_START,
    PARAMETER_EXIT,
    PARAMETER_WALLS,
    PARAMETER_LEGEND,
    PARAMETER_MAX_HP,
    PARAMETERS
};

struct document;

/* Collected as given, and judged later, since faults in the body come first. Start one all zero.
 * It borrows every text, and each value is followed by a NUL. */
struct query {
    struct span values[PARAMETERS]; /* `at` is NULL if absent */
    bool conflicts[PARAMETERS];     /* given again, with another value */
    struct span unknown[MAX_WARNINGS];
    size_t unknown_count;
    const struct document *rules_file; /* NULL, or an object with the rules that no value gives */
};

void query_add(struct query *query, struct span name, struct span value);

bool query_given_once(const struct query *query, enum parameter parameter, struct problem *problem);

/* Each leaves its result alone if the parameter is absent. */
bool query_flag(const struct query *query, enum parameter parameter, bool *flag,
                struct problem *problem);
bool query_moves(const struct query *query, struct span *moves, struct problem *problem);

void query_warn(const struct query *query, bool batch, struct warnings *warnings);

#endif
