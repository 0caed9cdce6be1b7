/* The second half of a job: solving what has been read, and writing it up. */
#ifndef JOB_ANSWER_H
#define JOB_ANSWER_H

#include "job/job.h"

/* Leaves the job with a response or a problem. It may be called again, and starts afresh. */
void answer_job(struct job *job, const struct job_settings *settings);

#endif
