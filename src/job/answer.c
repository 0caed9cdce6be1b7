#include "job/answer.h"

#include "job/level.h"
#include "output/json.h"
#include "output/picture.h"

#include <assert.h>

/* The buffers serve one grid after another. */
struct work {
    struct job *job;
    const struct job_settings *settings;
    struct buffer cells;
    struct buffer workspace;
    struct buffer moves;
    struct buffer table;
    size_t answer_size; /* path steps and table cells so far */
};

static bool check_answer_size(struct work *work, struct problem *problem) {
    const struct question *question = &work->job->question;
    const minhp_grid *grid = &question->grid;
    size_t rooms = grid->rows * grid->cols;
    size_t most = work->settings->max_answer;
    if (work->job->format != FORMAT_JSON && rooms > MAX_PICTURE) {
        return fail_limit(problem, "picture", MAX_PICTURE,
                          "The grid has %zu rooms, and a picture may have %d. Ask for JSON.", rooms,
                          MAX_PICTURE);
    }
    work->answer_size += question->path ? grid->rows + grid->cols - 1 : 0;
    work->answer_size += question->table ? rooms : 0;
    return work->answer_size <= most ||
           fail_limit(problem, "answer", most,
                      "The answer would hold more than %zu path steps and table cells. Leave out "
                      "`table` or `path`, or send less at once.",
                      most);
}

static bool reserve(struct work *work, struct problem *problem) {
    const struct question *question = &work->job->question;
    size_t rows = question->grid.rows;
    size_t cols = question->grid.cols;
    return (buffer_reserve(&work->workspace, minhp_workspace_size(rows, cols, question->path)) &&
            buffer_reserve(&work->moves, question->path ? rows + cols - 1 : 0) &&
            buffer_reserve(&work->table, question->table ? rows * cols * sizeof(int64_t) : 0)) ||
           fail_no_memory(problem);
}

static bool solve(struct work *work, struct answer *answer, struct problem *problem) {
    const struct question *question = &work->job->question;
    const struct level *level = &answer->level;
    if (!check_answer_size(work, problem) ||
        !level_make(question, &work->cells, &answer->level, problem) || !reserve(work, problem)) {
        return false;
    }
    minhp_rules rules = {level->walls, level->wall_count, level->max_hp};
    minhp_options options = {
        .moves = question->path ? work->moves.data : NULL,
        .table = question->table ? (int64_t *)(void *)work->table.data : NULL,
        .workspace = work->workspace.data,
        .kernel = work->settings->kernel->solver,
    };
    answer->moves = options.moves;
    answer->table = options.table;
    answer->check_min_hp = MINHP_NO_NEED;
    minhp_status status = minhp_solve_with_rules(&level->grid, &rules, &options, &answer->min_hp);
    if (status == MINHP_NO_ROUTE) {
        return fail_no_route(level, &options, problem);
    }
    if (status == MINHP_OK && question->check) {
        status =
            minhp_check_with_rules(&level->grid, &rules, question->check, &answer->check_min_hp);
    }
    work->job->tally.cells += level->grid.rows * level->grid.cols;
    return status == MINHP_OK || status == MINHP_NO_ROUTE ||
           fail(problem, PROBLEM_INVALID_OPTION, "The solver refused: %s.",
                minhp_status_text(status));
}

static void answer_one(struct work *work) {
    struct job *job = work->job;
    struct answer answer;
    if (!solve(work, &answer, &job->problem)) {
        return;
    }
    job->min_hp = answer.min_hp;
    if (job->format == FORMAT_TEXT) {
        text_put_picture(&job->response, &job->question, &answer);
    } else if (job->format == FORMAT_SVG) {
        svg_put_picture(&job->response, &job->question, &answer);
    } else {
        json_put_answer(&job->response, &job->question, &answer);
        buffer_put(&job->response, "\n");
    }
}

/* False if the whole batch fails, as it does for a limit or for lack of memory. */
static bool answer_item(struct work *work) {
    struct job *job = work->job;
    struct problem problem;
    struct answer answer;
    if (input_read_item(&job->input, &job->batch, &job->question, &problem) &&
        solve(work, &answer, &problem)) {
        json_put_answer(&job->response, &job->question, &answer);
    } else if (problem.code == PROBLEM_TOO_LARGE || problem.code == PROBLEM_OVERLOADED) {
        job->problem = problem;
        return false;
    } else {
        json_put_failed_item(&job->response, &job->question, &problem);
        job->tally.items_failed++;
    }
    return !job->response.failed;
}

static void answer_batch(struct work *work) {
    struct job *job = work->job;
    struct batch *batch = &job->batch;
    assert(job->tally.items == 0 && job->tally.items_failed == 0);
    batch_rewind(&job->input, batch);
    json_put_batch_start(&job->response);
    while (batch_has_next(batch) && answer_item(work)) {
        job->tally.items++;
        buffer_put(&job->response, batch_has_next(batch) ? "," : "");
    }
    json_put_batch_end(&job->response, job->tally.items_failed, &batch->warnings);
    buffer_put(&job->response, "\n");
    job->question.id.kind = ID_NONE; /* a fault of the whole batch has no id */
}

void answer_job(struct job *job, const struct job_settings *settings) {
    struct buffer empty = {.account = job_account(job)};
    struct work work = {job, settings, empty, empty, empty, empty, 0};
    if (job->is_batch) {
        answer_batch(&work);
    } else {
        answer_one(&work);
    }
    buffer_free(&work.cells);
    buffer_free(&work.workspace);
    buffer_free(&work.moves);
    buffer_free(&work.table);
    if (job->problem.code == PROBLEM_NONE && job->response.failed) {
        fail_no_memory(&job->problem);
    }
}
