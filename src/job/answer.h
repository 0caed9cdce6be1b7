/* The second half of a job: solving what has been read, and writing it up. */
#ifndef JOB_ANSWER_H
#define JOB_ANSWER_H

#include "job/job.h"

/* The cost, in effort or in bytes, of an answer itself and of each of its parts. */
struct price {
    size_t answer, cell, path_step, table_cell, drawn_cell;
};

/* The total for the job's single grid, or for the current item of its batch. */
size_t price_of_answer(const struct job *job, const struct price *price);

/* Leaves the job with a response or a problem. It may be called again, and starts afresh. */
void answer_job(struct job *job, const struct job_settings *settings);

#endif
