/* From a question's stored cells and rules to the level that is solved and drawn. */
#ifndef JOB_LEVEL_H
#define JOB_LEVEL_H

#include "base/buffer.h"
#include "base/question.h"

/* Where the cells have to change, the new ones go into `cells`. The question's own stay as they
 * are, since a job may be run again. */
bool level_make(const struct question *question, struct buffer *cells, struct level *level,
                struct problem *problem);

/* Says why the level has no route, and returns false. To tell whether the walls or the cap are the
 * cause, it may solve again in the workspace of `options`. */
bool fail_no_route(const struct level *level, const minhp_options *options,
                   struct problem *problem);

#endif
