/* The second phase of a job: solving its grid or its batch, and writing the response. */
#include "job/job.h"
#include "job/solution.h"
#include "output/json.h"

#include <assert.h>

struct work {
    struct job *job;
    struct solution solution;
    size_t answer_size; /* what counts towards the `answer` limit so far */
};

static bool check_answer_size(struct work *work, struct problem *problem) {
    const struct question *question = &work->job->question;
    size_t steps = rows_between(question) + cols_between(question) - 1;
    work->answer_size += question->options.path ? steps : 0;
    work->answer_size += question->options.table ? question->grid.rows * question->grid.cols : 0;
    work->answer_size += echoed_entries(question);
    return work->answer_size <= MAX_ANSWER ||
           fail_limit(problem, "answer", MAX_ANSWER,
                      "The answer would hold more than %d path steps, cells and rules. "
                      "Leave out `table`, `echo` or `path`, or ask about less at once.",
                      MAX_ANSWER);
}

/* Returns false if there is a problem, or if a remedy would make the job too costly for its thread.
 */
static bool solve(struct work *work, struct problem *problem) {
    struct job *job = work->job;
    const struct question *question = &job->question;
    if (!check_picture_size(question, problem) || !check_answer_size(work, problem) ||
        !solution_find(&work->solution, question, shows_a_route(question), &job->answer, problem)) {
        return false;
    }
    if (has_route(&job->answer)) {
        job->tally.cells += question->grid.rows * question->grid.cols;
        return true;
    }
    if (!shows_a_route(question)) {
        return true;
    }
    price_remedy(job);
    return !job_must_change_threads(job) &&
           solution_add_remedy(&work->solution, question, &job->answer, problem);
}

static void answer_one(struct work *work) {
    struct job *job = work->job;
    if (solve(work, &job->problem)) {
        put_response(&job->response, &job->question, &job->answer);
    }
}

/* Answers one item, or writes its error. Returns false if the whole batch must stop: for a limit,
 * for lack of memory, or to change threads. */
static bool answer_item(struct work *work) {
    struct job *job = work->job;
    struct problem problem;
    if (input_read_item(&job->input, &job->batch, &job->question, &problem) &&
        solve(work, &problem)) {
        json_put_answer(&job->response, &job->question, &job->answer);
        job->tally.items_failed += !has_route(&job->answer);
    } else if (job_must_change_threads(job)) {
        return false;
    } else if (problem.code == PROBLEM_TOO_LARGE || problem.code == PROBLEM_OVERLOADED) {
        job->problem = problem;
        return false;
    } else {
        buffer_put(&job->response, "{");
        json_put_failure_members(&job->response, &job->question, &problem);
        buffer_put(&job->response, "}");
        job->tally.items_failed++;
    }
    return !job->response.failed;
}

static void answer_batch(struct work *work) {
    struct job *job = work->job;
    struct batch *batch = &job->batch;
    assert(job->tally.items == 0 && job->tally.items_failed == 0);
    batch_rewind(&job->input, batch);
    buffer_put(&job->response, "{\"results\":[");
    while (batch_has_next(batch) && answer_item(work)) {
        job->tally.items++;
        buffer_put(&job->response, batch_has_next(batch) ? "," : "");
    }
    json_put_number_after(&job->response, "],\"failed\":", (int64_t)job->tally.items_failed);
    buffer_put(&job->response, "}\n");
    job->question.id.kind = ID_NONE; /* a fault of the whole batch has no id */
}

void answer_job(struct job *job, const struct job_settings *settings) {
    struct work work = {.job = job};
    solution_start(&work.solution, job_account(job), settings->kernel->solver);
    if (job->is_batch) {
        answer_batch(&work);
    } else {
        answer_one(&work);
    }
    solution_free(&work.solution);
    if (job->problem.code == PROBLEM_NONE && job->response.failed) {
        fail_no_memory(&job->problem);
    }
}
