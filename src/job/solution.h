/* Solves one question. The server's jobs and the command line both do it through these functions.
 */
#ifndef JOB_SOLUTION_H
#define JOB_SOLUTION_H

#include "base/buffer.h"
#include "base/question.h"

/* The memory for solving. An answer points into it, and is valid until the next solution_find. A
 * batch reuses one solution for all of its grids. */
struct solution {
    minhp_kernel kernel;
    minhp_grid part;          /* the rectangle between the start and the exit */
    struct buffer cells;      /* the grid after the rules, if they change its cells */
    struct buffer part_cells; /* of `part`, if they had to be copied */
    struct buffer workspace;
    struct buffer moves;
    struct buffer table;
    /* Working memory for the remedy for walls. */
    struct buffer wall_costs;
};

void solution_start(struct solution *solution, struct account *account, minhp_kernel kernel);
void solution_free(struct solution *solution);

/* Fills in the answer. A level with no route has an answer too, which says why. The best route and
 * its weakest room are found only `with_route`. Returns false if there is a problem. */
bool solution_find(struct solution *solution, const struct question *question, bool with_route,
                   struct answer *answer, struct problem *problem);

/* Adds the remedy to an answer that has no route. This can take far longer than the answer did. */
bool solution_add_remedy(struct solution *solution, const struct question *question,
                         struct answer *answer, struct problem *problem);

#endif
