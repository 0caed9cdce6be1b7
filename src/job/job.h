/* A job is the server's work for one request body. It has two phases. The first reads the body. The
 * second solves what was read, and writes the response. */
#ifndef JOB_JOB_H
#define JOB_JOB_H

#include "input/input.h"
#include "output/formats.h"

/* The most path steps, table cells and echoed entries in one response. */
enum { MAX_ANSWER = 4000000 };

struct job_settings {
    size_t max_body;
    size_t max_batch;
    const struct kernel *kernel;
};

/* Counts for the log and the metrics. Each is 0 where it does not apply. */
struct tally {
    size_t rows; /* of a single grid that was read */
    size_t cols;
    size_t cells; /* of all grids that have a route */
    size_t items; /* of a batch that was answered */
    size_t items_failed;
};

struct job {
    /* The caller fills these in after job_start. */
    struct body body;
    struct query query;
    bool is_batch;
    /* The caller sets this before a run on a worker, and clears it for a job thread. If it is set
     * and a remedy would make the job costly, the run stops. */
    bool must_stay_cheap;

    /* The outcome: a response or a problem. A job that is done holds nothing else. */
    bool is_done;
    struct problem problem;
    struct buffer unknown_names; /* which the problem may point to */
    struct buffer response;
    const struct format *format; /* set once the body has been read */
    struct tally tally;

    /* What has been read. Once `is_read` is set, it is kept even if the job runs out of memory, so
     * the next run repeats only the second phase. When the job is done, its pointers are no longer
     * valid. */
    bool is_read;
    struct input input;
    struct question question; /* the single grid, or the batch's current item */
    struct answer answer;     /* to the current question */
    struct batch batch;
    /* the estimate for each remedy that the last run found or stopped at */
    size_t price_of_remedies;
};

static inline struct account *job_account(const struct job *job) {
    return job->body.bytes.account;
}

/* Whether the job's response says that its single grid has no route. */
static inline bool job_found_no_route(const struct job *job) {
    return job->problem.code == PROBLEM_NONE && job->is_read && !job->is_batch &&
           !has_route(&job->answer);
}

/* All of the job's memory is charged to the account. */
void job_start(struct job *job, struct account *account);

/* Frees everything, the response too. It may be called more than once. */
void job_free(struct job *job);

/* job_read does only the first phase, so that the caller can then price the second. job_run does
 * whatever is left of both. Each call may be made on a different thread.
 *
 * A job may stop before it is done, and is then run again later. That has two causes:
 *
 * - It ran out of memory, because other requests hold it. Its problem is then `overloaded`. This
 *   can happen in either call.
 * - It had to stay cheap, and a remedy has made it costly. */
void job_read(struct job *job, const struct job_settings *settings);
void job_run(struct job *job, const struct job_settings *settings);

/* answer.c: the second phase. It leaves the job with a response or a problem, unless it stops
 * because job_must_change_threads. It may be called again. */
void answer_job(struct job *job, const struct job_settings *settings);

/* price.c: tells cheap jobs from costly ones. A worker runs a cheap job itself, while its other
 * connections wait. A costly job goes to a job thread. The estimate only has to be right within a
 * factor of a few. */
enum {
    LONGEST_CHEAP_BATCH = 16 * 1024, /* the longest batch that is cheap to read */
    LONGEST_CHEAP_BODY = 256 * 1024  /* the longest single grid that is */
};

/* This uses only the headers and the size, so it can be asked before the body has arrived. */
bool is_cheap_to_read(const struct job *job, size_t body_size);

/* The job must have been cheap to read, and have been read. */
bool is_cheap_to_answer(const struct job *job);

/* Adds the remedy of the current grid to the job's price. Only a solve shows that a grid has no
 * route, so this cannot be part of the price beforehand. */
void price_remedy(struct job *job);

/* Whether the remedy that was priced last is too costly for the worker that is running the job. */
static inline bool job_must_change_threads(const struct job *job) {
    return job->must_stay_cheap && job->price_of_remedies > 0 && !is_cheap_to_answer(job);
}

#endif
