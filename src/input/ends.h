/* The start and the exit: how a caller names them, and which rooms they are. */
#ifndef INPUT_ENDS_H
#define INPUT_ENDS_H

#include "input/json/document.h"
#include "input/query.h"

struct end {
    enum { END_AT_CORNER, END_AT_PLACE, END_AT_TILE } kind;
    int32_t row; /* a negative row or column counts from the far side */
    int32_t col;
    int32_t tile;
};

/* All zero is the corners. */
struct ends {
    struct end start;
    struct end exit;
};

/* These two leave alone an end that is not given. A batch's own arrays are `literal`: the skeleton
 * does not make runs of them. */
bool ends_from_query(const struct query *query, struct ends *ends, struct problem *problem);
bool end_from_json(const struct document *document, const cJSON *node, bool literal,
                   struct end *end, struct problem *problem);

/* Sets the rooms of a question that has its grid and its rules. */
bool ends_locate(const struct ends *ends, struct question *question, struct problem *problem);

#endif
