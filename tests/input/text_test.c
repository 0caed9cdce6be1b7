#include "support/cases.h"

/* The grid as `echo` gives it. */
#define READ(rows) "'dungeon':[" rows "]"
#define CRYPT READ("[-2,-3,3],[-5,-10,1],[10,30,-5]")
#define SQUARE READ("[-1,-2],[-3,-4]")
#define WARNS "skipped_line"
#define AT(row, col, line) "'row':" #row ",'col':" #col ",'line':" #line
#define CHOICES(members) "ambiguous_layout", "'choices':{" members "}"
#define BOTH(option, keep, leave_out)                                                              \
    CHOICES("'leave_out':'" option "=" #leave_out "','keep':'" option "=" #keep "'")

static void expect_echoed(const struct body_case *cases, size_t count, enum media_type media_type) {
    for (size_t k = 0; k < count; k++) {
        char query[200];
        snprintf(query, sizeof query, "echo&%s", cases[k].query ? cases[k].query : "");
        expect_outcome((struct ask){span_of(cases[k].body), query, media_type}, cases[k].parts);
    }
}

#define EXPECT_ECHOED(cases, media_type) expect_echoed(cases, COUNT_OF(cases), media_type)

TEST(grids_as_people_save_them_are_read_in_silence) {
    static const struct body_case cases[] = {
        {"-2,-3,3\n-5,-10,1\n10,30,-5", {CRYPT}},
        {"-2|-3|3\r-5|-10|1\r10|30|-5\r", {CRYPT}},
        {"-2,-3,3\r\r\n-5,-10,1\r\r\n10,30,-5\r\r\n", {CRYPT}},
        {"\xEF\xBB\xBFsep=;\r\n;;\r\n-2;-3;3\r\n-5;-10;1\r\n10;30;-5\r\n;;\r\n\r\n", {CRYPT}},
        {"\"-2\"\t \" -3\" \t'+3'\n-05\t\xE2\x88\x92"
         "10\t1.0\n1e1\t3.0e+01\t\xE2\x80\x93"
         "5\n\t\t\n",
         {CRYPT}},
        {"  -2  -3\xC2\xA0 3 \n  -5 -10   1\n  10  30  -5\n", {CRYPT}},
        {"```csv\n# a, b; 1\n-2, -3, 3\t# top; 1\n-5, -10, 1\n10, 30, -5\n# 3;3\n```\n", {CRYPT}},
        {"#####\n### 3 rooms\n#-9,-9\n-2,-3,3 ## top\n-5,-10,1\n10,30,-5\n", {CRYPT}},
        {"-1,-2,\n-3,-4\n", {SQUARE}},
        {"-1,-2,,,\r\n-3,-4,,,\r\n,,,,\r\n", {SQUARE}},
        {",,\n,-1,-2\n,-3,-4, # note\n", {SQUARE}},
        {"sep=:\n-1:-2\n-3:-4\n", {SQUARE}},
        {"# name: A\n# type: matrix\n -1 -2\n#N/A 1 2\n -3 -4 #TODO\n", {SQUARE}},
        {"# the \"crypt\n-1,-2\n\"-3\",-4\n", {SQUARE}},
        {"-2.000000000000000000e+00 -1000.000 0.000\n", {READ("[-2,-1000,0]")}},
        {"-1. -2.\n-3.e+00 -4.\n", {SQUARE}},
        {"#8,-2\n#-8,2\n# 0,1\n#seed,42,7\n#see,below\n-1,-2 #door\n#note,\n-3,-4\n", {SQUARE}},
        {"-5", {READ("[-5]")}},
        {"-2147483648\n-6\n", {READ("[-2147483648],[-6]")}},
        {"1,2\n3,4\n", {READ("[1,2],[3,4]")}},
        {"2,5,6\n-1,-1,-1\n", {READ("[2,5,6],[-1,-1,-1]")}},
        {"-1,100,100\n2,500,100\n", {READ("[-1,100,100],[2,500,100]")}},
    };
    EXPECT_ECHOED(cases, MEDIA_OTHER);
}

TEST(titles_and_the_labels_of_a_table_are_skipped_with_a_warning) {
    static const struct body_case cases[] = {
        {"Level 1 of 3\n\na,b\n-1,-2\n-3,-4\n", {SQUARE, WARNS, "`a,b`"}},
        {"Level 1\n-1 -2\n-3 -4\n", {SQUARE, WARNS}},
        {"Crypt, 2026\n-1;-2\n-3;-4\n", {SQUARE, WARNS}},
        {"\xD0\xA3\xD1\x80\xD0\xBE\n-1,-2\n-3,-4\n", {SQUARE, WARNS}},
        {"2nd floor,\n-1,-2\n-3,-4\n", {SQUARE, WARNS}},
        {"Crypt,,\n,-1,-2\n,-3,-4\n", {SQUARE, WARNS}},
        {"Crypt {draft}\n-1,-2\n\n \n-3,-4\n", {SQUARE, WARNS, "Line 3 "}},
        {"\"Room\n1\",\"Room \"\"\n2\"\r\n-1,-2\n-3,-4\n", {SQUARE, WARNS}},
        {";Crypt;\n5;-3;3\n", {READ("[5,-3,3]"), WARNS}},
        {"Crypt;draft\n-2;-3;3\n", {READ("[-2,-3,3]"), WARNS}},
        {"My,level,\n5,-3,3\n", {READ("[5,-3,3]"), WARNS}},
        {",0,1\n0,-1,-2\n7,-3,-4\n", {SQUARE, WARNS}},
        {"\ta\tb\ntop\t-1\t-2\nlow\t-3\t-4\n", {SQUARE, WARNS}},
        {"\"\",\"V1\",\"V2\"\n\"1\",-1,-2\n\"2\",-3,-4\n", {SQUARE, WARNS}},
        {",0,1\n#1,-1,-2\n#2,-3,-4\n", {SQUARE, WARNS}},
        {"Map 1\n-1 -2\n-3 -4\n", {SQUARE, WARNS}},
        {",0\n0,-1\n1,-3\n", {READ("[-1],[-3]"), WARNS}},
        {",hp\n0,-1\n1,-3\n", {READ("[-1],[-3]"), WARNS}},
        {",0,1\n0,-1,-2\n1,-3,-4\n", {SQUARE, WARNS}, "skip_rows=1"},
        {",0,1\n0,-1,-2\n1,-3,-4\n", {SQUARE, WARNS}, "skip_cols=1"},
    };
    EXPECT_ECHOED(cases, MEDIA_CSV);
}

TEST(the_caller_says_where_the_grid_is) {
    static const struct body_case cases[] = {
        {"row,0,1\nx,-1,-2\nRoom #2,-3,-4\n", {SQUARE}, "skip_rows=1&skip_cols=1"},
        {",\"a,\"\"b\",-1,-2\n7,,-3,-4\n", {SQUARE}, "skip_cols=2"},
        {"#1,-1,-2\n# a,b,c\nb,-3,-4\n", {SQUARE}, "skip_cols=1"},
        {"Level 1 #1,-1,-2\nLevel 1 #2,-3,-4\n", {SQUARE}, "skip_cols=1"},
        {"#\n", {"not_a_grid"}, "skip_cols=1"},
        {"Alice -1 -2\nBobby -3 -4\n", {SQUARE}, "skip_cols=1"},
        {"sep=;\n\"a\nb\";1\n\n-1;-2\n-3;-4\n", {SQUARE}, "skip_rows=2"},
        {"9\n# note\n\n-1,-2\n-3,-4\n", {SQUARE}, "skip_rows=1"},
        {"9\nCrypt\n-1,-2\n", {"invalid_cell", AT(0, 0, 2)}, "skip_rows=1"},
        {"1 3\n-1 -2 -3\n", {"ragged_grid"}, "skip_rows=0"},
        {"-1,-2\n", {"not_a_grid"}, "skip_rows=5"},
        {"-1,-2\n", {"invalid_cell", AT(0, 0, 1)}, "skip_cols=2"},
        {"0,1\n-1,x\n", {"invalid_option"}, "skip_rows=-1"},
        {"[[1]]", {"invalid_option"}, "skip_cols=0"},
    };
    static const struct body_case with_header[] = {
        {"sep=,\n2020,2021\n-1,-2\n-3,-4\n", {SQUARE}},
        {"-1,-2\n-3,-4\n", {"invalid_option"}, "skip_rows=0"},
        {"[[-1,-2],[-3,-4]]", {SQUARE}},
    };
    static const struct body_case without_header[] = {{"0,1\n-1,-2\n", {READ("[0,1],[-1,-2]")}}};
    EXPECT_ECHOED(cases, MEDIA_OTHER);
    EXPECT_ECHOED(with_header, MEDIA_CSV_WITH_HEADER);
    EXPECT_ECHOED(without_header, MEDIA_CSV_WITHOUT_HEADER);
    EXPECT_OUTCOME(((struct ask){span_of("[]"), "skip_rows=1", .batch = true}), "invalid_option");
}

TEST(each_doubt_has_its_choices) {
    static const struct body_case cases[] = {
        {"-1\n-2\n\n-3\n-4\n", {CHOICES("'keep':'skip_rows=0'")}},
        {"0,1\n-1,-2\n# next\n0,1\n-3,-4\n", {CHOICES("")}},
        {"sep=,\n\"a\nb\"\n\n0,1\n-1,-2\n", {BOTH("skip_rows", 2, 3)}},
        {"0,1,2\n2,2,2\n", {BOTH("skip_rows", 0, 1)}, "legend=0:0"},
        {"1,3,4,8,9,20\n0,0,0,0,0,0\n", {BOTH("skip_rows", 0, 1)}},
        {"3 2\n-5 -2\n-3 -4\n-1 -1\n", {BOTH("skip_rows", 0, 1)}},
        {"2,3\n-4,2\n-3,-8\n5,-6\n", {BOTH("skip_rows", 0, 1)}},
        {"9,0,10,20\n0,-1,-2,-3\n1,-4,-5,-6\n", {BOTH("skip_rows", 0, 1)}},
        {"2\n-5\n-3\n", {BOTH("skip_rows", 0, 1)}},
        {"nan,nan\n-1,-2\n", {CHOICES("'leave_out':'skip_rows=1'")}},
        {"1 2 -4 -6\n", {CHOICES("'keep':'skip_rows=0'")}},
        {"-55", {CHOICES("'keep':'skip_rows=0'"), "--data-binary"}},
        {",10,-5\n,20,-5\n,30,-5\n", {BOTH("skip_cols", 1, 2)}},
        {"0,1\n1,-5\n2,-5\n", {BOTH("skip_cols", 0, 1)}, "skip_rows=0"},
        {",a,b\n-9,-5,-6\n0,-7,-8\n", {BOTH("skip_cols", 0, 1)}},
        {"Level_ID,a\n31,-5\n7,-5\n", {BOTH("skip_cols", 0, 1)}},
        {"V1 V2\n1 -2 -3\n", {BOTH("skip_cols", 0, 1)}},
        {"1,7,-1\n0,4,-2\n0,7,-3\n1,4,-4\n", {CHOICES("'keep':'skip_cols=0'")}},
        {"1,7,-1\n0,4,-2\n0,7,-3\n1,5,-4\n", {"'rows':4"}},
        {"\"0110\",\n\"0010\",\n", {CHOICES("'keep':'skip_cols=0'")}},
        {"11131\n", {CHOICES("'keep':'skip_cols=0'")}, "walls=3"},
        {"-1,200\n2,500\n", {CHOICES("'keep':'skip_cols=0'")}},
        {"-1,200,000\n-2,100,100\n", {CHOICES("'keep':'skip_cols=0'")}},
        {"0,1\n-1,x\n", {"invalid_cell"}},
        {"0,1\n-1,-2\n", {"ambiguous_layout"}, "start=tile:9"},
    };
    EXPECT_ECHOED(cases, MEDIA_OTHER);
}

#define TOTALS(exit) CHOICES("'leave_out':'exit=" exit "','keep':'exit=-1,-1'")
#define SUMMED "-1,-2\n-3,-4\n-4,-6\n"

TEST(totals_are_doubted_until_there_is_an_exit) {
    static const struct body_case cases[] = {
        {SUMMED, {TOTALS("-2,-1"), "`exit=-2,-1`"}},
        {"-1,-2,-3\n-3,-4,-7\n", {TOTALS("-1,-2")}},
        {"-1,-2,-3\n-3,-4,-7\n-4,-6,-10\n", {TOTALS("-2,-2")}},
        {"1,-1,-2,-3\n2,-3,-4,-7\n3,-4,-6,-10\n", {TOTALS("-2,-2")}},
        {"-9,0,-9\n-4,0,-4\n0,-3,-3\n-13,-3,-16\n", {TOTALS("-2,-2")}},
        {"-4,0,-4\n0,-3,-3\n-4,-3,-7\n", {TOTALS("-2,-2")}},
        {"10,-2,-3\n20,-5,-9\n30,-1,-4\n", {BOTH("skip_cols", 0, 1)}, "exit=1,2"},
        {"1,2,3\n4,5,-60\n-7,-8,9\n", {BOTH("skip_rows", 0, 1)}, "exit=1,1"},
        {"0,1\n1,-2\n1,-3\n2,-4\n", {TOTALS("-2,-1")}},
        {"-2147483648,2147483647\n-2147483648,2147483647\n0,-2\n", {"'rows':3"}},
        {"-1,0\n-3,-4\n-4,-4\n", {"'rows':3"}},
        {"a,b\n" SUMMED, {TOTALS("-2,-1")}, "skip_rows=1&skip_cols=0"},
        {SUMMED, {TOTALS("-2,-1")}, "skip_rows=0"},
        {SUMMED, {"'min_hp':14,"}, "skip_rows=0&skip_cols=0"},
        {SUMMED, {"'min_hp':14,"}, "exit=-1,-1"},
        {SUMMED, {"'min_hp':8,"}, "exit=-2,-1"},
        {SUMMED, {"'min_hp':1,"}, "legend=-1:0,-2:0,-3:0,-4:0,-6:0"},
        {"1\n3 2\n-1 -2\n-3 -4\n-4 -6\n", {"'min_hp':14,", WARNS}},
        {"10,-1\n20,-2\n30,-3\n60,-6\n", {BOTH("skip_cols", 0, 1)}, "exit=-2,-1"},
    };
    EXPECT_ECHOED(cases, MEDIA_OTHER);
}

TEST(nothing_that_could_be_a_row_is_dropped) {
    static const struct body_case cases[] = {
        {"-2,-3,3\n#,-10,1\n10,30,-5\n", {"invalid_cell", AT(1, 0, 2)}},
        {"#NULL;-9\n-1;-2\n", {"invalid_cell", AT(0, 0, 1)}},
        {"-2,-3\n#,1 # x\n", {"invalid_cell", AT(1, 0, 2)}},
        {"-1\n#\n-1\n", {"invalid_cell", AT(1, 0, 2)}},
        {"-2 # 3\n-5 # 1\n", {"invalid_cell", AT(0, 1, 1)}},
        {"-2 -3\n-5 -1 # 1\n", {"ragged_grid", "'line':2"}},
        {"5, 3, #N/A\n", {"invalid_cell", AT(0, 2, 1)}},
        {"5 #DIV/0!\n3 #DIV/0!\n", {"invalid_cell", AT(0, 1, 1)}},
        {"5;2\n#\xC2\xA1REF!;4\n5;6\n", {"invalid_cell", AT(1, 0, 2)}},
        {"5;2\n#####;4\n5;6\n", {"invalid_cell", AT(1, 0, 2)}},
        {"5\t###\n4\t###\n", {"invalid_cell", AT(0, 1, 1)}},
        {"```-2,-3\n-5,-10\n```\n", {"invalid_cell", AT(0, 0, 1)}},
        {"1,-2,3\n#N/A,5,\n4,5,6\n", {"invalid_cell", AT(1, 0, 2)}},
        {"1,-2,3\n#N/A,,\n4,5,6\n", {"invalid_cell", AT(1, 0, 2)}},
        {"1,-2,3\n#N/A,nan,5\n", {"invalid_cell", AT(1, 0, 2)}},
        {"1 -2 3\n### 5 6\n", {"invalid_cell", AT(1, 0, 2)}},
        {"Infinity 5\n-1 -2\n", {"invalid_cell", AT(0, 0, 1)}},
        {"nan 5\n-1 -2\n", {"invalid_cell", AT(0, 0, 1)}},
        {"-2;x\n-1;-2\n", {"invalid_cell", AT(0, 1, 1)}},
        {"5,2\n,\n3,4\n", {"invalid_cell", AT(1, 0, 2)}},
        {"5\t2\n\t\n3\t4\n", {"invalid_cell", AT(1, 0, 2)}},
        {",3,9\n5,-10,1\n", {"invalid_cell", AT(0, 0, 1)}},
        {"a,b,c\n-4,-6,\n-3,-9,\n", {"invalid_cell", AT(0, 2, 2)}},
        {"a,b,c\n,-4,-6\n,-3,-9\n", {"invalid_cell", AT(0, 0, 2)}},
        {",0,1\n2,-5,-6\n0,-3,-9\n", {"invalid_cell", AT(0, 0, 1)}},
        {"-1,-2\n##,-50\n-3,-4\n", {"invalid_cell", AT(1, 0, 2)}},
        {"-1;-2\n#n/a;#n/a # why\n", {"invalid_cell", AT(1, 0, 2)}},
        {"-1,-2,-3\n#n/a,,-50\n", {"invalid_cell", AT(1, 0, 2)}},
        {"-1,-2\n#N/A N/A,-50\n", {"invalid_cell", AT(1, 0, 2)}},
        {"-1,-2,-3\n##,-50,\n", {"invalid_cell", AT(1, 0, 2)}},
        {"x,-1,-2\n#2,#N/A,##\n", {"invalid_cell", AT(1, 0, 2)}, "skip_cols=1"},
        {"-2hp,-3hp,\n-5,-10,-1\n", {"invalid_cell", AT(0, 0, 1)}},
        {"-1\n#####\n-3\n", {"invalid_cell", AT(1, 0, 2)}},
        {"a,-1\n#b,#n/a\n", {"invalid_cell", AT(1, 0, 2)}, "skip_cols=1"},
        {"-2hp,-3hp\n-1,-2\n", {"invalid_cell", AT(0, 0, 1)}},
        {"Crypt\n+2hp -3hp\n-1 -2\n", {"invalid_cell", AT(0, 0, 2)}},
        {"5,2\n3,4\nTotal\n", {"invalid_cell", AT(2, 0, 3)}},
    };
    EXPECT_ECHOED(cases, MEDIA_OTHER);
}

TEST(faults_have_their_code_and_place) {
    static const struct body_case cases[] = {
        {"# x\n5,2,3\n4,,6\n", {"invalid_cell", AT(1, 1, 3), "'offset':12,'length':0"}},
        {"(4),2\n", {"invalid_cell", "`(4)`", "'offset':0,'length':3"}},
        {"-1.000;2\n3;4\n", {"invalid_cell", AT(0, 0, 1)}},
        {"5,\"1,000\"\n", {"invalid_cell", AT(0, 1, 1)}},
        {"sep=;\n-1,5\n-2,5\n", {"invalid_cell", AT(0, 0, 2)}},
        {"5,2.5\n", {"invalid_cell", AT(0, 1, 1)}},
        {"5,2147483648\n", {"invalid_cell", AT(0, 1, 1)}},
        {"-1\xC2\xA0"
         "200\n",
         {"invalid_cell", AT(0, 0, 1)}},
        {"\"a\nb\"\n5,2\n3;4\n", {"invalid_cell", AT(1, 0, 4)}},
        {",,1,-2,,\n,,3,,,\n", {"invalid_cell", AT(1, 1, 2)}},
        {"x\n7,-1\n-1,1073741826\n", {"invalid_cell", "'row':1,'col':1", "flipped"}, "walls=2"},
        {"-2,-3,\n-5,-10,1\n", {"invalid_cell", AT(0, 2, 1)}},
        {"-1, , \n-3,,\n-2,-2,-2\n", {"invalid_cell", AT(0, 1, 1)}},
        {"5,2\n3,\n", {"invalid_cell", AT(1, 1, 2)}},
        {"5,2,\n3,\n", {"ragged_grid", "'row':1,'line':2"}},
        {"5,2,\n3,4,5,\n", {"ragged_grid", "'row':1,'line':2"}},
        {",,,$,\n1,2,3,4,5\n", {"invalid_cell", AT(0, 0, 1), "is empty"}},
        {",,$\n,2,3\n", {"invalid_cell", AT(0, 0, 1), "is empty"}},
        {",1,-2\n#N/A,3,4\n", {"invalid_cell", AT(0, 0, 1)}},
        {"7,9\n8,-4\n5,1\n-1,-2,-3\n-4,-5,-6\n", {"ragged_grid", "`skip_rows=N`"}},
        {"7\n9\n-1 -2 -3\n-4 -5 -6\n", {"ragged_grid", "`skip_rows=N`"}},
        {"7,9\n8,-4\n-1,-2,-3\n-4,-5\n", {"ragged_grid", "!skip_rows"}},
        {"-4..,1\n", {"invalid_cell", AT(0, 0, 1)}},
        {"[[-4.]]", {"invalid_json"}},
        {"[[-4.e0]]", {"invalid_json"}},
        {"5,2\n3,4,x\n", {"ragged_grid", "'offset':4,'length':5"}},
        {"# type: sparse matrix\n3 1 -5\n", {"not_a_grid"}},
        {"# nothing\n,,\n", {"not_a_grid"}},
        {"hello", {"not_a_grid", "`hello`"}},
        {"\x1F\x8B\x08 1", {"not_a_grid", "'hint':'gzip'"}},
        {"<?xml version=\"1.0\"?>\n<data>\n1,2,\n1,1\n</data>\n", {"export its tile layer as CSV"}},
        {"{\"layers\":[{\"data\":[1,2]}]}", {"missing_field", "export its tile layer as CSV"}},
    };
    EXPECT_ECHOED(cases, MEDIA_OTHER);
    EXPECT_OUTCOME((struct ask){BYTES("PK\x03\x04\0{[[")}, "not_a_grid", "CSV");
}

/* Each pair is a fault with its advice, and then the request that follows that advice. */
TEST(advice_leads_to_the_right_grid) {
    static const struct body_case cases[] = {
        {"row,0,1\n0,-1,-2\n1,-3,-4\n", {"`skip_rows=N`", "`skip_cols=N`"}},
        {"row,0,1\n0,-1,-2\n1,-3,-4\n", {SQUARE}, "skip_rows=1&skip_cols=1"},
        {"   0  1\n0 -1 -2\n1 -3 -4\n", {"ragged_grid", "`skip_rows=N`"}},
        {"   0  1\n0 -1 -2\n1 -3 -4\n", {BOTH("skip_cols", 0, 1)}, "skip_rows=1"},
        {"2 2 -1 -2 -3 -4\n", {"end the line after the size"}},
        {"2 2\n-1 -2 -3 -4\n", {SQUARE, WARNS}},
        {"7,1073741826\n-9,7\n", {"`legend`", "`walls`"}, "walls=2"},
        {"7,1073741826\n-9,7\n", {"'min_hp':3,"}, "walls=2&legend=7:7,-9:-9"},
        {"7,2147483650\n-9,7\n", {"subtract 4294967296"}, "walls=2&legend=7:7,-9:-9"},
        {"7,-2147483646\n-9,7\n", {"'min_hp':3,"}, "walls=2&legend=7:7,-9:-9"},
    };
    EXPECT_ECHOED(cases, MEDIA_OTHER);
}

TEST(a_form_of_one_line_has_probably_lost_its_line_ends) {
    static const struct body_case cases[] = {
        {"-2,-3,3-5,-10,110,30,-5", {"not_a_grid", "--data-binary"}},
        {"-2,-3\n", {READ("[-2,-3]")}},
        {"-2", {READ("[-2]")}},
        {"-5310", {"ambiguous_layout", "--data-binary"}},
    };
    EXPECT_ECHOED(cases, MEDIA_FORM);
}

TEST(one_contest_case_is_read_by_its_size) {
    static const struct body_case cases[] = {
        {"3 3\n\n-2 -3 3\n-5 -10 1\n10 30 -5\n", {CRYPT, WARNS, "!blank"}},
        {"Input:\n1\n3 3\n-2 -3 3 -5 -10 1 10 30 -5", {CRYPT, WARNS}},
        {"2 2\n-1,-2\n-3,-4\n", {SQUARE, WARNS}},
        {"1\n2 2\n-1 -2\n-3 -4\n", {SQUARE, WARNS}},
        {"2 1\n-4\n-5\n", {READ("[-4],[-5]"), WARNS}},
        {"2 3\n0 1 2\n1 -1 -1\n", {READ("[0,1,2],[1,-1,-1]"), WARNS}},
        {"2 3\n1 2 3 4 x 6\n", {"invalid_cell", AT(1, 1, 2)}},
        {"2 3\n1 2 3 4 5\n", {"ragged_grid"}},
        {"3 3\n1 2 3\n", {"ragged_grid"}},
        {"3 2\n1 2 3\n4 5 6\n", {"ragged_grid"}},
        {"2\n1 3\n1 2 3\n1 1\n4\n", {"ragged_grid", "contest_cases"}},
        {"1 3\n1 2 3\n1 3\n4 5 6\n", {"ragged_grid", "contest_cases"}},
    };
    EXPECT_ECHOED(cases, MEDIA_OTHER);
}
