/* Which jobs count as cheap. */
#include "job/job.h"
#include "support/ask.h"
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
    const char *query;
    bool cheap;
    int walls;
} cases[] = {
    {0, 350, 350, "path", true},       {0, 1, 20000, "path", false},
    {0, 200, 200, "table", true},      {0, 350, 350, "table", false},
    {0, 200, 200, "legend=0:1", true}, {0, 350, 350, "legend=0:1", false},
    {0, 100, 100, "format=svg", true}, {0, 200, 200, "format=svg", false},
    {250, 1, 1, "table", true},        {251, 1, 1, "table", false},
    {100, 1, 1, "echo", true, 10},     {100, 1, 1, "echo", false, 2000},
};

TEST_EACH(rooms_items_and_options_say_what_is_cheap_to_answer, COUNT_OF(cases)) {
    struct buffer body = {0};
    struct buffer query = {0};
    buffer_printf(&query, "%s", cases[_i].query);
    for (int wall = 1; wall <= cases[_i].walls; wall++) {
        buffer_printf(&query, "&walls=%d", wall);
    }
    minhp_grid grid = grid_random(cases[_i].rows, cases[_i].cols, 0, 0, 1);
    bool batch = cases[_i].items > 0;
    if (batch) {
        buffer_put(&body, "[[[0]]");
        put_repeated(&body, ",[[0]]", cases[_i].items - 1);
        buffer_put(&body, "]");
    } else {
        put_grid_json(&body, &grid, ",");
    }
    struct outcome outcome =
        ask((struct ask){buffer_span(&body), query.data, .batch = batch, .wants_price = true});
    ck_assert(outcome.cheap == cases[_i].cheap);
    ck_assert_int_eq(outcome.problem.code, PROBLEM_NONE);
    outcome_free(&outcome);
    buffer_free(&body);
    buffer_free(&query);
    grid_free(&grid);
}
