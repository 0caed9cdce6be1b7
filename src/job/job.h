/* The work for one body, which the server and the command line share. phases.h runs it. */
#ifndef JOB_JOB_H
#define JOB_JOB_H

#include "input/input.h"
#include "output/formats.h"

enum { MAX_ANSWER = 4000000, MAX_PICTURE = 40000 };

struct job_settings {
    size_t max_body;
    size_t max_batch;
    size_t max_answer; /* path steps, table cells and echoed entries */
    const struct kernel *kernel;
    bool finds_weakest;      /* even for a question that asks for no path */
    bool for_command_line;   /* a `no_route` is then a failed item, or its bare picture */
    struct options defaults; /* what the flags of the command line have set */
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

    /* The outcome: a response or a problem. */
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

#endif
