/* Batches: their items, their inherited options and their errors. */
#include "support/cases.h"
#include "support/grids.h"

TEST(items_stand_or_fall_alone) {
    static const struct body_case cases[] = {
        {"{\"items\":[[[0]],{\"dungeon\":[[-3,5]],\"path\":false,\"id\":2},[[1],[2,3]]],"
         "\"path\":true}",
         {"{'results':[{'min_hp':1,'rows':1,'cols':1,'path':[[0,0]],'moves':'','hp_after':[1],'"
          "weakest':[0,0]},"
          "{'id':2,'min_hp':4,'rows':1,'cols':2},{'error':{",
          "'status':422,'code':'ragged_grid'", "'row':1}}],'failed':1}\n"}},
        {"[]", {"{'results':[],'failed':0}"}},
        {EXAMPLE, {"not_a_grid", "'failed':3"}},
        {"{\"items\":" EXAMPLE "}", {"not_a_grid", "'failed':3"}},
        {"[null,{\"id\":\"a\",\"grid\":[[]]},{},{\"grid\":[[0]],\"check\":\"R\"}]",
         {"{'id':'a','error':{", "'failed':4"}},
        {"{\"items\":[[[0]]],\"table\":false}", {"'moves'", "!'table'"}, "path&table"},
    };
    EXPECT_CASES(cases, .batch = true);
}

TEST(some_faults_fail_the_whole_batch) {
    static const struct body_case cases[] = {
        {"[[[0]],[[1,]]]", {"invalid_json", "!results"}},
        {"1,2\n", {"invalid_json"}},
        {"{\"items\":null}", {"missing_field"}},
        {"{\"dungeon\":[[0]]}", {"missing_field", "grid goes to /min-hp."}},
        {"{\"items\":[],\"Items\":[]}", {"duplicate_field"}},
        {"{\"items\":[],\"path\":\"yes\"}", {"invalid_option"}},
        {"[]", {"invalid_option"}, "format=svg"},
    };
    EXPECT_CASES(cases, .batch = true);
}

TEST(a_full_batch_keeps_its_order_in_little_memory) {
    struct buffer body = {0};
    struct buffer wanted = {0};
    for (size_t k = 0; k < 10000; k++) {
        minhp_grid grid = grid_deadly(1 + k % 11, 1 + k % 7, k);
        buffer_put(&body, k ? "," : "[");
        put_grid_json(&body, &grid, ",");
        buffer_printf(&wanted, "%s{\"min_hp\":%d,\"rows\":%zu,\"cols\":%zu}",
                      k ? "," : "{\"results\":[", (int)plain_min_hp(&grid), grid.rows, grid.cols);
        grid_free(&grid);
    }
    buffer_put(&body, "]");
    buffer_printf(&wanted, "],\"failed\":0}\n");
    struct outcome outcome =
        ask((struct ask){buffer_span(&body), .batch = true, .max_memory = 10 << 20});
    EXPECT(strcmp(outcome.text, wanted.data) == 0, "%.300s", outcome.text);
    body.size--;
    buffer_put(&body, ",[[0]]]");
    EXPECT_OUTCOME(((struct ask){buffer_span(&body), .batch = true}),
                   "'limit':10000,'limit_name':'max-batch'");
    outcome_free(&outcome);
    buffer_free(&body);
    buffer_free(&wanted);
}
