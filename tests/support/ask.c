#include "support/ask.h"

#include "job/job.h"
#include "output/json.h"
#include "server/http/reply.h"
#include "support/failing.h"
#include "support/grids.h"

#include <stdlib.h>
#include <time.h>

/* The source is the query with a NUL for each `&`. */
static void each_parameter(void *source, parameter_taker *take, void *context) {
    for (struct span rest = *(struct span *)source; rest.at;) {
        struct span value = take_until(&rest, '\0');
        struct span name = take_until(&value, '=');
        take(context, name, value.at ? value : span_of(""));
    }
}

static char *copy_of(struct span text) {
    return memcpy(must_allocate(span_size(text) + 1), text.at, span_size(text));
}

static double thread_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* Another request holds all but `spare` bytes meanwhile. */
static bool starves(struct job *job, const struct job_settings *settings, size_t spare) {
    struct budget *budget = job_account(job)->budget;
    size_t crowded_out = budget->limit - budget->held - spare;
    budget->held += crowded_out;
    job_run(job, settings);
    budget->held -= crowded_out;
    return !job->is_done;
}

struct outcome ask(struct ask request) {
    struct budget budget;
    budget_init(&budget, request.max_memory ? request.max_memory : (size_t)512 << 20);
    struct account account = {.budget = &budget};
    struct job job;
    job_start(&job, &account);
    job.body.media_type = request.media_type;
    job.body.gzip = request.gzip;
    job.is_batch = request.batch;
    struct job_settings settings = {request.max_body ? request.max_body : (size_t)64 << 20, 10000,
                                    request.kernel ? request.kernel : kernel_named("auto")};
    char *query = copy_of(span_of(request.query ? request.query : ""));
    struct span parameters = span_of(query);
    for (char *rest = query; strsep(&rest, "&");) {
    }
    job.query = (struct query){each_parameter, &parameters};
    if (!buffer_append(&job.body.bytes, request.body.at, span_size(request.body))) {
        abort();
    }

    fail_allocation(request.failing_allocation);
    double start = thread_seconds();
    if (request.wants_price) {
        job_read(&job, &settings);
    }
    bool cheap = job.is_read && is_cheap_to_answer(&job);
    if (cheap) { /* as a worker would */
        job.must_stay_cheap = true;
        job_run(&job, &settings);
        job.must_stay_cheap = false;
        cheap = job.is_done;
    }
    bool ran_again = request.spare_memory > 0 && starves(&job, &settings, request.spare_memory);
    if (!job.is_done) {
        job_run(&job, &settings);
    }
    struct outcome outcome = {.problem = job.problem,
                              .allocation_failed = allocation_failed(),
                              .ran_again = ran_again,
                              .cheap = cheap,
                              .seconds = thread_seconds() - start};
    fail_allocation(0);
    if (job_found_no_route(&job)) {
        outcome.problem.code = PROBLEM_NO_ROUTE;
    }

    if (job.problem.code != PROBLEM_NONE) {
        job.response.account = NULL;
        problem_advise(&job.problem, &http_advice);
        json_put_problem(&job.response, &job.problem, &job.question.id);
    }
    outcome.text = copy_of(buffer_span(&job.response));
    job_free(&job);
    budget_trim(&budget);
    free(query);
    if (budget.held != 0 || budget.blocks.spare != 0) {
        abort();
    }
    return outcome;
}

void outcome_free(struct outcome *outcome) {
    free(outcome->text);
    outcome->text = NULL;
}
