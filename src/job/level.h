/* A question's level. level.c makes it from the stored cells and the rules. places.c finds the room
 * that matters in it: where the knight is weakest, or where he is stopped. */
#ifndef JOB_LEVEL_H
#define JOB_LEVEL_H

#include "base/buffer.h"
#include "base/question.h"
#include "base/walk.h"

/* Where the cells have to change, the new ones go into `cells`. The question's own stay as they
 * are, since a job may be run again. */
bool level_make(const struct question *question, struct buffer *cells, struct level *level,
                struct problem *problem);

/* The part of a level between the question's start and its exit. Unless that is whole rows, it is
 * copied into `cells`. False for a lack of memory. */
bool level_crop(const struct level *level, const struct question *question, struct buffer *cells,
                minhp_grid *part);

/* Runs the solver. Returns MINHP_NO_NEED if there is no route. */
int64_t least_health(const minhp_grid *grid, minhp_rules rules, const minhp_options *options);

/* The first room with the lowest health, from the walk's present one on. */
struct room weakest_room(struct walk walk);

/* For a route that cannot be survived: its first room that is a wall, or that kills a knight who
 * set out with all the health that he can have. */
struct room deadly_room(const struct level *level, struct room start, const char *moves);

/* Of the rooms that the knight can leave alive, the one that is the most steps from the start, and
 * then the upper; or no_room. With `walls_alone` his health does not count. `scratch` has room for
 * a value for each column between the start and the exit. */
struct room furthest_room(const struct level *level, const struct question *question,
                          bool walls_alone, int64_t *scratch);

/* Puts into words why an answer has no route, and its remedy or else its furthest room. */
void explain_no_route(const struct question *question, struct answer *answer);

#endif
