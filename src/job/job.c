#include "job/job.h"

#include <assert.h>

/* The members are set one by one. Zeroing the whole struct would be slow, since it holds long
 * texts. */
void job_start(struct job *job, struct account *account) {
    job->body = (struct body){.bytes.account = account, .may_lose_line_ends = true};
    job->query = (struct query){0};
    job->is_batch = job->must_stay_cheap = job->is_read = job->is_done = false;
    job->price_of_remedies = 0;
    job->problem.code = PROBLEM_NONE;
    job->response = (struct buffer){.account = account};
    job->tally = (struct tally){0};
    job->unknown_names = (struct buffer){.account = account};
    job->input = (struct input){
        .body = &job->body, .query = &job->query, .unknown_names = &job->unknown_names};
    job->question.id.kind = ID_NONE;
}

void job_free(struct job *job) {
    input_free(&job->input);
    buffer_free(&job->body.bytes);
    buffer_free(&job->response);
    buffer_free(&job->unknown_names);
}

static bool check_batch_format(const struct job *job, struct problem *problem) {
    if (job->format->is_picture) {
        fail(problem, PROBLEM_INVALID_OPTION,
             "A batch is answered in JSON only, and a picture takes a single grid.");
        return with_hint(problem, HINT_ONE_GRID);
    }
    return true;
}

static bool read_body(struct job *job, const struct job_settings *settings) {
    static const struct options defaults = {0};
    struct input *input = &job->input;
    input->defaults = &defaults;
    input->max_body = settings->max_body;
    input->kernel = settings->kernel;
    if (job->is_batch) {
        bool is_read = input_read_batch(input, settings->max_batch, &job->batch, &job->problem);
        job->format = &formats[job->batch.options.format];
        return is_read && check_batch_format(job, &job->problem);
    }
    if (!input_read_one(input, &job->question, &job->problem)) {
        return false;
    }
    job->format = &formats[job->question.options.format];
    if (!input_borrows_body(input)) {
        buffer_free(&job->body.bytes);
    }
    job->tally.rows = job->question.grid.rows;
    job->tally.cols = job->question.grid.cols;
    return true;
}

/* Decides whether the job is done, and frees everything that another run would not use. */
static void end_run(struct job *job) {
    const struct account *account = job_account(job);
    bool waits_for_memory = job->problem.code == PROBLEM_OVERLOADED && account->wanted_total > 0;
    if (waits_for_memory && account_is_hopeless(account)) {
        fail_never_fits(&job->problem, account->budget->limit);
        waits_for_memory = false;
    }
    job->is_done = !waits_for_memory && !job_must_change_threads(job);
    if (job->problem.code != PROBLEM_NONE || !job->is_done) {
        buffer_free(&job->response);
        job->tally.cells = job->tally.items = job->tally.items_failed = 0;
    }
    if (job->is_done || !job->is_read) {
        input_free(&job->input);
    }
    if (job->is_done) {
        buffer_free(&job->body.bytes);
    }
}

void job_read(struct job *job, const struct job_settings *settings) {
    assert(!job->is_done && job->response.size == 0);
    job_account(job)->wanted_total = 0;
    job->problem.code = PROBLEM_NONE;
    job->price_of_remedies = 0;
    job->is_read = job->is_read || read_body(job, settings);
    if (!job->is_read) {
        end_run(job);
    }
}

void job_run(struct job *job, const struct job_settings *settings) {
    job_read(job, settings);
    if (job->is_read) {
        answer_job(job, settings);
        end_run(job);
    }
}
