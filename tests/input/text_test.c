#include "support/cases.h"

#define SOLVED "'min_hp':7,'rows':3,'cols':3"

TEST(grids_as_people_save_them) {
    static const struct body_case cases[] = {
        {"-2,-3,3\n-5,-10,1\n10,30,-5", {SOLVED}},
        {"-2,-3,3\r-5,-10,1\r10,30,-5\r", {SOLVED}},
        {"-2,-3,3\r\r\n-5,-10,1\r\r\n10,30,-5\r\r\n", {SOLVED}},
        {"\xEF\xBB\xBFsep=;\r\n;;\r\n-2;-3;3\r\n-5;-10;1\r\n10;30;-5\r\n;;\r\n\r\n", {SOLVED}},
        {"\"-2\"\t \" -3\" \t'+3'\n-05\t\xE2\x88\x92"
         "10\t1.0\n1e1\t3.0e+01\t\xE2\x80\x93"
         "5\n\t\t\n",
         {SOLVED}},
        {"  -2  -3\xC2\xA0 3 \n  -5 -10   1\n  10  30  -5\n", {SOLVED}},
        {"```csv\n# a, b; 1\n-2, -3, 3 # top\n-5, -10, 1\n10, 30, -5\n# 3;3\n```\n", {SOLVED}},
        {"-2,-3,3,\n-5,-10,1,\n10,30,-5\n", {SOLVED}},
        {"-2.000000000000000000e+00 -1000.000 0.000\n", {"'min_hp':1003,"}},
        {"#####\n### 3 rooms\n#-9,-9\n-2,-3,3 ## top\n-5,-10,1\n10,30,-5\n", {SOLVED}},
        {"-5", {"'min_hp':6,"}},
        {"-5\n-6\n", {"'min_hp':12,'rows':2,'cols':1"}},
        {"-2147483648\n", {"'min_hp':2147483649,"}},
    };
    EXPECT_CASES(cases, .label = LABEL_OTHER);
}

TEST(whatever_is_skipped_or_odd_gets_a_warning) {
    static const struct body_case cases[] = {
        {"Level 1\n\na,b\n-1,-2\n-3,-4\n", {"skipped_line", "`Level 1`", "`a,b`"}},
        {"\xD0\xA3\xD1\x80\xD0\xBE\n-1,-2\n", {"skipped_line", "'rows':1"}},
        {"My,level,\n-1,-2,-3\n", {"skipped_line", "'cols':3"}},
        {"My level\n\n-1 -2 -3\n", {"skipped_line", "'cols':3"}},
        {"-1,-2\n\n \n-3,-4\n", {"skipped_line", "Line 2 is blank", "'min_hp':8,"}},
        {"0,1,2\n-1,-1,-1\n", {"suspect_layout", "first row counts"}},
        {"1,-5\n2,-5\n3,-5\n", {"suspect_layout", "first column counts"}},
        {"3 2\n-5 -2\n-3 -4\n-1 -1\n", {"suspect_layout", "size of the rest"}},
        {"-1,-2,\n-3,-4,\n", {"suspect_layout", "ends in a separator", "'cols':2"}},
        {"-1,000\n2,500\n", {"suspect_layout", "grouped thousands", "'cols':2"}},
        {"-1,200,000\n-2,100,100\n", {"suspect_layout", "grouped thousands"}},
        {"sep=;\n-2,5\n-3,5\n", {"suspect_layout", "sep= line"}},
        {"0,5\n\n1,5\n\n2,5\n\n3,5\n\n4,5\n\n5,5\n\n6,5\n\n7,5\n\n8,5\n\n9,5\n",
         {"skipped_line", "first column counts"}},
        {"-1,100\n2,500\n", {"suspect_layout", "grouped thousands", "'cols':2"}},
        {"-1,100,100\n2,500,100\n", {"'cols':3"}},
        {"-1,100\n2,50\n", {"'cols':2"}},
        {"-2,-3,3\n#,-10,1\n10,30,-5\n", {"skipped_line", "Line 2, `#,-10,1`", "'rows':2"}},
        {"-2 # 3\n-5 # 1\n", {"skipped_line", "end of line 1, `# 3`", "'cols':1"}},
        {"-2,-3\n#,1 # x\n", {"skipped_line", "Line 2,"}},
        {",a,b\n-10,-5,-6\n0,-7,-8\n", {"suspect_layout", "may be labels"}},
        {"-2,\n-5,\n-7", {"suspect_layout", "another separator"}},
        {"# type: sparse matrix\n3 1 -5\n", {"suspect_layout", "sparse"}},
        {"#NULL;-9\n-1;-2\n", {"skipped_line", "Line 1, `#NULL;-9`", "'rows':1"}},
        {"-1 -2 -3\n# # 4\n", {"skipped_line", "Line 2,"}},
        {"# level 1, by the river\n##,##\n-1,-2\n", {"'rows':1"}},
        {"0,0\n#,#\n-1,-2\n", {"skipped_line", "Line 2, `#,#`"}},
        {"3 3 -2 -3 3 -5 -10 1 10 30 -5\n", {"suspect_layout", "end the line", "'min_hp':12,"}},
        {";Crypt;\n5;-3;3\n-5;-10;1\n", {"skipped_line", "'rows':2,'cols':3"}},
        {"Crypt;draft\n-2;-3;3\n", {"skipped_line", "'rows':1,'cols':3"}},
        {"-1,-23,4", {"suspect_layout", "no line end", "'min_hp':25,"}},
    };
    EXPECT_CASES(cases, .label = LABEL_OTHER);
}

TEST(refusals_name_their_cause) {
    static const struct body_case cases[] = {
        {"# x\n5,2,3\n4,,6\n", {"invalid_cell", "is empty", "'row':1,'col':1,'line':3"}},
        {"5,2\n,\n3,4\n", {"invalid_cell", "is empty", "'row':1,'col':0,'line':2"}},
        {"5\t2\n\t\n3\t4\n", {"invalid_cell", "is empty", "'line':2"}},
        {"-1.000;2\n3;4\n", {"invalid_cell", "thousands", "'row':0,'col':0"}},
        {"5,\"1,000\"\n", {"invalid_cell", "thousands", "'col':1"}},
        {"5;2,5\n", {"invalid_cell", "decimal comma"}},
        {"5,2.5\n", {"invalid_cell", "not a whole number"}},
        {"5,2147483648\n", {"invalid_cell", "outside"}},
        {"5,2\n#N/A,4\n5,6\n", {"invalid_cell", "`#N/A`", "'line':2"}},
        {"5\n#DIV/0!\n6\n", {"invalid_cell", "`#DIV/0!`"}},
        {"5;2\n#\xC2\xA1REF!;4\n5;6\n", {"invalid_cell", "'line':2"}},
        {"5;2\n#N/D;4\n5;6\n", {"invalid_cell", "'line':2"}},
        {"5;2\n#####;4\n5;6\n", {"invalid_cell", "'line':2"}},
        {"5\t###\n4\t###\n", {"invalid_cell", "'row':0,'col':1"}},
        {"```-2,-3\n-5,-10\n```\n", {"invalid_cell", "'line':1"}},
        {"-1\xC2\xA0"
         "200\n",
         {"invalid_cell"}},
        {"5,2\n\xEF\xBB\xBF"
         "3,4\n",
         {"invalid_cell", "invisible"}},
        {"\x96"
         "5,3\n",
         {"invalid_cell", "UTF-8"}},
        {"-2,-3-5,-10", {"invalid_cell", "--data-binary"}},
        {"-2,-3,\n-5,-10,1\n", {"ragged_grid", "last cell of row 0", "!remove"}},
        {"5,2\n3,4\nTotal\n", {"invalid_cell", "`Total`"}},
        {"5,2\n3;4\n", {"invalid_cell", "one separator", "'line':2"}},
        {"5|2\n3|4\n", {"invalid_cell", "separated by spaces"}},
        {"\"\",\"V1\",\"V2\"\n\"1\",-2,-3\n", {"invalid_cell", "row label", "empty cell"}},
        {"\"V1\" \"V2\"\n\"1\" -2 -3\n", {"invalid_cell", "row label", "one cell short"}},
        {",0,1\n0,-2,-3\n", {"invalid_cell", "index=False, header=False"}},
        {"5,2,1\n3,4\n", {"ragged_grid", "'row':1,'line':2"}},
        {"5,2\n3\n", {"ragged_grid", "'line':2"}},
        {"Level 1\n-2;-3\n-5;-10\nDraft v2\n", {"invalid_cell", "`Draft v2`", "'line':4"}},
        {"-4 | -6\n---|---\n-3 | -9\n", {"invalid_cell", "Markdown"}},
        {"| a | b |\n|---|---|\n| -4 | -6 |\n", {"invalid_cell", "Markdown"}},
        {"'-4,'-6,2\n'-3,'-9,5\n", {"invalid_cell", "apostrophe"}},
        {"2,'-6\n", {"invalid_cell", "apostrophe"}},
        {" A = [\n [-4, -6],\n [-3, -9]\n ]\n", {"invalid_cell", "assignment"}},
        {"[[-4. -6.]\n [-3. -9.]]\n", {"invalid_json", "NumPy"}},
        {"[[ 4 -6]\n [-3 -9]]\n", {"invalid_json", "NumPy"}},
        {"  [,1] [,2]\n[1,] -4 -6\n", {"invalid_json", "as R prints it"}},
        {"> m\n  [,1] [,2]\n[1,] -4 -6\n", {"invalid_cell", "as R prints it"}},
        {"dungeon%5B0%5D%5B0%5D=-4", {"not_a_grid", "URL-encoded"}},
        {"# ndims: 2\n 2 2\n -4\n -3\n -6\n -9\n", {"ragged_grid", "csvwrite", "!remove"}},
        {"1.0e+03 *\n\n-1.0 2.0\n", {"invalid_cell", "csvwrite"}},
        {"Columns 1 through 2:\n\n-1 2\n", {"invalid_cell", "csvwrite"}},
        {"a = [b]\n", {"not_a_grid", "assignment"}},
        {"   0  1  2\n0 -2 -3  3\n", {"ragged_grid", "header=False"}},
        {"x,a,b\n0,-1,-2\n1,-3\n", {"ragged_grid", "'line':3"}},
        {",a,b\nr1,-1,-2\n", {"invalid_cell", "row label", "header=False"}},
        {"PK\x03\x04{[[", {"not_a_grid", "workbook"}},
        {"5,2\n3,4,x\n", {"ragged_grid", "has 3 cells"}},
        {"5,2\n3,\n", {"ragged_grid", "last cell is empty"}},
        {"# nothing\n,,\n", {"not_a_grid"}},
        {"hello", {"not_a_grid", "`hello`"}},
        {"PK\x03\x04 1", {"not_a_grid", "CSV"}},
        {"\x1F\x8B\x08 1", {"not_a_grid", "Content-Encoding"}},
    };
    EXPECT_CASES(cases, .label = LABEL_OTHER);
}

TEST(a_form_of_one_line_has_probably_lost_its_line_ends) {
    static const struct body_case cases[] = {
        {"-2,-3,3-5,-10,110,30,-5", {"not_a_grid", "--data-binary"}},
        {"-2,-3\n", {"'min_hp':6,"}},
        {"-2", {"'min_hp':3,"}},
        {"-5310", {"suspect_layout", "curl -d"}},
    };
    EXPECT_CASES(cases, .label = LABEL_FORM);
}

TEST(contest_input_is_solved_and_advice_is_given_only_where_it_is_right) {
    static const struct body_case cases[] = {
        {"3 3\n-2 -3 3\n-5 -10 1\n10 30 -5\n", {SOLVED, "skipped_line", "Line 1 was"}},
        {"Input:\n1\n3 3\n-2 -3 3 -5 -10 1 10 30 -5", {SOLVED, "skipped_line", "Line 3 was"}},
        {"3 3\n-2,-3,3\n-5,-10,1\n10,30,-5\n", {SOLVED, "skipped_line"}},
        {"2 1\n-4\n-5\n", {"'min_hp':10,'rows':2,'cols':1", "skipped_line"}},
        {"1\n2 2\n-4 0\n0 -5\n", {"'min_hp':10,'rows':2,'cols':2", "skipped_line"}},
        {"2 2\n-4 0\n0 -5\n", {"'rows':3,'cols':2", "suspect_layout"}},
        {"2 3\n1 2 3\n4 x 6\n", {"invalid_cell", "'row':1,'col':1,'line':3"}},
        {"2 3\n1 2 3 4 5\n", {"ragged_grid", "one line, `R C`", "!remove"}},
        {"6\n1 2 3 4 5 6\n", {"ragged_grid", "one line, `R C`", "!remove"}},
        {"3 1\n1 2 3\n4 5 6\n7 8 9\n", {"ragged_grid", "one line, `R C`"}},
        {"3 2\n1 2 3\n4 5 6\n", {"ragged_grid", "remove it"}},
        {"2\n1 2\n3 4\n", {"ragged_grid", "remove it"}},
        {"2\n1 3\n1 2 3\n1 1\n4\n", {"ragged_grid", "several cases", "!remove"}},
        {"1 3\n1 2 3\n1 1\n4\n", {"ragged_grid", "several cases"}},
        {"3 2\n-2,-3\n-5,x\n10,30\n", {"invalid_cell", "`x`"}},
        {"3 3\n\n-2 -3 3\n-5 -10 1\n10 30 -5\n", {SOLVED, "skipped_line", "!blank"}},
        {"1 2\n-1 -2\n1 2\n-3 -4\n", {"'rows':4", "suspect_layout", "contest cases"}},
        {"2,3,\n5,2,3\n4,5,6\n", {"ragged_grid", "last cell of row 0"}},
    };
    EXPECT_CASES(cases, .label = LABEL_OTHER);
}

TEST(sheets_and_maps_are_read_as_people_hold_them) {
    static const struct body_case cases[] = {
        {"-4,-6,,,\r\n-3,-9,,,\r\n", {"'min_hp':17,'rows':2,'cols':2", "suspect_layout"}},
        {",,\n,-4,-6\n,-3,-9\n", {"'min_hp':17,'rows':2,'cols':2", "suspect_layout"}},
        {"-4,,2\n-3,,5\n", {"invalid_cell", "'row':0,'col':1"}},
        {",-4,2\n,,5\n", {"invalid_cell", "'row':1,'col':0"}},
        {"a\n,1;\n\n,1\n", {"invalid_cell", "'row':0,'col':0"}},
        {",\302\240,\n,,,1\n", {"invalid_cell", "'row':0,'col':0"}},
        {"1,-2,,note\n3,-4,,\n", {"invalid_cell", "empty in every row"}},
        {",,1,-2,,\n,,3,,,\n", {"'row':1,'col':1", "at the left are not counted"}},
        {",,Crypt,,\n,1,-2,3,\n,3,-4,5,\n", {"'rows':2,'cols':3", "skipped_line"}},
        {"\"0110\",\n\"0010\",\n", {"suspect_layout", "one digit a room"}},
        {"2 4\n0110\n0110\n", {"one digit a room"}},
        {"\"Room\n1\",\"Room\n2\"\r\n-4,-6\n", {"'min_hp':11,'rows':1", "skipped_line"}},
        {"Crypt {draft}\n-4,-6\n", {"'min_hp':11,'rows':1", "skipped_line"}},
        {"(4),2\n", {"invalid_cell", "accountants", "'offset':0,'length':3"}},
        {"11131\n11311\n", {"'rows':2,'cols':1", "suspect_layout", "one digit a room"}, "walls=3"},
        {"111111111111111\n113111131111211\n", {"invalid_cell", "one digit a room"}},
        {"<?xml version=\"1.0\"?>\n<data>\n1,2,\n1,1\n</data>\n", {"export its tile layer as CSV"}},
        {"{\"layers\":[{\"data\":[1,2]}]}", {"missing_field", "export its tile layer as CSV"}},
    };
    static const struct body_case with_header[] = {
        {"2020,2021\n-5,-7\n", {"'min_hp':13,'rows':1", "skipped_line"}},
        {"#1,#2\n5,-7\n", {"'min_hp':3,'rows':1", "skipped_line"}},
        {"sep=,\n,\n5,-7\n", {"'min_hp':3,'rows':1", "skipped_line"}},
        {"a,b\n-5,-7\n", {"'min_hp':13,'rows':1", "skipped_line"}},
    };
    EXPECT_CASES(cases, .label = LABEL_CSV);
    EXPECT_CASES(with_header, .label = LABEL_CSV_WITH_HEADER);
}
