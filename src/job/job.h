/* What the server and the command line share: read a body, solve it, and write the answer. */
#ifndef JOB_JOB_H
#define JOB_JOB_H

#include "input/input.h"

enum { MAX_ANSWER = 4000000, MAX_PICTURE = 40000 };

struct job_settings {
    size_t max_body;
    size_t max_batch;
    size_t max_answer; /* path steps and table cells */
    const struct kernel *kernel;
};

struct job {
    /* The caller fills these in after job_start. */
    struct body body;
    struct query query;
    bool is_batch;

    /* The outcome: a problem, or else a response. */
    struct problem problem;
    struct buffer response;
    enum format format;
    size_t rows; /* of a single grid that was read; else 0 */
    size_t cols;
    int64_t min_hp; /* of a single grid that was solved */
    size_t cells;   /* solved, in all grids */
    size_t items;   /* of a batch that was answered; else 0 */
    size_t items_failed;

    /* What has been read, which is kept if the job stops short. Once the job is done, only the ids
     * and the warnings in it are still valid. */
    bool is_read;
    struct input input;
    struct question question; /* the single grid, or the batch's current item */
    struct batch batch;
};

enum job_status {
    JOB_DONE,
    JOB_COSTLY, /* it stopped short, since it takes more effort than its account may spend */
    JOB_STARVED /* it stopped short, since others hold the memory that it needs */
};

static inline struct account *job_account(const struct job *job) {
    return job->body.bytes.account;
}

/* The account pays for everything. */
void job_start(struct job *job, struct account *account);

/* A job that stops short has the problem `overloaded`, and may be run again, on any thread. One
 * that is done holds nothing but its response. */
enum job_status job_run(struct job *job, const struct job_settings *settings);

/* Frees everything, the response too. It may be called more than once. */
void job_free(struct job *job);

/* Whether gzip, a picture or a table is involved, which makes all but a very short body costly. */
bool job_looks_costly(const struct job *job);

/* A generous guess at the most that a job will hold, from its query and the size of its body. */
size_t job_guess_from_size(const struct job *job, size_t size);

/* The same for a job that has its whole body, and may have been read. */
size_t job_guess(const struct job *job, const struct job_settings *settings);

#endif
