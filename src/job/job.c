#include "job/job.h"

#include "job/answer.h"

#include <assert.h>

static bool read_body(struct job *job, const struct job_settings *settings) {
    struct input *input = &job->input;
    input->max_body = settings->max_body;
    input->kernel = settings->kernel;
    if (job->is_batch) {
        return input_read_batch(input, settings->max_batch, &job->batch, &job->problem);
    }
    if (!input_read_one(input, &job->question, &job->format, &job->problem)) {
        return false;
    }
    if (!input_needs_body(input)) {
        buffer_free(&job->body.bytes);
    }
    job->rows = job->question.grid.rows;
    job->cols = job->question.grid.cols;
    return true;
}

static enum job_status status_of(struct job *job) {
    const struct account *account = job_account(job);
    if (account_is_exhausted(account)) {
        fail_no_memory(&job->problem);
        return JOB_COSTLY;
    }
    if (job->problem.code != PROBLEM_OVERLOADED || account->refused == 0) {
        return JOB_DONE;
    }
    if (account_is_hopeless(account)) {
        fail_never_fits(&job->problem, account->budget->limit);
        return JOB_DONE;
    }
    return JOB_STARVED;
}

/* Member by member, since zeroing the texts of the problem and the warnings would be slow. */
void job_start(struct job *job, struct account *account) {
    job->body = (struct body){.bytes.account = account};
    job->query = (struct query){0};
    job->is_batch = job->is_read = false;
    job->problem.code = PROBLEM_NONE;
    job->response = (struct buffer){.account = account};
    job->format = FORMAT_JSON;
    job->rows = job->cols = job->cells = job->items = job->items_failed = 0;
    job->input = (struct input){.body = &job->body, .query = &job->query};
    job->question.id.kind = ID_NONE;
}

enum job_status job_run(struct job *job, const struct job_settings *settings) {
    assert(job->response.size == 0);
    job_account(job)->refused = job_account(job)->effort = 0;
    job->problem.code = PROBLEM_NONE;
    job->is_read = job->is_read || read_body(job, settings);
    if (job->is_read) {
        answer_job(job, settings);
    }
    enum job_status status = status_of(job);
    if (job->problem.code != PROBLEM_NONE) {
        buffer_free(&job->response);
        job->cells = job->items = job->items_failed = 0;
    }
    if (status == JOB_DONE || !job->is_read) {
        input_free(&job->input);
    }
    if (status == JOB_DONE) {
        buffer_free(&job->body.bytes);
    }
    return status;
}

void job_free(struct job *job) {
    input_free(&job->input);
    buffer_free(&job->body.bytes);
    buffer_free(&job->response);
}
