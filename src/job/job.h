/* The one call that the server and the command line share: read, solve, write. */
#ifndef JOB_JOB_H
#define JOB_JOB_H

#include "input/body.h"
#include "input/query.h"

enum { MAX_ANSWER = 4000000, MAX_PICTURE = 40000 };

struct job_settings {
    size_t max_body;
    size_t max_batch;
    minhp_kernel kernel; /* an available one, not AUTO */
};

struct job {
    struct body body; /* its account, which must be set, pays for everything */
    struct query query;
    bool batch;
    struct warnings *warnings; /* NULL, or receives a copy of a single answer's warnings */

    /* The outcome: a problem, with the caller's id, or else a response for the caller to free. */
    struct problem problem;
    struct id id;
    struct buffer response;
    enum format format;
    size_t rows; /* of a single grid that was read; else 0 */
    size_t cols;
    size_t cells; /* solved, in all grids */
};

/* Leaves no problem, no id and an empty response, whose bytes `account` (or NULL) will pay for. */
void job_clear_outcome(struct job *job, struct account *account);

/* Frees the body. Thread-safe for distinct jobs. */
void job_run(struct job *job, const struct job_settings *settings);

#endif
