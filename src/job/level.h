/* From a question's stored cells and rules to the level that is solved and drawn. */
#ifndef JOB_LEVEL_H
#define JOB_LEVEL_H

#include "base/buffer.h"
#include "base/question.h"

/* Where the cells have to change, the new ones go into `cells`. The question's own stay as they
 * are, since a job may be run again. */
bool level_make(const struct question *question, struct buffer *cells, struct level *level,
                struct problem *problem);

/* The part of a level between the question's start and its exit. Unless that is whole rows, it is
 * copied into `cells`. False for a lack of memory. */
bool level_crop(const struct level *level, const struct question *question, struct buffer *cells,
                minhp_grid *part);

#endif
