#include "job/job.h"

#include "input/input.h"
#include "output/json.h"
#include "output/picture.h"

/* A job in progress. The buffers serve one grid after another. */
struct work {
    struct job *job;
    struct input input;
    struct buffer workspace;
    struct buffer moves;
    struct buffer table;
    size_t answer_size; /* path steps and table cells so far */
};

static bool check_answer_size(struct work *work, const struct question *question) {
    const minhp_grid *grid = &question->grid;
    size_t rooms = grid->rows * grid->cols;
    if (work->job->format != FORMAT_JSON && rooms > MAX_PICTURE) {
        return fail_limit(&work->job->problem, "picture", MAX_PICTURE,
                          "The grid has %zu rooms, and a picture may have %d. Ask for JSON.", rooms,
                          MAX_PICTURE);
    }
    work->answer_size += question->path ? grid->rows + grid->cols - 1 : 0;
    work->answer_size += question->table ? rooms : 0;
    return work->answer_size <= MAX_ANSWER ||
           fail_limit(&work->job->problem, "answer", MAX_ANSWER,
                      "The answer would hold more than %d path steps and table cells. Leave out "
                      "`table` or `path`, or send less at once.",
                      MAX_ANSWER);
}

static bool reserve_for(struct work *work, const struct question *question) {
    size_t rows = question->grid.rows;
    size_t cols = question->grid.cols;
    return (buffer_reserve(&work->workspace, minhp_workspace_size(rows, cols, question->path)) &&
            buffer_reserve(&work->moves, question->path ? rows + cols - 1 : 0) &&
            buffer_reserve(&work->table, question->table ? rows * cols * sizeof(int64_t) : 0)) ||
           fail_no_memory(&work->job->problem);
}

static bool solve(struct work *work, const struct question *question, struct answer *answer) {
    if (!check_answer_size(work, question) || !reserve_for(work, question)) {
        return false;
    }
    minhp_options options = {
        .moves = question->path ? work->moves.data : NULL,
        .table = question->table ? (int64_t *)(void *)work->table.data : NULL,
        .workspace = work->workspace.data,
        .kernel = work->input.kernel,
    };
    *answer = (struct answer){.moves = options.moves, .table = options.table};
    minhp_status status = minhp_solve(&question->grid, &options, &answer->min_hp);
    if (status == MINHP_OK && question->check) {
        status = minhp_check(&question->grid, question->check, &answer->check_min_hp);
    }
    work->job->cells += question->grid.rows * question->grid.cols;
    return status == MINHP_OK || fail(&work->job->problem, PROBLEM_INVALID_OPTION,
                                      "The solver refused: %s.", minhp_status_text(status));
}

static void write_answer(struct job *job, const struct question *question,
                         const struct answer *answer) {
    if (job->format == FORMAT_TEXT) {
        text_put_picture(&job->response, question, answer);
    } else if (job->format == FORMAT_SVG) {
        svg_put_picture(&job->response, question, answer);
    } else {
        json_put_answer(&job->response, question, answer);
        buffer_put(&job->response, "\n");
    }
}

static void run_one(struct work *work) {
    struct job *job = work->job;
    struct question question;
    struct answer answer;
    if (input_read_one(&work->input, &question, &job->format, &job->problem)) {
        buffer_free(&job->body.bytes); /* a question does not point into it */
        job->rows = question.grid.rows;
        job->cols = question.grid.cols;
        if (solve(work, &question, &answer)) {
            write_answer(job, &question, &answer);
        }
    }
    if (job->problem.code != PROBLEM_NONE) {
        job->id = question.id;
    } else if (job->warnings) {
        *job->warnings = question.warnings;
    }
}

/* False if the whole batch fails. */
static bool run_item(struct work *work, struct batch *batch, size_t *failed) {
    struct job *job = work->job;
    struct question question;
    struct problem problem;
    struct answer answer;
    if (input_read_item(&work->input, batch, &question, &problem)) {
        if (!solve(work, &question, &answer)) {
            return false;
        }
        json_put_answer(&job->response, &question, &answer);
    } else if (problem.code == PROBLEM_TOO_LARGE) {
        job->problem = problem;
        return false;
    } else {
        json_put_failed_item(&job->response, &question, &problem);
        ++*failed;
    }
    return !job->response.failed;
}

static void run_batch(struct work *work, size_t max_items) {
    struct job *job = work->job;
    struct batch batch;
    if (!input_read_batch(&work->input, max_items, &batch, &job->problem)) {
        return;
    }
    size_t failed = 0;
    json_put_batch_start(&job->response);
    while (batch.next_item && run_item(work, &batch, &failed)) {
        buffer_put(&job->response, batch.next_item ? "," : "");
    }
    json_put_batch_end(&job->response, failed, &batch.warnings);
    buffer_put(&job->response, "\n");
}

static void settle_outcome(struct job *job, const struct account *account) {
    if (job->problem.code == PROBLEM_NONE && job->response.failed) {
        fail_no_memory(&job->problem);
    }
    if (job->problem.code == PROBLEM_OVERLOADED && account->hopeless) {
        fail_never_fits(&job->problem, account->budget->limit);
    }
    if (job->problem.code != PROBLEM_NONE) {
        buffer_free(&job->response);
    }
}

void job_clear_outcome(struct job *job, struct account *account) {
    job->problem.code = PROBLEM_NONE;
    job->id.kind = ID_NONE;
    job->response = (struct buffer){.account = account};
    job->format = FORMAT_JSON;
    job->rows = job->cols = job->cells = 0;
}

void job_run(struct job *job, const struct job_settings *settings) {
    struct buffer empty = {.account = job->body.bytes.account};
    struct work work = {.job = job, .workspace = empty, .moves = empty, .table = empty};
    work.input.body = &job->body;
    work.input.query = &job->query;
    work.input.max_body = settings->max_body;
    work.input.kernel = settings->kernel;
    job_clear_outcome(job, empty.account);
    if (job->batch) {
        run_batch(&work, settings->max_batch);
    } else {
        run_one(&work);
    }
    buffer_free(&work.workspace);
    buffer_free(&work.moves);
    buffer_free(&work.table);
    input_free(&work.input);
    buffer_free(&job->body.bytes);
    settle_outcome(job, empty.account);
}
