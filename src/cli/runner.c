#include "cli/runner.h"

#include "job/job.h"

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

static void start_job(struct runner *runner) {
    job_start(&runner->job, &runner->account);
    runner->job.body.is_file = true;
    runner->job.question.warnings.count = 0;
}

void runner_start(struct runner *runner, const struct solve_options *options,
                  const struct kernel *kernel) {
    runner->settings = (struct job_settings){.max_body = SIZE_MAX,
                                             .max_answer = SIZE_MAX,
                                             .kernel = kernel,
                                             .always_finds_weakest = options->at_most < INT64_MAX,
                                             .always_finds_remedy = true,
                                             .put_answer = results_write_answer,
                                             .writer_context = &runner->results,
                                             .defaults = options->flags};
    budget_init(&runner->budget, options->max_memory);
    runner->account = (struct account){.budget = &runner->budget};
    results_start(&runner->results, options);
    start_job(runner);
}

/* The job's message tells a server's client to try again, which would not help here. */
static void reword_lack_of_memory(struct problem *problem, size_t max_memory) {
    if (problem->code == PROBLEM_OVERLOADED ||
        (problem->code == PROBLEM_TOO_LARGE && strcmp(problem->limit_name, "max-memory") == 0)) {
        fail_limit(problem, "max-memory", max_memory,
                   "This needs more memory than --max-memory, which is %zu bytes, or than the "
                   "system would give. Raise it, ask for less, or use a smaller grid.",
                   max_memory);
    }
}

void runner_solve(struct runner *runner, struct origin origin) {
    struct job *job = &runner->job;
    job->question.line = origin.line;
    runner->results.origin = origin;
    if (job->body.bytes.failed) {
        fail_no_memory(&job->problem);
    }
    if (job->problem.code == PROBLEM_NONE && results_are_wanted(&runner->results)) {
        job_run(job, &runner->settings);
    }
}

void runner_drop(struct runner *runner) {
    job_free(&runner->job);
    start_job(runner);
}

void runner_report(struct runner *runner, struct origin origin) {
    struct problem *problem = &runner->job.problem;
    reword_lack_of_memory(problem, runner->budget.limit);
    problem_advise(problem, &advice);
    if (problem->code != PROBLEM_NONE && problem->place.line == NOWHERE) {
        problem->place.line = origin.line;
    }
    runner->results.origin = origin;
    results_add(&runner->results, &runner->job);
    runner_drop(runner);
}

void runner_answer(struct runner *runner, struct origin origin) {
    runner_solve(runner, origin);
    runner_report(runner, origin);
}

bool runner_take_fault(struct runner *runner, const struct stream *stream) {
    if (!stream->ended || stream->problem.code == PROBLEM_NONE) {
        return false;
    }
    runner->job.problem = stream->problem;
    if (stream->problem.hint == HINT_NOT_GZIP && runner->results.count_in_file > 0) {
        problem_add(&runner->job.problem,
                    "The answers that were already printed for this file cannot be trusted.");
    }
    return true;
}

int runner_finish(struct runner *runner) {
    job_free(&runner->job);
    budget_trim(&runner->budget);
    return results_finish(&runner->results);
}
