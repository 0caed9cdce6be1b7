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

/* What a job has read and solved. Each is 0 where it does not apply. */
struct tally {
    size_t rows; /* of a single grid that was read */
    size_t cols;
    size_t cells; /* solved, in all grids */
    size_t items; /* of a batch that was answered */
    size_t items_failed;
};

struct job {
    /* The caller fills these in after job_start. */
    struct body body;
    struct query query;
    bool is_batch;
    bool must_stay_cheap; /* so a run stops if its remedies prove costly; it may change between runs
                           */

    /* The outcome: a response or a problem. A job that is done holds nothing else. */
    bool is_done;
    struct problem problem;
    struct buffer unknown_names; /* which the problem may point to */
    struct buffer response;
    const struct format *format; /* set once the body has been read */
    struct tally tally;

    /* What has been read, which is kept if the job starves. Once the job is done, nothing that
     * it points to is still valid. */
    bool is_read;
    struct input input;
    struct question question; /* the single grid, or the batch's current item */
    struct answer answer;     /* to that */
    struct batch batch;
    size_t price_of_remedies; /* those that the last run has met */
};

static inline struct account *job_account(const struct job *job) {
    return job->body.bytes.account;
}

/* Whether it has a response, which says that its single grid has no route. */
static inline bool job_found_no_route(const struct job *job) {
    return job->problem.code == PROBLEM_NONE && job->is_read && !job->is_batch &&
           !has_route(&job->answer);
}

/* The account pays for everything. */
void job_start(struct job *job, struct account *account);

/* Frees everything, the response too. It may be called more than once. */
void job_free(struct job *job);

/* job_run does whatever is left of both phases. job_read stops between them, so that the caller can
 * price the answer first. Each call may be made on a different thread.
 *
 * A job that is not done after job_run may be run again. It has stopped for one of two reasons:
 * - It has starved: other requests hold the memory that it needs. It then has the problem
 *   `overloaded`. So has a job that is neither read nor done after job_read.
 * - It must stay cheap, and is_cheap_to_answer has turned false. */
void job_read(struct job *job, const struct job_settings *settings);
void job_run(struct job *job, const struct job_settings *settings);

/* answer.c, for job_run: leaves the job with a response or a problem. It may be called again. */
void answer_job(struct job *job, const struct job_settings *settings);

/* price.c says which jobs are cheap enough for a thread that has others waiting for it. It is asked
 * once before each phase, and only has to be right to within a few times. */
enum {
    SHORT_BODY = 16 * 1024,         /* the most that is cheap to read in a batch */
    LONGEST_CHEAP_BODY = 256 * 1024 /* and in a single grid */
};

/* Judges by what is known before the body has arrived. */
bool is_cheap_to_read(const struct job *job, size_t body_size);

/* For a job that was cheap to read, and has been read. */
bool is_cheap_to_answer(const struct job *job);

/* Adds the remedy of the current grid to the job's price. Only a solve shows that a grid has no
 * route, so this cannot be part of the price beforehand. */
void price_remedy(struct job *job);

static inline bool job_has_overspent(const struct job *job) {
    return job->must_stay_cheap && job->price_of_remedies > 0 && !is_cheap_to_answer(job);
}

#endif
