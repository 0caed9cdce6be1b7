/* Which rooms the start and the exit are. */
#ifndef INPUT_ENDS_H
#define INPUT_ENDS_H

#include "base/question.h"

/* Sets the two rooms of a question that has all else, and sees that its `check` joins them. */
bool ends_locate(struct question *question, struct problem *problem);

#endif
