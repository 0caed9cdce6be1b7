/* Answers as text pictures and as SVG. */
#include "support/cases.h"
#include "support/grids.h"

TEST(text_aligns_columns_and_marks_the_path) {
    static const struct body_case cases[] = {
        {EXAMPLE,
         {"      0     1     2\n"
          "0 S[ -2] [ -3] [  3]\n"
          "1    -5   -10  [  1]\n"
          "2    10    30 E< -5>\n"
          "\nmin_hp: 7\nmoves:  RRDD\n",
          "<> weakest: row 2, column 2\n"},
         "format=TEXT"},
        {"Crypt\n\n4\n", {"S<4>\n\nmin_hp: 1\n", "warning: Line 1"}, "format=text&path=false"},
    };
    EXPECT_CASES(cases, .media_type = MEDIA_OTHER);
}

TEST(svg_shows_rooms_path_and_answer) {
    static const struct body_case cases[] = {
        {EXAMPLE, {"min_hp: 7<", "h64h64v64v64L", ">-10</text>"}, "format=svg"},
        {"[[-9,0,9]]", {"fill='#e67814'", "fill='#f7f7f7'", "fill='#509bd7'"}, "format=svg"},
        {"a<b>&\x01\xEF\xBF\xBF\n\n0\n",
         {"&#60;b&#62;&#38;\xEF\xBF\xBD\xEF\xBF\xBD", "!<b>"},
         "format=svg"},
    };
    EXPECT_CASES(cases, .media_type = MEDIA_OTHER);
}

TEST(a_level_without_a_route_is_drawn_inside_its_problem) {
    static const struct body_case cases[] = {
        {"[[0,0,7],[7,7,0]]",
         {"'picture':'    0   1   2\\n0 S[0] [0] <#>\\n1   #   # E[0]\\n", "remedy: open 1 wall\\n",
          "<> to open: row 0, column 2"},
         "walls=7&format=text"},
        {"[[0,0,7],[7,7,0]]",
         {"'picture':'<", "remedy: open 1 wall<", "h64h64v64L"},
         "walls=7&format=svg"},
        {"[[0,-5]]", {"raise max_hp to 6, blocked at row 0, column 1"}, "max_hp=2&format=svg"},
        {"[[7]]", {"'furthest':null", "no route: the walls", "S<#>"}, "walls=7&format=text"},
    };
    EXPECT_CASES(cases, .media_type = MEDIA_JSON);
}

TEST(svg_leaves_out_numbers_that_do_not_fit) {
    minhp_grid grid = grid_random(100, 100, -777, -777, 0);
    struct buffer body = {0};
    put_grid_json(&body, &grid, ",");
    EXPECT_OUTCOME(((struct ask){buffer_span(&body), "format=svg"}), "</svg>", "!>-777<");
    buffer_free(&body);
    grid_free(&grid);
}

TEST(a_callers_route_is_drawn_in_place_of_the_best) {
    static const struct body_case cases[] = {
        {EXAMPLE,
         {"1  < -5>  -10     1\n2  [ 10] [ 30]E[ -5]\n", "min_hp: 7\ncheck:  this route takes 8\n",
          "!RRDD"},
         "format=text&check=ddRR"},
        {EXAMPLE,
         {"1  [-5] < #>   1\n", "cannot be survived", "<> blocked: row 1, column 1"},
         "format=text&check=DRDR&walls=-10"},
        {EXAMPLE,
         {"no_route", "to open: row 0, column 1", "!check:"},
         "format=text&check=DDRR&walls=-3,-5"},
        {EXAMPLE,
         {"min_hp: 7<", "this route takes 8, weakest at row 1, column 0", "v64v64h64h64L"},
         "format=svg&check=ddrr"},
        {EXAMPLE, {"'hp_after':[6,1,11,41,36]}}"}, "path&check=DDRR"},
        {EXAMPLE, {"!hp_after", "!moves"}, "check=DDRR"},
        {EXAMPLE, {"'weakest':[1,0],'moves':'DDRR'}"}, "check=DD RR&echo"},
        {EXAMPLE,
         {"no_route", "'blocked_at':[1,0],'moves':'DDRR'}"},
         "check=DDRR&echo&walls=-3,-5"},
    };
    EXPECT_CASES(cases, .media_type = MEDIA_OTHER);
}

TEST(with_table_a_picture_shows_the_needs) {
    static const struct body_case cases[] = {
        {"[[0,-9,3],[0,-90,-900]]",
         {"       0      1      2\n0      -   1000      -\n1      -    991    901\n"},
         "format=text&table&walls=3&start=0,1"},
        {EXAMPLE, {">11</text>", "needed on entering"}, "format=svg&table"},
        {EXAMPLE, {"!>11</text>", "!needed"}, "format=svg"},
    };
    EXPECT_CASES(cases, .media_type = MEDIA_OTHER);
    minhp_grid grid = grid_random(100, 100, -777, -777, 0);
    struct buffer body = {0};
    put_grid_json(&body, &grid, ",");
    EXPECT_OUTCOME(((struct ask){buffer_span(&body), "format=svg&table"}), ">-777<", ">1555<");
    buffer_free(&body);
    grid_free(&grid);
}
