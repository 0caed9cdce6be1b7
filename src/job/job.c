#include "job/job.h"

#include "input/gzip.h"
#include "output/json.h"
#include "output/picture.h"

#include <assert.h>

/* What one of each part of an answer takes, in effort and in bytes. */
static const struct price {
    size_t answer, cell, path_step, table_cell, drawn_cell;
} effort_price = {200, 1, 25, 3, 20}, memory_price = {4096, 1, 48, 24, 128};

enum { FAILED_ITEM_EFFORT = 1500 };

/* The writing of a job's answer. The buffers serve one grid after another. */
struct work {
    struct job *job;
    struct buffer workspace;
    struct buffer moves;
    struct buffer table;
    size_t answer_size; /* path steps and table cells so far */
};

static struct account *account_of(const struct job *job) {
    return job->body.bytes.account;
}

static size_t cost_of_answer(const struct job *job, const struct price *price) {
    const struct question *question = &job->question;
    size_t cells = question->grid.rows * question->grid.cols;
    size_t steps = question->path ? question->grid.rows + question->grid.cols : 0;
    size_t each_cell = price->cell + (question->table ? price->table_cell : 0) +
                       (job->format != FORMAT_JSON ? price->drawn_cell : 0);
    return price->answer + steps * price->path_step + cells * each_cell;
}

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
    return (account_spend(account_of(work->job), cost_of_answer(work->job, &effort_price)) &&
            buffer_reserve(&work->workspace, minhp_workspace_size(rows, cols, question->path)) &&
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
        .kernel = work->job->input.kernel->solver,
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

static void answer_one(struct work *work) {
    struct answer answer;
    if (solve(work, &work->job->question, &answer)) {
        write_answer(work->job, &work->job->question, &answer);
    }
}

/* False if the whole batch fails. */
static bool answer_item(struct work *work, size_t *failed) {
    struct job *job = work->job;
    struct problem problem;
    struct answer answer;
    if (input_read_item(&job->input, &job->batch, &job->question, &problem)) {
        if (!solve(work, &job->question, &answer)) {
            return false;
        }
        json_put_answer(&job->response, &job->question, &answer);
    } else if (problem.code == PROBLEM_TOO_LARGE) {
        job->problem = problem;
        return false;
    } else {
        json_put_failed_item(&job->response, &job->question, &problem);
        ++*failed;
        account_spend(account_of(job), FAILED_ITEM_EFFORT);
    }
    return !job->response.failed && !account_is_exhausted(account_of(job));
}

static void answer_batch(struct work *work) {
    struct job *job = work->job;
    struct batch *batch = &job->batch;
    size_t failed = 0;
    batch_rewind(batch);
    json_put_batch_start(&job->response);
    while (batch_has_next(batch) && answer_item(work, &failed)) {
        buffer_put(&job->response, batch_has_next(batch) ? "," : "");
    }
    json_put_batch_end(&job->response, failed, &batch->warnings);
    buffer_put(&job->response, "\n");
    job->question.id.kind = ID_NONE; /* a fault of the whole batch has no id */
}

static void answer(struct job *job) {
    struct buffer empty = {.account = account_of(job)};
    struct work work = {job, empty, empty, empty, 0};
    if (job->is_batch) {
        answer_batch(&work);
    } else {
        answer_one(&work);
    }
    buffer_free(&work.workspace);
    buffer_free(&work.moves);
    buffer_free(&work.table);
    if (job->problem.code == PROBLEM_NONE && job->response.failed) {
        fail_no_memory(&job->problem);
    }
}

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
    const struct account *account = account_of(job);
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
    job->rows = job->cols = job->cells = 0;
    job->input = (struct input){.body = &job->body, .query = &job->query};
    job->question.id.kind = ID_NONE;
}

enum job_status job_run(struct job *job, const struct job_settings *settings) {
    assert(job->response.size == 0);
    account_of(job)->refused = account_of(job)->effort = 0;
    job->problem.code = PROBLEM_NONE;
    job->is_read = job->is_read || read_body(job, settings);
    if (job->is_read) {
        answer(job);
    }
    enum job_status status = status_of(job);
    if (job->problem.code != PROBLEM_NONE) {
        buffer_free(&job->response);
        job->cells = 0;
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

/* A cell takes 4 bytes and can be written in 2, so a text and its cells take three times its size
 * at most. Typically a cell is written in 4 bytes or more, and a text packs to a third. */
enum { TEXT_AND_CELLS = 3, TYPICAL_CELL = 4, TYPICAL_PACKING = 3 };

static bool asks_for_picture(const struct job *job) {
    enum format format = FORMAT_JSON;
    struct problem ignored;
    return query_format(&job->query, &format, &ignored) && format != FORMAT_JSON;
}

static bool asks_for_table(const struct job *job) {
    bool table = false;
    struct problem ignored;
    return query_flag(&job->query, PARAMETER_TABLE, &table, &ignored) && table;
}

bool job_looks_costly(const struct job *job) {
    return job->body.gzip || asks_for_picture(job) || asks_for_table(job);
}

static size_t at_most(size_t size, size_t limit) {
    return size < limit ? size : limit;
}

static size_t guess_from_text(const struct job *job, size_t size) {
    size_t cells = size / TYPICAL_CELL;
    size_t drawn = asks_for_picture(job) ? at_most(cells, MAX_PICTURE) : 0;
    size_t listed = asks_for_table(job) ? at_most(cells, MAX_ANSWER) : 0;
    return TEXT_AND_CELLS * size + drawn * memory_price.drawn_cell +
           listed * memory_price.table_cell;
}

size_t job_guess_from_size(const struct job *job, size_t size) {
    return job->body.gzip ? size + guess_from_text(job, TYPICAL_PACKING * size)
                          : guess_from_text(job, size);
}

size_t job_guess(const struct job *job, const struct job_settings *settings) {
    size_t held = account_held(account_of(job));
    if (job->is_read) {
        return held + (job->is_batch ? held : cost_of_answer(job, &memory_price));
    }
    if (!job->body.gzip) {
        return guess_from_text(job, job->body.bytes.size);
    }
    size_t text = gzip_size_hint(buffer_span(&job->body.bytes));
    return held + guess_from_text(job, at_most(text, settings->max_body));
}
