/* Reads a job's body, and then solves it and writes the answer. */
#ifndef JOB_PHASES_H
#define JOB_PHASES_H

#include "job/job.h"

enum job_status {
    JOB_READ,   /* it is ready to be answered; only job_read returns this */
    JOB_DONE,   /* it holds nothing but its outcome */
    JOB_STARVED /* others hold the memory that it needs */
};

/* job_run does whatever is left of both phases. job_read stops between them, so that the caller can
 * price the answer first.
 *
 * A starved job has the problem `overloaded`, and may be run again. Each call may be made on a
 * different thread. */
enum job_status job_read(struct job *job, const struct job_settings *settings);
enum job_status job_run(struct job *job, const struct job_settings *settings);

#endif
