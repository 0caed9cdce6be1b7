/* A job must end cleanly whichever of its allocations fails. */
#include "support/ask.h"
#include "support/grids.h"
#include "support/npy.h"
#include "support/test.h"

/* Each first run has a little more memory, so the job starves at one place after another. */
static void starve_at_each_step(struct ask request, const struct outcome *right) {
    size_t runs = 0;
    for (bool starved = true; starved; runs++) {
        request.spare_memory += 256 + request.spare_memory / 8;
        struct outcome outcome = ask(request);
        EXPECT(strcmp(outcome.text, right->text) == 0, "with %zu bytes: %.500s",
               request.spare_memory, outcome.text);
        starved = outcome.ran_again;
        outcome_free(&outcome);
    }
    ck_assert_uint_gt(runs, 1);
}

static void fail_each_allocation(struct ask request) {
    struct outcome right = ask(request);
    starve_at_each_step(request, &right);
    bool failed = true;
    size_t refused = 0;
    while (failed) {
        request.failing_allocation++;
        struct outcome outcome = ask(request);
        failed = outcome.allocation_failed;
        bool overloaded = failed && outcome.problem.code == PROBLEM_OVERLOADED;
        EXPECT(overloaded || strcmp(outcome.text, right.text) == 0, "allocation %zu: %.500s",
               request.failing_allocation, outcome.text);
        refused += overloaded;
        outcome_free(&outcome);
    }
    ck_assert_uint_gt(refused, 0);
    outcome_free(&right);
}

static const struct ask requests[] = {
    {BYTES(EXAMPLE)},
    {BYTES("{\"dungeon\":" EXAMPLE ",\"id\":\"a\",\"check\":\"RRDD\",\"x\":{\"y\":[1.5,null]}}"),
     "path&table&ignore=x"},
    {BYTES("{\"dungeon\":[[1,2],[3,null]],\"id\":5}")},
    {BYTES("{\"dungeon\":[[1,2],[3,4],]}")},
    {BYTES("\xFF\xFE[\0[\0-\0005\0]\0]\0")},
    {BYTES("Title\n-1,-2\n\n-3,-4\n"), "path"},
    {BYTES(EXAMPLE), "format=text&check=DDRR"},
    {BYTES("1,2\n3,1\n"), "walls=3&legend=1:0,2:-5&max_hp=9&table"},
    {BYTES("1,3\n3,1\n"), "walls=3&max_hp=9&format=svg"},
    {BYTES("[[[0,3]],[[0,-30]]]"), "walls=3&max_hp=9&path", .batch = true},
    {BYTES("{\"rules\":{\"walls\":[1,2,3,4,5]},\"items\":[[[0,6]],[[1]],"
           "{\"grid\":[[1]],\"rules\":{\"legend\":{\"1\":-2}}}]}"),
     .batch = true},
    {BYTES(EXAMPLE), "format=svg"},
    {BYTES(EXAMPLE), "ignore=a&walls=1&a&b"},
    {BYTES("{\"grid\":[[0]],\"rules\":{\"walls\":[1],\"wall\":2}}"), "legend=0:0"},
    {BYTES("[{\"grid\":[[0]],\"a\":1},{\"grid\":[[0]],\"b\":1},{\"grid\":[[0]],\"c\":1}]"),
     "ignore=b", .batch = true},
    {BYTES(EXAMPLE), "start=0,1&exit=tile:30&echo&path&table&walls=7"},
    {BYTES(",1,3,\n,3,1,\n"), "walls=3&table&echo&format=text"},
    {BYTES("{\"start\":[0,1],\"items\":[[[0,0,3],[0,3,0]]]}"), "walls=3&table&echo", .batch = true},
    {BYTES("[[[0]],{\"grid\":" EXAMPLE ",\"table\":true},[[1],[2,3]],5," EXAMPLE "]"), "path",
     .batch = true},
};

TEST_EACH(every_allocation_may_fail, 2 * COUNT_OF(requests)) {
    struct ask request = requests[_i / 2];
    struct buffer packed = {0};
    if (_i % 2) {
        put_gzip(&packed, request.body);
        request.body = buffer_span(&packed);
        request.gzip = true;
    }
    fail_each_allocation(request);
    buffer_free(&packed);
}

TEST_EACH(every_allocation_for_an_array_may_fail, 4) {
    static const double values[2 * 40 * 50] = {-2, -3, 3};
    struct npy_form form = {_i % 2 ? "<i4" : "<f8", .stack = _i / 2};
    struct buffer file = {0};
    put_npy(&file, form, values, form.stack ? 2 : 1, 40, 50);
    fail_each_allocation((struct ask){buffer_span(&file), "path&table", .batch = form.stack});
    buffer_free(&file);
}

TEST(every_mapping_of_a_large_request_may_fail) {
    minhp_grid grid = grid_deadly(150, 300, 1);
    struct buffer body = {0};
    struct buffer packed = {0};
    put_grid_json(&body, &grid, ", ");
    put_gzip(&packed, buffer_span(&body));
    fail_each_allocation((struct ask){buffer_span(&packed), "path&table", .gzip = true});
    buffer_free(&body);
    buffer_free(&packed);
    grid_free(&grid);
}
