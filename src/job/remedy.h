/* Works out how to mend a level that has no route: the fewest walls to open, or the lowest cap that
 * works. Both come from the ordinary solver, run on a changed level. */
#ifndef JOB_REMEDY_H
#define JOB_REMEDY_H

#include "base/buffer.h"
#include "base/question.h"

/* The bisection for the cap halves a range of under 2^53, and solves once before and once after. */
enum { MOST_SOLVES_FOR_A_CAP = 55 };

/* Sets the remedy of an answer that has no route and knows its cause. `part` is the rectangle
 * between the start and the exit. `options` must have a workspace and memory for the moves, which
 * the remedy borrows. False if `scratch` could not grow. */
bool remedy_find(const struct question *question, const minhp_grid *part, minhp_options options,
                 struct buffer *scratch, struct answer *answer);

#endif
