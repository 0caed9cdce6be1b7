/* Walls, legends and the cap, from the request to the answer. */
#include "support/cases.h"
#include "support/grids.h"
#include "support/npy.h"
#include "support/random.h"

#define TILES "[[1,2,1],[3,3,1],[1,1,2]]"
#define WITH(grid, rules) "{\"dungeon\":" grid ",\"rules\":" rules "}"
#define HEALING "[[0,50,-30],[-5,-40,0],[0,0,0]]"

TEST(walls_legends_and_the_cap_give_the_right_values) {
    static const struct body_case cases[] = {
        {WITH(TILES, "{\"walls\":[3],\"legend\":{\"1\":0,\"2\":-10},\"max_hp\":100}"),
         {"'min_hp':21,", "'moves':'RRDD','hp_after':[21,11,11,11,1]",
          "'table':[[21,21,11],[null,null,11],[11,11,11]]"},
         "path&table"},
        {"1,2,1\n3,3,1\n1,1,2\n",
         {"'min_hp':21,", "'check':{'min_hp':null,'optimal':false,'blocked_at':[1,0]}"},
         "walls=3&legend=1:0,2:-10&check=DDRR"},
        {TILES, {"'min_hp':21,"}, "walls= 3,3&legend=1:-0,+2:-1e1,3:5,2:-10"},
        {HEALING, {"'min_hp':1,"}},
        {HEALING, {"'min_hp':6,", "'moves':'DDRR'"}, "max_hp=20&path"},
        {"[[50,-5]]", {"'hp_after':[20,15]"}, "max_hp=20&path"},
        {WITH("[[-5]]", "{\"MAX_HP\":9007199254740991,\"walls\":[],\"legend\":null}"),
         {"'min_hp':6,"}},
        {TILES, {"'min_hp':21,"}, "legend=1:0&walls=7&legend=2:-10&walls=3"},
        {"[[0,1],[-5,0]]", {"'min_hp':6,"}, "walls=1,2,3,4,5,6"},
        /* The values that the legend gives are no walls, whatever they are. */
        {"[[1,2,5],[3,3,4]]",
         {"'min_hp':1,", "'hp_after':[4,4,5,7]"},
         "walls=3&legend=1:3,2:0,5:1,4:2&path"},
        /* These tiles share the slot in which the last one seen is remembered. */
        {"[[0,512,0,1024,512]]", {"'min_hp':123,"}, "legend=0:-1,512:-10,1024:-100"},
        {"[[0,512]]", {"invalid_cell", "'missing':[512]"}, "legend=0:-1"},
        {"[[-2147483648,2147483647],[-1,0]]", {"'min_hp':2147483650,"}, "walls=2147483647"},
    };
    EXPECT_CASES(cases, .media_type = MEDIA_OTHER);
}

TEST(a_flipped_tile_is_known_under_a_legend_and_refused_without_one) {
    static const struct body_case cases[] = {
        {"1,-2147483645,1\n1073741826,2,-1610612735\n",
         {"'min_hp':11,"},
         "walls=2&legend=1:0,3:-10"},
        {"1,1073741826\n2,1\n", {"no_route"}, "walls=2&legend=1:0&skip_cols=0"},
        {"1,1073741825\n", {"'min_hp':6,"}, "legend=1:0,1073741825:-5"},
        {"7,1073741826\n2,1\n", {"invalid_cell", "flipped"}, "walls=2"},
        {"[[7,1073741826],[2,1]]", {"invalid_cell", "flipped"}, "walls=2"},
        {"7,1073741827\n2,1\n", {"'min_hp':1,"}, "walls=2"},
        {"1,2147483651\n", {"invalid_cell", "flipped tile written unsigned"}, "legend=1:0,3:0"},
    };
    EXPECT_CASES(cases, .media_type = MEDIA_OTHER);
}

TEST(all_that_a_legend_lacks_is_listed_at_once) {
    EXPECT_OUTCOME(((struct ask){span_of("[[1,9,4],[9,-3,1]]"), "legend=1:0"}), "'row':0,'col':1",
                   "'missing':[-3,4,9]", "add: -3, 4, 9.");
    struct buffer body = {0};
    for (int k = 200; k >= 0; k--) {
        buffer_printf(&body, "%s%d%s", k == 200 ? "[[" : ",", k, k == 0 ? "]]" : "");
    }
    EXPECT_OUTCOME(((struct ask){buffer_span(&body), "legend=1:0"}), "'missing':[0,2,3,",
                   ",63,64]");
    buffer_free(&body);
}

TEST(a_level_without_a_route_names_the_cause) {
    static const struct body_case cases[] = {
        {"[[0,-1]]",
         {"'status':422,'code':'no_route'", "exit, row 0, column 1, is a wall"},
         "walls=-1"},
        {"[[-1,0]]",
         {"no_route", "start, row 0, column 0, is a wall", "!max_hp"},
         "walls=-1&max_hp=9"},
        {"[[0,7],[7,0]]", {"no_route", "walls block", "!max_hp"}, "walls=7&max_hp=9"},
        {"[[0,7],[-9,0]]", {"no_route", "max_hp 9", "!walls"}, "walls=7&max_hp=9"},
        {"{\"id\":5,\"grid\":[[99,-9]]}", {"{'id':5,", "no_route", "max_hp 9"}, "max_hp=9"},
        {"[[0,-1]]", {"no_route"}, "walls=-1&format=svg"},
        {TILES, {"invalid_cell", "'row':1,'col':0", "is 3,"}, "legend=1:0,2:-10"},
    };
    EXPECT_CASES(cases, .media_type = MEDIA_OTHER);
}

TEST(unusable_rules_are_refused) {
    static const char *const in_json[] = {"{\"max_hp\":0}",
                                          "{\"max_hp\":1.5}",
                                          "{\"max_hp\":9007199254740992}",
                                          "{\"max_hp\":\"9\"}",
                                          "{\"walls\":3}",
                                          "{\"walls\":[1,\"2\"]}",
                                          "{\"walls\":[[1]]}",
                                          "{\"walls\":[2147483648]}",
                                          "{\"walls\":[1.5]}",
                                          "{\"legend\":[1]}",
                                          "{\"legend\":{\"a\":1}}",
                                          "{\"legend\":{\"\":1}}",
                                          "{\"legend\":{\"1\":null}}",
                                          "{\"legend\":{\"1\":1,\"1.0\":2}}"};
    static const char *const in_query[] = {
        "max_hp",    "max_hp=-1",    "max_hp=1x",      "walls=1,",
        "walls=1:2", "walls=a",      "walls=",         "legend=1",
        "legend=1:", "legend=1:2:3", "legend=1:0,1:1", "legend=1:2147483648"};
    for (size_t k = 0; k < COUNT_OF(in_json); k++) {
        struct buffer body = {0};
        buffer_printf(&body, WITH("[[1]]", "%s"), in_json[k]);
        EXPECT_OUTCOME(with_body(&body), "invalid_option");
        buffer_free(&body);
    }
    for (size_t k = 0; k < COUNT_OF(in_query); k++) {
        EXPECT_OUTCOME(((struct ask){span_of("[[1]]"), in_query[k]}), "invalid_option");
    }
    EXPECT_OUTCOME((struct ask){span_of(WITH("[[1]]", "{\"walls\":[],\"Walls\":[]}"))},
                   "duplicate_field");
}

TEST_EACH(a_rule_may_have_4096_entries, 2) {
    struct buffer body = {0};
    buffer_put(
        &body,
        "{\"dungeon\":[[0,4095],[-1,7]],\"path\":true,\"rules\":{\"walls\":[-1],\"legend\":{");
    for (int k = 0; k < MAX_LIST_ENTRIES + _i; k++) {
        buffer_printf(&body, "%s\"%d\":%d", k ? "," : "", k, k);
    }
    buffer_put(&body, "}}}");
    EXPECT_OUTCOME(with_body(&body), _i ? "more than 4096 entries" : "'hp_after':[1,4096,4103]");
    body.size = 0;
    buffer_put(&body, "{\"dungeon\":[[0]],\"rules\":{\"walls\":[1");
    put_repeated(&body, ",1", MAX_LIST_ENTRIES - 1 + (size_t)_i);
    buffer_put(&body, "]}}");
    EXPECT_OUTCOME(with_body(&body), _i ? "more than 4096 entries" : "'min_hp':1,");
    buffer_free(&body);
}

TEST(each_rule_is_inherited_by_itself) {
    static const struct body_case single[] = {
        {WITH("[[0,-1]]", "{\"max_hp\":9}"), {"no_route"}, "walls=-1"},
        {WITH("[[0,-1]]", "{\"walls\":[7]}"), {"'min_hp':6,"}, "walls=-1&legend=0:0,-1:-5"},
        {WITH("[[0,-1]]", "{\"walls\":null,\"legend\":{}}"), {"no_route"}, "walls=-1"},
        {WITH("[[0,-1]]", "[]"), {"no_route"}, "walls=-1"},
        {WITH("[[0,-1]]", "{\"walls\":[]}"), {"invalid_option", "`walls` is empty"}, "walls=-1"},
        {WITH("[[1]]", "{\"legend\":{}}"), {"invalid_option", "`legend` is empty"}, "legend=1:0"},
    };
    static const struct body_case batches[] = {
        {"{\"rules\":{\"walls\":[-1]},\"items\":[" WITH("[[1]]",
                                                        "{\"legend\":{\"1\":-2}}") ",[[1]]]}",
         {"'rules':{'walls':[-1],'legend':{'1':-2},'max_hp':9}",
          "'rules':{'walls':[-1],'max_hp':9}"},
         "walls=1&max_hp=9&echo"},
        {"[" WITH("[[-1]]", "{\"walls\":[]}") "," WITH("[[-1]]", "{\"walls\":[2]}") ",[[-1]]]",
         {"'code':'invalid_option'", "'min_hp':2,", "'failed':2}"},
         "walls=-1"},
        {"{\"rules\":{\"walls\":[]},\"items\":[]}", {"invalid_option", "!results"}, "walls=-1"},
        {"[[[1]],[[2]],[[1]]]", {"invalid_cell", "'min_hp':5,", "'failed':1}"}, "legend=1:-4"},
        {"[[[1]]]", {"invalid_option", "!results"}, "max_hp=0"},
    };
    EXPECT_CASES(single, .batch = false);
    EXPECT_CASES(batches, .batch = true);
}

TEST_EACH(echoed_rules_count_towards_the_answer_limit, 2) {
    struct buffer body = {0};
    buffer_put(&body, "{\"echo\":true,\"rules\":{\"walls\":[1");
    for (int wall = 2; wall < 4000; wall++) {
        buffer_printf(&body, ",%d", wall);
    }
    buffer_put(&body, "]},\"items\":[[[0]]");
    put_repeated(&body, ",[[0]]", 999 + (size_t)_i);
    buffer_put(&body, "]}");
    EXPECT_OUTCOME(((struct ask){buffer_span(&body), .batch = true}),
                   _i ? "'limit_name':'answer'" : "'failed':0");
    buffer_free(&body);
}

TEST(pictures_show_walls_and_the_values_after_the_legend) {
    static const struct body_case cases[] = {
        {TILES,
         {"0 S[  0] [-10] [  0]\n1     #     #  [  0]\n2     0     0 E<-10>\n"},
         "walls=3&legend=1:0,2:-10&format=text"},
        {"[[0,0],[-1000,0]]", {"0 S<0> [0]\n1   # E[0]\n"}, "walls=-1000&format=text"},
        {TILES,
         {">wall</text>", "fill='url(#wall)'", ">-10</text>"},
         "walls=3&legend=1:0,2:-10&format=svg"},
        {"[[0,0],[777,0]]", {"!777"}, "walls=777&format=svg"},
        {TILES, {"!wall"}, "format=svg"},
    };
    EXPECT_CASES(cases, .media_type = MEDIA_OTHER);
}

/* The same level is asked twice: as tile numbers with a legend and many walls, and written out. */
TEST(a_legend_changes_nothing_but_the_values) {
    uint64_t seed = 174;
    size_t solved = 0;
    for (size_t round = 0; round < 300; round++) {
        minhp_grid tiles = grid_random(1 + round % 19, 1 + round % 23, 0, 39, round);
        minhp_grid values = grid_random(tiles.rows, tiles.cols, 0, 0, 0);
        struct buffer texts[3] = {{0}};
        int32_t meanings[40];
        buffer_put(&texts[2], "path&table&max_hp=90&walls=0,1,2,50,51&legend=0:0");
        for (int k = 0; k < 40; k++) {
            meanings[k] = k <= 2 ? 1000 : (int32_t)random_between(&seed, -12, 8);
            buffer_printf(&texts[2], ",%d:%d", k, k ? meanings[k] : 0);
        }
        for (size_t k = 0; k < tiles.rows * tiles.cols; k++) {
            ((int32_t *)values.cells)[k] = meanings[tiles.cells[k]];
        }
        put_grid_json(&texts[0], &tiles, ",");
        put_grid_json(&texts[1], &values, ",");
        struct outcome by_legend = ask((struct ask){buffer_span(&texts[0]), texts[2].data});
        struct outcome written =
            ask((struct ask){buffer_span(&texts[1]), "path&table&max_hp=90&walls=1000"});
        EXPECT(strcmp(by_legend.text, written.text) == 0, "%.400s\n%.400s", by_legend.text,
               written.text);
        solved += written.problem.code == PROBLEM_NONE;
        outcome_free(&by_legend);
        outcome_free(&written);
        for (size_t k = 0; k < COUNT_OF(texts); k++) {
            buffer_free(&texts[k]);
        }
        grid_free(&tiles);
        grid_free(&values);
    }
    ck_assert_uint_gt(solved, 100);
}

static void put_in_any_format(struct buffer *out, const minhp_grid *grid, size_t format) {
    if (format == 0) {
        put_grid_json(out, grid, ",");
    } else if (format == 1) {
        char dict[96];
        snprintf(dict, sizeof dict, "{'descr':'<i4','fortran_order':False,'shape':(%zu,%zu)}",
                 grid->rows, grid->cols);
        put_npy_header(out, dict, (struct npy_form){0});
    }
    for (size_t k = 0; format == 1 && k < grid->rows * grid->cols; k++) {
        put_npy_element(out, "<i4", grid->cells[k]);
    }
    for (size_t k = 0; format == 2 && k < grid->rows * grid->cols; k++) {
        buffer_printf(out, "%d%c", (int)grid->cells[k], (k + 1) % grid->cols ? ',' : '\n');
    }
}

/* The last wall is the low 28 bits of -1, which must never count as that wall flipped. */
TEST(a_flipped_wall_is_refused_in_every_format_and_at_every_size) {
    static const char *const queries[] = {"walls=3,268435455", "walls=3,4,5,6,7,268435455"};
    uint64_t seed = 31;
    for (size_t round = 0; round < 3000; round++) {
        minhp_grid grid = grid_random(1 + round % 23, 2 + round % 17, -9, -1, round);
        size_t at = random_below(&seed, grid.rows * grid.cols);
        ((int32_t *)grid.cells)[at] = (int32_t)(3 | (uint32_t)random_between(&seed, 1, 15) << 28);
        struct buffer body = {0};
        put_in_any_format(&body, &grid, round % 3);
        char query[80];
        snprintf(query, sizeof query, "exit=-1,-1&%s", RANDOM_ITEM(&seed, queries));
        struct outcome outcome = ask((struct ask){buffer_span(&body), query});
        struct place place = outcome.problem.place;
        EXPECT(outcome.problem.code == PROBLEM_INVALID_CELL &&
                   place.row * grid.cols + place.col == at,
               "round %zu: %s", round, outcome.text);
        outcome_free(&outcome);
        buffer_free(&body);
        grid_free(&grid);
    }
}
