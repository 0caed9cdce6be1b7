/* JSON bodies: what is accepted, and the error for what is not. */
#include "support/cases.h"
#include "support/grids.h"

TEST(numbers_are_judged_by_their_digits) {
    static const struct body_case cases[] = {
        {"[[-30.0,-1e+03,-0,-12E1,-2500e-2]]", {"'min_hp':1176,"}},
        {"[[-0.000000000000000000000000000000000000000000000000000000000000000000000005e72]]",
         {"'min_hp':6,"}},
        {"[[-7.000000000000000000000000000000]]", {"'min_hp':8,"}},
        {"[[0e999999999999999999999999,-0.0e-999]]", {"'min_hp':1,"}},
        {"[[-2147483648,-2147483648]]", {"'min_hp':4294967297,"}},
        {"[[1.00000000000000000001]]", {"invalid_cell", "not a whole number"}},
        {"[[1e-400]]", {"invalid_cell", "is 1e-400,"}},
        {"[[0,1e400]]", {"invalid_cell", "outside", "'row':0,'col':1"}},
        {"[[18446744073709551617]]", {"invalid_cell", "outside"}},
        {"[[1e18446744073709551617]]", {"invalid_cell", "outside"}},
        {"[[2147483648]]", {"invalid_cell", "outside"}},
    };
    EXPECT_CASES(cases, .media_type = MEDIA_OTHER);
}

TEST(broken_json_names_its_cause_and_place) {
    static const struct body_case cases[] = {
        {"[[1,2],]", {"invalid_json", "trailing comma", "'offset':7"}},
        {"{\"dungeon\":[[1]] , }", {"trailing comma", "'offset':19"}},
        {"[{\"a\":1,},2]", {"trailing comma", "'offset':8"}},
        {"[[1,2],\r\n // two\r\n[3,4]]", {"invalid_json", "line 2, column 2", "'offset':10"}},
        {"{'dungeon':[[1]]}", {"shell_quotes", "'offset':1"}},
        {"{dungeon:[[1]]}", {"shell_quotes", "'offset':1"}},
        {"[[1,NaN]]", {"`NaN]]`", "'offset':4"}},
        {"[[-Infinity]]", {"invalid_json", "'offset':2"}},
        {"[[10, 20, 007]]", {"invalid_json", "'offset':10"}},
        {"[[\xE2\x88\x92"
         "2]]",
         {"ASCII", "'offset':2"}},
        {"[[+1]]", {"invalid_json", "'offset':2"}},
        {"[[1.]]", {"invalid_json", "'offset':2"}},
        {"[[-.5]]", {"invalid_json", "'offset':2"}},
        {"[[1.5.2]]", {"invalid_json", "'offset':2"}},
        {"[[1 2]]", {"comma", "'offset':4"}},
        {"[[1,2]\n [3,4]]", {"comma", "'offset':8"}},
        {"[[1,,2]]", {"invalid_json", "'offset':4"}},
        {"[[1,2}]", {"invalid_json", "'offset':5"}},
        {"[[1,2],[3,", {"cut off", "'offset':10"}},
        {"[[1,2],[3,-", {"cut off"}},
        {"{\"path\":tru", {"cut off"}},
        {"{\"dungeon\":[[1]],\"pa", {"cut off", "'offset':20"}},
        {"[[1]] x", {"text follows", "'offset':6"}},
        {"[1,2],[3,4]", {"invalid_json", "'offset':5"}},
        {"{\"grid\":[[1]],\"path\":True}", {"invalid_json", "'offset':21"}},
        {"[[1,2,...,9]]", {"invalid_json", "'offset':6"}},
        {"[[1 2],NaN]", {"comma", "'offset':4"}},
        {"[\x0B[1]]", {"invalid_json", "'offset':1"}},
        {"{\"id\":\"\xC3(\",\"grid\":[[1]]}", {"not UTF-8", "'offset':7"}},
        {"{\"id\":\"\xED\xA0\x80\",\"grid\":[[1]]}", {"not UTF-8"}},
        {"{\"id\":\"\xC0\x80\",\"grid\":[[1]]}", {"not UTF-8"}},
        {"{\"id\":\"\xF4\x90\x80\x80\",\"grid\":[[1]]}", {"not UTF-8"}},
        {"{\"id\":\"\\uZZZZ\",\"grid\":[[1]]}", {"escape", "'offset':7"}},
        {"{\"id\":\"\\ud800\",\"grid\":[[1]]}", {"surrogate"}},
        {"{\"id\":\"a\nb\",\"grid\":[[1]]}", {"line break"}},
        {"\xEF\xBB\xBF[[1,]]", {"trailing comma", "'offset':7"}},
        {"dungeon = [[1]]", {"invalid_json", "'offset':0"}},
        {"```json\n[[1]]\n```", {"invalid_json"}},
        {"'{dungeon:[[1]]}'", {"invalid_json", "shell_quotes"}},
        {"\"[[1]]\"", {"invalid_json"}},
        {" \r\n\t", {"empty_body"}},
        {"\xEF\xBB\xBF", {"empty_body"}},
    };
    EXPECT_CASES(cases, .media_type = MEDIA_OTHER);
    EXPECT_OUTCOME(((struct ask){span_of("1,2\n"), .media_type = MEDIA_JSON}), "invalid_json");
    EXPECT_OUTCOME((struct ask){BYTES("[\0[\0001\0]\0]\0")}, "invalid_json", "UTF-16");
}

TEST(the_first_fault_in_reading_order_is_reported) {
    static const struct body_case cases[] = {
        {"[]", {"empty_grid"}},
        {"[[],[]]", {"empty_grid"}},
        {"[[],[1]]", {"ragged_grid", "'row':1,'offset'"}},
        {"[-3,5]", {"not_a_grid"}},
        {"{\"dungeon\":false}", {"not_a_grid"}},
        {"[[1],\"2\"]", {"not_a_grid", "'row':1,'offset'"}},
        {"[[1,2],[3],[null,4]]",
         {"ragged_grid", "has 1 cell, but row 0 has 2", "'row':1,'offset'"}},
        {"[[1,2],[null]]", {"invalid_cell", "'row':1,'col':0"}},
        {"[[1,2],[3,4,null]]", {"ragged_grid", "'row':1,'offset'"}},
        {"[[1,2],[3,4,1.5]]", {"ragged_grid", "'row':1,'offset'"}},
        {"[[1,2],[3,1.5,5]]", {"invalid_cell", "'row':1,'col':1"}},
        {"[[1,\"2\"]]", {"invalid_cell", "without quotes"}},
        {"[[[1]],[[2]]]", {"invalid_cell", "/min-hp/batch"}},
        {"{\"path\":3,\"grid\":[[]],\"id\":\"a\"}", {"empty_grid", "'id':'a'"}},
        {"{\"id\":[],\"grid\":[[]]}", {"empty_grid", "!'id'"}},
        {"{\"grid\":[[]],\"path\":true,\"PATH\":true}", {"duplicate_field"}},
        {"[[]]", {"empty_grid"}, "format=png"},
    };
    EXPECT_CASES(cases, .media_type = MEDIA_JSON);
}

TEST(fields_and_the_query) {
    static const struct body_case cases[] = {
        {"{\"dungeon\":" EXAMPLE ",\"path\":true,\"table\":true,\"check\":\"DDrr\",\"id\":\"l-1\"}",
         {"{'id':'l-1','min_hp':7,'rows':3,'cols':3,'path':[[0,0],[0,1],[0,2],[1,2],[2,2]],"
          "'moves':'RRDD','hp_after':[5,2,5,6,1],'weakest':[2,2],'table':[[7,5,2],[6,11,5],[1,1,6]]"
          ","
          "'check':{'min_hp':8,'optimal':false,'weakest':[1,0],'hp_after':[6,1,11,41,36]}}\n"}},
        {EXAMPLE, {"{'min_hp':7,'rows':3,'cols':3}\n"}},
        {"{\"GRID\":" EXAMPLE ",\"Path\":null}", {"'moves':'RRDD'"}, "PATH=True"},
        {"{\"grid\":" EXAMPLE ",\"path\":false}", {"!moves", "'table'"}, "path&table=1"},
        {"{\"grid\":" EXAMPLE ",\"check\":\"RRDD\"}", {"'optimal':true"}, "check=DDRR"},
        {"{\"d\\u0075ngeon\":[[0]],\"check\":\"\"}", {"'optimal':true", "!path"}, "path=0"},
        {"{\"dungeon\\u0000x\":[[0]]}", {"missing_field"}},
        {"{\"map\":[[0]]}", {"missing_field", "`map`"}},
        {"{\"items\":[[[0]]]}", {"missing_field", "/min-hp/batch"}},
        {"{\"grid\":[[0]],\"path\":1}", {"invalid_option"}},
        {"[[0]]", {"invalid_option", "`yes`"}, "table=yes"},
        {"[[0]]", {"invalid_option", "twice"}, "path=1&path=0"},
        {"[[0]]", {"'moves'"}, "path=1&path=TRUE&path"},
        {"{\"id\":2}", {"missing_field", "'id':2"}},
        {"{\"grid\":1,\"grid\":1,\"id\":2}", {"duplicate_field", "'id':2"}},
        {"[[0]]", {"invalid_option", "`png`"}, "format=png"},
        {EXAMPLE, {"invalid_option", "3 R and 1 D"}, "check=RRRD"},
        {EXAMPLE, {"invalid_option", "`R,R,D,D`"}, "check=R,R,D,D"},
        {"{\"grid\":[[0]],\"check\":\"\\u0000\"}", {"invalid_option"}},
        {"{\"grid\":[[0]],\"check\":[]}", {"invalid_option"}},
    };
    EXPECT_CASES(cases, .media_type = MEDIA_FORM);
}

TEST(ids_come_back_exactly) {
    static const struct body_case cases[] = {
        {"{\"grid\":[[0]],\"id\":9007199254740991}", {"'id':9007199254740991,"}},
        {"{\"grid\":[[0]],\"id\":-5000000000000001}", {"'id':-5000000000000001,"}},
        {"{\"grid\":[[0]],\"id\":1e3}", {"'id':1000,"}},
        {"{\"grid\":[[0]],\"id\":\"\"}", {"'id':'',"}},
        {"{\"grid\":[[0]],\"id\":\"\\ud83d\\ude00\\n\\\\u0000\"}",
         {"'id':'\xF0\x9F\x98\x80\\n\\\\u0000',"}},
        {"{\"grid\":[[0]],\"id\":9007199254740992}", {"invalid_option"}},
        {"{\"grid\":[[0]],\"id\":1.00000000000000000001}", {"invalid_option"}},
        {"{\"grid\":[[0]],\"id\":\"a\\u0000b\"}", {"invalid_option"}},
        {"{\"grid\":[[0]],\"id\":true}", {"invalid_option"}},
    };
    EXPECT_CASES(cases, .media_type = MEDIA_JSON);
    for (size_t size = 256; size <= 257; size++) {
        struct buffer body = {0};
        buffer_printf(&body, "{\"grid\":[[0]],\"id\":\"%0*d\"}", (int)size, 1);
        EXPECT_OUTCOME(with_body(&body), size == 256 ? "0001','min_hp'" : "invalid_option");
        buffer_free(&body);
    }
}

TEST(nesting_stops_past_64) {
    for (size_t depth = 64; depth <= 65; depth++) {
        struct buffer body = {0};
        put_repeated(&body, "[", depth);
        put_repeated(&body, "]", depth);
        EXPECT_OUTCOME(with_body(&body), depth == 64 ? "invalid_cell" : "nested more than 64");
        buffer_free(&body);
    }
}

TEST(a_long_flat_list_is_no_grid_and_takes_no_more_memory_than_one) {
    static const char *const frames[][2] = {{"[0", "]"}, {"{\"dungeon\":[0", "]}"}};
    for (size_t k = 0; k < COUNT_OF(frames); k++) {
        struct buffer body = {0};
        buffer_put(&body, frames[k][0]);
        put_repeated(&body, ",0", 2500000);
        buffer_put(&body, frames[k][1]);
        EXPECT_OUTCOME(((struct ask){buffer_span(&body), .max_memory = 20 << 20}), "not_a_grid");
        buffer_free(&body);
    }
    EXPECT_OUTCOME((struct ask){span_of("{\"x\":[1],[2],\"grid\":[[0]]}")}, "invalid_json");
}

TEST(a_faulty_cell_or_row_has_its_bytes) {
    static const struct body_case cases[] = {
        {" [[1, 2], [3, 4.5 ]] ", {"'offset':14,'length':3"}},
        {"[[1,2],\n [3]]", {"'offset':9,'length':3"}},
        {"[[1,{\"a\":[2,3]}]]", {"'offset':4,'length':11"}},
        {"{\"dungeon\":[[1,2],[3]]}", {"'offset':18,'length':3"}},
        {"{\"id\":\"\\\"],:\",\"dungeon\":null,\"exit\":[0,0],\"Grid\":[[\"\\\\\"]]}",
         {"'offset':51,'length':4"}},
        {"\xEF\xBB\xBF[[null]]", {"'offset':5,'length':4"}},
    };
    EXPECT_CASES(cases, .media_type = MEDIA_OTHER);
}

TEST(echo_tells_of_an_end_that_was_named_by_its_tile) {
    static const struct body_case cases[] = {
        {"{\"grid\":[[5,6]],\"echo\":true,\"start\":{\"tile\":5},\"exit\":[0,1]}",
         {"'start_tile':5", "!exit_tile"}},
        {"{\"grid\":[[5,6]],\"echo\":true,\"exit\":{\"tile\":6}}",
         {"'exit_tile':6", "!start_tile"}},
    };
    EXPECT_CASES(cases, .media_type = MEDIA_OTHER);
}

TEST(only_names_that_are_not_ours_get_the_hint_to_ignore_them) {
    static const struct body_case cases[] = {
        {"{\"grid\":[[5]],\"name\":1}", {"'hint':'own_names'"}},
        {"{\"grid\":[[5]],\"name\":1,\"walls\":[5]}", {"unknown_field", "!'hint'"}},
    };
    EXPECT_CASES(cases, .media_type = MEDIA_OTHER);
}
