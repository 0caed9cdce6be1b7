#include "cli/runner.h"

#include "job/solution.h"

static const struct advice advice = {
    {"--skip-rows ", "--skip-cols ", "--exit "},
    {
        [HINT_SEVERAL_GRIDS] = "For several grids, put one on each line and use --lines.",
        [HINT_CONTEST_CASES] = ("If this is contest input with several cases, use --cases. If the "
                                "first lines are no rooms, `--skip-rows N` leaves them out."),
        [HINT_NOT_GZIP] = "Pack or copy it again.",
        [HINT_NOT_JSON] = "For a text grid, leave out --lines, and name the file .csv.",
        [HINT_LABELS] = ("If the text has titles or labels, `--skip-rows N` leaves out its first N "
                         "lines, and `--skip-cols N` the first N cells of each row."),
    }};

static void start_grid(struct runner *runner) {
    static const struct query no_query = {0};
    struct buffer empty = {.account = &runner->account};
    runner->body = (struct body){.bytes = empty};
    runner->unknown_names = runner->outcome.response = empty;
    runner->input = (struct input){.body = &runner->body,
                                   .query = &no_query,
                                   .defaults = &runner->results.options->flags,
                                   .unknown_names = &runner->unknown_names,
                                   .max_body = SIZE_MAX,
                                   .kernel = runner->kernel};
    runner->outcome.problem.code = PROBLEM_NONE;
    runner->outcome.question.id.kind = ID_NONE;
    runner->outcome.question.warnings.count = 0;
}

static void free_grid(struct runner *runner) {
    input_free(&runner->input);
    buffer_free(&runner->body.bytes);
    buffer_free(&runner->unknown_names);
    buffer_free(&runner->outcome.response);
}

void runner_start(struct runner *runner, const struct solve_options *options,
                  const struct kernel *kernel) {
    runner->kernel = kernel;
    budget_init(&runner->budget, options->max_memory);
    runner->account = (struct account){.budget = &runner->budget};
    results_start(&runner->results, options);
    start_grid(runner);
}

static bool may_read(struct runner *runner) {
    if (runner->body.bytes.failed) {
        fail_no_memory(&runner->outcome.problem);
    }
    return runner->outcome.problem.code == PROBLEM_NONE && results_are_wanted(&runner->results);
}

/* The messages on standard error may name things that were not asked for. Under --at-most, one
 * names the weakest room of a level that is too hard, so the route is found. Another gives the
 * remedy of a level with no route, so that is always found. */
static void solve_question(struct runner *runner, struct origin origin) {
    struct outcome *outcome = &runner->outcome;
    const struct question *question = &outcome->question;
    struct answer *answer = &outcome->answer;
    bool with_route = shows_a_route(question) || runner->results.options->at_most < INT64_MAX;
    if (!input_borrows_body(&runner->input)) {
        buffer_free(&runner->body.bytes);
    }
    struct solution solution;
    solution_start(&solution, &runner->account, runner->kernel->solver);
    if (check_picture_size(question, &outcome->problem) &&
        solution_find(&solution, question, with_route, answer, &outcome->problem) &&
        (has_route(answer) ||
         solution_add_remedy(&solution, question, answer, &outcome->problem))) {
        runner->results.origin = origin;
        results_write_answer(&runner->results, &outcome->response, question, answer);
    }
    if (outcome->response.failed) {
        fail_no_memory(&outcome->problem);
    }
    solution_free(&solution);
}

void runner_solve_body(struct runner *runner, struct origin origin) {
    struct outcome *outcome = &runner->outcome;
    if (may_read(runner) && input_read_one(&runner->input, &outcome->question, &outcome->problem)) {
        solve_question(runner, origin);
    }
}

void runner_solve_case(struct runner *runner, struct origin origin, struct grid_size size) {
    struct outcome *outcome = &runner->outcome;
    if (may_read(runner) &&
        input_read_case(&runner->input, size, &outcome->question, &outcome->problem)) {
        solve_question(runner, origin);
    }
}

void runner_solve_grid(struct runner *runner, struct origin origin, minhp_grid grid) {
    struct outcome *outcome = &runner->outcome;
    if (may_read(runner) &&
        input_take_grid(&runner->input, grid, &outcome->question, &outcome->problem)) {
        solve_question(runner, origin);
    }
}

void runner_drop(struct runner *runner) {
    free_grid(runner);
    start_grid(runner);
}

void runner_report(struct runner *runner, struct origin origin) {
    struct problem *problem = &runner->outcome.problem;
    /* No other grid holds memory here, so waiting would not help. */
    if (problem->code == PROBLEM_OVERLOADED) {
        fail_limit(problem, "max-memory", runner->budget.limit,
                   "This needs more memory than --max-memory, which is %zu bytes, or than the "
                   "system would give. Raise it, ask for less, or use a smaller grid.",
                   runner->budget.limit);
    }
    problem_advise(problem, &advice);
    if (problem->code != PROBLEM_NONE && problem->place.line == NOWHERE) {
        problem->place.line = origin.line;
    }
    runner->results.origin = origin;
    results_add(&runner->results, &runner->outcome);
    runner_drop(runner);
}

bool runner_take_fault(struct runner *runner, const struct stream *stream) {
    if (!stream->ended || stream->problem.code == PROBLEM_NONE) {
        return false;
    }
    runner->outcome.problem = stream->problem;
    if (stream->problem.hint == HINT_NOT_GZIP && runner->results.count_in_file > 0) {
        problem_add(&runner->outcome.problem,
                    "The answers that were already printed for this file cannot be trusted.");
    }
    return true;
}

int runner_finish(struct runner *runner) {
    free_grid(runner);
    budget_trim(&runner->budget);
    return results_finish(&runner->results);
}
