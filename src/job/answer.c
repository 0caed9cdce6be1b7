#include "job/job.h"
#include "job/level.h"
#include "job/remedy.h"
#include "output/json.h"

#include <assert.h>

/* The buffers serve one grid after another. */
struct work {
    struct job *job;
    const struct job_settings *settings;
    struct buffer cells;
    struct buffer part;
    struct buffer workspace;
    struct buffer moves;
    struct buffer table;
    struct buffer remedy;
    size_t answer_size; /* what counts towards the `answer` limit so far */
};

static bool check_answer_size(struct work *work, struct problem *problem) {
    const struct question *question = &work->job->question;
    const minhp_grid *grid = &question->grid;
    size_t rooms = grid->rows * grid->cols;
    size_t most = work->settings->max_answer;
    if (work->job->format->is_picture && rooms > MAX_PICTURE) {
        return fail_limit(problem, "picture", MAX_PICTURE,
                          "The grid has %zu rooms, and a picture may have %d. Ask for JSON.", rooms,
                          MAX_PICTURE);
    }
    work->answer_size +=
        question->options.path ? rows_between(question) + cols_between(question) - 1 : 0;
    work->answer_size += question->options.table ? rooms : 0;
    work->answer_size += echoed_entries(question);
    return work->answer_size <= most ||
           fail_limit(problem, "answer", most,
                      "The answer would hold more than %zu path steps, cells and rules. "
                      "Leave out `table`, `echo` or `path`, or ask about less at once.",
                      most);
}

static bool shows_a_route(const struct job *job) {
    return job->question.options.path || job->format->is_picture;
}

/* Gives the solver its memory. */
static bool prepare(struct work *work, bool with_moves, minhp_options *options) {
    const struct question *question = &work->job->question;
    size_t rows = rows_between(question);
    size_t cols = cols_between(question);
    if (!buffer_reserve(&work->workspace, minhp_workspace_size(rows, cols, with_moves)) ||
        !buffer_reserve(&work->moves, with_moves ? rows + cols - 1 : 0) ||
        !buffer_reserve(&work->table,
                        question->options.table ? rows * cols * sizeof(int64_t) : 0)) {
        return false;
    }
    *options = (minhp_options){
        .moves = with_moves ? work->moves.data : NULL,
        .table = question->options.table ? (int64_t *)(void *)work->table.data : NULL,
        .workspace = work->workspace.data,
        .kernel = work->settings->kernel->solver,
    };
    return true;
}

/* With both walls and a cap, only solving without the cap tells which is the cause. */
static void find_cause(const struct question *question, const minhp_grid *part,
                       minhp_options options, struct answer *answer) {
    const struct level *level = &answer->level;
    minhp_rules walls_alone = {level->walls, level->wall_count, 0};
    options.moves = NULL;
    options.table = NULL;
    answer->is_sealed =
        level->wall_count > 0 &&
        (level->max_hp == 0 || least_health(part, walls_alone, &options) == MINHP_NO_NEED);
    answer->best.room = furthest_room(level, question, answer->is_sealed, options.workspace);
}

static bool add_remedy(struct work *work, const minhp_grid *part, struct problem *problem) {
    struct job *job = work->job;
    price_remedy(job);
    if (job_has_overspent(job)) {
        return false;
    }
    minhp_options options;
    return (prepare(work, true, &options) &&
            remedy_find(&job->question, part, options, &work->remedy, &job->answer)) ||
           fail_no_memory(problem);
}

static bool answer_no_route(struct work *work, const minhp_grid *part, minhp_options options,
                            struct problem *problem) {
    struct job *job = work->job;
    find_cause(&job->question, part, options, &job->answer);
    if ((shows_a_route(job) || work->settings->always_finds_remedy) &&
        !add_remedy(work, part, problem)) {
        return false;
    }
    explain_no_route(&job->question, &job->answer);
    return true;
}

static struct verdict rate_route(const struct question *question, const struct level *level,
                                 const minhp_grid *part, const minhp_rules *rules) {
    int64_t min_hp = MINHP_NO_NEED;
    if (minhp_check_with_rules(part, rules, question->options.check, &min_hp) != MINHP_OK) {
        return (struct verdict){MINHP_NO_NEED,
                                deadly_room(level, question->start, question->options.check)};
    }
    struct walk walk = walk_start(level, question->start, question->options.check, min_hp);
    return (struct verdict){min_hp, weakest_room(walk)};
}

/* That there is no route is an answer like any other. False for a problem, and if the job has
 * overspent. */
static bool solve(struct work *work, struct problem *problem) {
    struct answer *answer = &work->job->answer;
    const struct question *question = &work->job->question;
    const struct level *level = &answer->level;
    minhp_grid part;
    minhp_options options;
    if (!check_answer_size(work, problem) ||
        !level_make(question, &work->cells, &answer->level, problem)) {
        return false;
    }
    bool with_moves = shows_a_route(work->job) || work->settings->always_finds_weakest;
    if (!level_crop(level, question, &work->part, &part) || !prepare(work, with_moves, &options)) {
        return fail_no_memory(problem);
    }
    minhp_rules rules = {level->walls, level->wall_count, level->max_hp};
    answer->best = (struct verdict){least_health(&part, rules, &options), no_room};
    answer->moves = has_route(answer) ? options.moves : NULL;
    answer->table = options.table;
    answer->remedy.moves = NULL;
    if (question->options.check) {
        answer->check = rate_route(question, level, &part, &rules);
    }
    if (!has_route(answer)) {
        return answer_no_route(work, &part, options, problem);
    }
    if (answer->moves) {
        answer->best.room = weakest_room(walk_best(question, answer));
    }
    work->job->tally.cells += level->grid.rows * level->grid.cols;
    return true;
}

static void answer_one(struct work *work) {
    struct job *job = work->job;
    if (solve(work, &job->problem)) {
        work->settings->put_answer(work->settings->writer_context, &job->response, &job->question,
                                   &job->answer);
    }
}

/* False if the whole batch stops: for a limit, for lack of memory, or because it has overspent. */
static bool answer_item(struct work *work) {
    struct job *job = work->job;
    struct problem problem;
    if (input_read_item(&job->input, &job->batch, &job->question, &problem) &&
        solve(work, &problem)) {
        json_put_answer(&job->response, &job->question, &job->answer);
        job->tally.items_failed += !has_route(&job->answer);
    } else if (job_has_overspent(job)) {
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
    struct buffer empty = {.account = job_account(job)};
    struct work work = {job, settings, empty, empty, empty, empty, empty, empty, 0};
    if (job->is_batch) {
        answer_batch(&work);
    } else {
        answer_one(&work);
    }
    buffer_free(&work.cells);
    buffer_free(&work.part);
    buffer_free(&work.workspace);
    buffer_free(&work.moves);
    buffer_free(&work.table);
    buffer_free(&work.remedy);
    if (job->problem.code == PROBLEM_NONE && job->response.failed) {
        fail_no_memory(&job->problem);
    }
}
