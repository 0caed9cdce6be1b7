/* The start and the exit, as a caller names them, and which rooms they are. */
#ifndef INPUT_ENDS_H
#define INPUT_ENDS_H

#include "base/question.h"

struct end {
    enum { END_AT_CORNER, END_AT_PLACE, END_AT_TILE } kind;
    int32_t row; /* a negative row or column counts from the far side */
    int32_t col;
    int32_t tile;
};

/* Sets the two rooms of a question that has all else, and sees that its `check` joins them. */
bool ends_locate(struct end start, struct end exit, struct question *question,
                 struct problem *problem);

#endif
