/* Which jobs are cheap enough for a thread that has others waiting for it. The rule is asked once
 * before each phase of a job. It only has to be right to within a few times. */
#ifndef JOB_PRICE_H
#define JOB_PRICE_H

#include "job/job.h"

enum {
    SHORT_BODY = 16 * 1024,         /* the most that is cheap to read in a batch */
    LONGEST_CHEAP_BODY = 256 * 1024 /* and in a single grid */
};

/* Judges by what is known before the body has arrived. */
bool is_cheap_to_read(const struct job *job, size_t body_size);

/* For a job that was cheap to read, and has been read. */
bool is_cheap_to_answer(const struct job *job);

#endif
