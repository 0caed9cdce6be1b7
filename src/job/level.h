/* A level is a question's grid after its rules have been applied. level.c makes it. places.c finds
 * the rooms that an answer points out, such as where the knight is weakest. */
#ifndef JOB_LEVEL_H
#define JOB_LEVEL_H

#include "base/buffer.h"
#include "base/question.h"
#include "base/walk.h"

/* Applies the rules. If that changes the cells, the new ones go into `cells`. The question's own
 * cells are left alone, since a job may run again. */
bool level_make(const struct question *question, struct buffer *cells, struct level *level,
                struct problem *problem);

/* Gives the rectangle between the start and the exit. It is copied into `cells`, unless it is made
 * of whole rows. Returns false if there is no memory. */
bool level_crop(const struct level *level, const struct question *question, struct buffer *cells,
                minhp_grid *part);

/* Runs the solver. Returns MINHP_NO_NEED if there is no route. */
int64_t least_health(const minhp_grid *grid, minhp_rules rules, const minhp_options *options);

/* The first room with the lowest health, from the walk's present one on. */
struct room weakest_room(struct walk walk);

/* Returns the room that stops the knight on a route that cannot be survived. That is the first
 * wall, or the first room that kills him if he sets out with the most health allowed. */
struct room deadly_room(const struct level *level, struct room start, const char *moves);

/* Returns the room furthest from the start that the knight can leave alive, or no_room. Of two such
 * rooms it takes the upper one. With `walls_alone`, his health is ignored. `scratch` must hold a
 * value for each column between the start and the exit. */
struct room furthest_room(const struct level *level, const struct question *question,
                          bool walls_alone, int64_t *scratch);

/* Writes `why_no_route`. The text gives the remedy if that is known, and otherwise the furthest
 * room. */
void explain_no_route(const struct question *question, struct answer *answer);

#endif
