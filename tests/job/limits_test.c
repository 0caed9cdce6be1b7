/* Each limit from both sides: round 0 is just within it, and round 1 just past. */
#include "input/json/skeleton.h"
#include "support/cases.h"
#include "support/grids.h"

static struct buffer repeated(const char *start, const char *part, size_t times, const char *end) {
    struct buffer body = {0};
    buffer_put(&body, start);
    put_repeated(&body, part, times);
    buffer_put(&body, end);
    return body;
}

TEST_EACH(side, 2) {
    static const char *const shapes[][3] = {
        {"[[-1", ",-1", "]]"}, {"[[-1]", ",[-1]", "]"}, {"-1", ",-1", "\n"}, {"-1", "\n-1", "\n"}};
    for (size_t k = 0; k < COUNT_OF(shapes); k++) {
        struct buffer body =
            repeated(shapes[k][0], shapes[k][1], MINHP_MAX_SIDE - 1 + (size_t)_i, shapes[k][2]);
        EXPECT_OUTCOME(with_body(&body),
                       _i ? "'limit':1000000,'limit_name':'side'" : "'min_hp':1000001,");
        buffer_free(&body);
    }
}

TEST(a_side_too_long_comes_before_other_faults_and_fails_a_batch) {
    struct buffer body = repeated("[[[0]],[[1.5],[0", ",0", MINHP_MAX_SIDE, "],[0]]]");
    EXPECT_OUTCOME(((struct ask){buffer_span(&body), .batch = true}), "'side'", "!results");
    buffer_free(&body);
}

TEST_EACH(json_besides_blanks_and_cells, 2) {
    size_t frame = strlen("{\"grid\":[[]],\"x\":\"\"}");
    struct buffer body = repeated("{ \"grid\": [[-1, -1.0], [-1, 1e1]],\n \"x\": \"", "a",
                                  MAX_JSON - frame + (size_t)_i, "\" }");
    EXPECT_OUTCOME(with_body(&body), _i ? "'limit':4194304,'limit_name':'json'" : "unknown_field");
    buffer_free(&body);
}

TEST_EACH(answer, 2) {
    minhp_grid grid = grid_random(1000, 1000, 0, 0, 0);
    struct buffer body = {0};
    for (int k = 0; k < 4; k++) {
        buffer_put(&body, k ? "," : "[");
        put_grid_json(&body, &grid, ",");
    }
    buffer_put(&body, _i ? ",[[0]]]" : "]");
    EXPECT_OUTCOME(((struct ask){buffer_span(&body), "table", .batch = true}),
                   _i ? "'limit':4000000,'limit_name':'answer'" : "1,1]]}],'failed':0");
    buffer_free(&body);
    grid_free(&grid);
}

TEST_EACH(picture, 2) {
    struct buffer body = repeated("[[0", ",0", MAX_PICTURE - 1 + (size_t)_i, "]]");
    EXPECT_OUTCOME(((struct ask){buffer_span(&body), "format=text"}),
                   _i ? "'limit':40000,'limit_name':'picture'" : "min_hp: 1\n");
    buffer_free(&body);
}

TEST(memory_is_the_body_and_four_bytes_a_cell_however_they_are_written) {
    static const char *const cells[] = {",-1", ",\n  -1.0", ",-1e+00", ",-1.5"};
    for (size_t k = 0; k < COUNT_OF(cells); k++) {
        struct buffer row = repeated(",[-1", cells[k], 499, "]");
        struct buffer body = {0};
        put_repeated(&body, (buffer_append(&row, "", 1), row.data), 1000);
        body.data[0] = '[';
        buffer_put(&body, "]");
        struct ask request = {buffer_span(&body), "path"};
        request.max_memory = (buffer_capacity_for(body.size) + (size_t)500000 * 9 / 2) * 8 / 7;
        EXPECT_OUTCOME(request, k < 3 ? "'min_hp':1500," : "invalid_cell");
        request.max_memory -= 1000000;
        EXPECT_OUTCOME(request, "'limit_name':'max-memory'");
        buffer_free(&row);
        buffer_free(&body);
    }
}

TEST(a_batch_with_too_much_json_is_told_to_split) {
    struct buffer body =
        repeated("[", "{\"grid\":[[1]],\"rules\":{\"legend\":{\"1\":0}}},", 110000, "[[1]]]");
    EXPECT_OUTCOME(((struct ask){buffer_span(&body), .batch = true}), "'json'", "Split the batch",
                   "!as numbers");
    buffer_free(&body);
}
