#include "job/phases.h"
#include "job/price.h"
#include "support/grids.h"
#include "support/test.h"

TEST(the_head_says_what_is_cheap_to_read) {
    struct job job;
    job_start(&job, NULL);
    ck_assert(is_cheap_to_read(&job, 256 * 1024) && !is_cheap_to_read(&job, 256 * 1024 + 1));
    job.is_batch = true;
    ck_assert(is_cheap_to_read(&job, 16 * 1024) && !is_cheap_to_read(&job, 16 * 1024 + 1));
    job.body.gzip = true;
    ck_assert(!is_cheap_to_read(&job, 30));
}

/* Each pair of rows stands on both sides of one price. */
static const struct {
    size_t items, rows, cols;
    const char *name, *value;
    bool cheap;
} cases[] = {
    {0, 350, 350, "path", "", true},      {0, 1, 20000, "path", "", false},
    {0, 200, 200, "table", "", true},     {0, 350, 350, "table", "", false},
    {0, 200, 200, "legend", "0:1", true}, {0, 350, 350, "legend", "0:1", false},
    {0, 100, 100, "format", "svg", true}, {0, 200, 200, "format", "svg", false},
    {250, 1, 1, "table", "", true},       {251, 1, 1, "table", "", false},
};

TEST_EACH(rooms_items_and_options_say_what_is_cheap_to_answer, COUNT_OF(cases)) {
    struct budget budget;
    budget_init(&budget, SIZE_MAX / 2);
    struct account account = {.budget = &budget};
    struct job job;
    job_start(&job, &account);
    query_add(&job.query, span_of(cases[_i].name), span_of(cases[_i].value));
    job.is_batch = cases[_i].items > 0;
    minhp_grid grid = grid_random(cases[_i].rows, cases[_i].cols, 0, 0, 1);
    if (job.is_batch) {
        buffer_put(&job.body.bytes, "[[[0]]");
        put_repeated(&job.body.bytes, ",[[0]]", cases[_i].items - 1);
        buffer_put(&job.body.bytes, "]");
    } else {
        put_grid_json(&job.body.bytes, &grid, ",");
    }
    struct job_settings settings = {SIZE_MAX, SIZE_MAX, MAX_ANSWER, kernel_named("auto")};
    ck_assert_int_eq(job_read(&job, &settings), JOB_READ);
    ck_assert(is_cheap_to_answer(&job) == cases[_i].cheap);
    ck_assert_int_eq(job_run(&job, &settings), JOB_DONE);
    ck_assert_int_eq(job.problem.code, PROBLEM_NONE);
    job_free(&job);
    budget_trim(&budget);
    grid_free(&grid);
}
