/* `min-hp solve` with rules and bounds, as a level designer uses it. */
#include "cli/files.h"
#include "support/grids.h"

#define TILES "{\"walls\":[3],\"legend\":{\"1\":0,\"2\":-10,\"5\":0,\"6\":0},\"max_hp\":50}"
#define WALLED "3,3,3,3,3\n3,5,2,1,3\n3,3,2,6,3\n3,3,3,3,3\n"
#define ENDS "--start=tile:5", "--exit=tile:6"

TEST(a_walled_level_is_checked_and_its_weakest_room_named) {
    struct process process;
    struct path rules = file_of(span_of("\xEF\xBB\xBF" TILES "\r\n"));
    run(&process,
        (struct launch){LIST("solve", "--rules", rules.text, ENDS, "--at-most=10", "--strict"),
                        .input = WALLED},
        3);
    EXPECT_HAS(process_errors(&process),
               "min_hp is 11, above --at-most 10. The knight is weakest at row 1, column 2.");
    ck_assert_str_eq(process_output(&process),
                     "{\"min_hp\":11,\"rows\":4,\"cols\":5,\"verdict\":\"too_hard\"}\n");
}

TEST(a_flag_replaces_one_rule_of_the_file) {
    struct process process;
    struct path rules = file_of(span_of(TILES));
    run(&process,
        (struct launch){LIST("solve", "--max-hp=60", "--rules", rules.text, "--echo"),
                        .input = "1,2\n"},
        0);
    EXPECT_HAS(
        process_output(&process),
        "\"rules\":{\"walls\":[3],\"legend\":{\"1\":0,\"2\":-10,\"5\":0,\"6\":0},\"max_hp\":60}");
}

TEST(a_rules_file_that_cannot_be_used_is_wrong_usage) {
    static const char *const files[][2] = {{"[3]", "one JSON object"},
                                           {"{\"rules\":{\"walls\":[3]}}", "`rules` is not known"},
                                           {"{\"wall\":[3],\"max_hp\":9}", "`wall` is not known"},
                                           {"{\"walls\":[3],}", "comma"},
                                           {"{\"walls\":3}", "`walls` must be"}};
    struct process process;
    for (size_t k = 0; k < COUNT_OF(files); k++) {
        run(&process,
            (struct launch){LIST("solve", "--rules", file_of(span_of(files[k][0])).text),
                            .input = "1"},
            2);
        EXPECT_HAS(process_errors(&process), files[k][1]);
    }
    run(&process, (struct launch){LIST("solve", "--rules=no-such-file"), .input = "1"}, 2);
    run(&process, (struct launch){LIST("solve", "--start=1"), .input = "1"}, 2);
    run(&process, (struct launch){LIST("solve", "--max_hp=1"), .input = "1"}, 2);
    run(&process, (struct launch){LIST("solve", "--at-most=5", "--at-most=50"), .input = "-9"}, 2);
    struct path noted = file_of(span_of("{\"note\":1,\"maxHp\":9}"));
    run(&process,
        (struct launch){LIST("solve", "--rules", noted.text, "--ignore=note"), .input = "-9"}, 1);
    EXPECT_HAS(process_errors(&process), "no_route");
}

TEST(a_sealed_level_is_drawn_and_still_fails) {
    struct process process;
    run(&process,
        (struct launch){LIST("solve", "--walls=2,3", ENDS, "--format=text"), .input = WALLED}, 1);
    EXPECT_HAS(process_output(&process), "S[5] <#>");
    EXPECT_HAS(process_errors(&process), "open 1 wall: row 1, column 2.");
    run(&process, (struct launch){LIST("solve", "--walls=3", "--lines"), .input = "[[0,3]]"}, 1);
    EXPECT_HAS(process_output(&process),
               "\"line\":1,\"cause\":\"walls\",\"furthest\":[0,0],\"rows\":1,\"cols\":2}}\n");
}

TEST(advice_on_the_command_line_names_its_flags) {
    struct process process;
    run(&process, (struct launch){LIST("solve"), .input = "[[1]]\n[[2]]\n"}, 1);
    EXPECT_HAS(process_errors(&process), "use --lines.");
    ck_assert_ptr_null(strstr(process.text, "/min-hp"));
}

#define SOLVED(index, min_hp) "{\"index\":" #index ",\"min_hp\":" #min_hp ","

TEST(contest_cases_are_taken_in_order_whatever_divides_them) {
    static const struct {
        const char *input;
        const char *parts[2];
        int status;
    } contests[] = {
        {"2\r\n1 2\r\n-1 -2\r\n\r\n2\t1 -5\n-1", {SOLVED(0, 4), SOLVED(1, 7)}, 0},
        {"2 2\n0 1\n2 3\n", {SOLVED(0, 1), "\"rows\":2,\"cols\":2}\n"}, 0},
        {"2\n1 1 -1\n1 2 -1\n", {SOLVED(0, 2), "ragged_grid"}, 1},
        {"1\n1 1 -1\n7\n", {SOLVED(0, 2), "`7` follows the last case"}, 1},
        {"2\n1 1\nx\n1 1 -3\n", {"\"line\":3", SOLVED(1, 4)}, 1},
        {"2\n0 3\n1 1 -3\n", {"empty_grid", SOLVED(1, 4)}, 1},
        {"x\n", {"\"index\":0", "where the number of cases is due"}, 1},
    };
    for (size_t k = 0; k < COUNT_OF(contests); k++) {
        struct process process;
        run(&process,
            (struct launch){LIST("solve", "--cases", "--strict"), .input = contests[k].input},
            contests[k].status);
        EXPECT_HAS(process_output(&process), contests[k].parts[0]);
        EXPECT_HAS(process.text, contests[k].parts[1]);
    }
}

TEST(a_contest_may_be_gzipped_utf16) {
    struct buffer packed = {0};
    put_gzip(&packed, (struct span)BYTES("\xFE\xFF\0001\0 \0001\0\n\0-\0008"));
    buffer_append(&packed, "\0\0\0", 3);
    struct process process;
    run(&process, (struct launch){LIST("solve", "--cases", file_from(&packed).text)}, 0);
    EXPECT_HAS(process_output(&process), "\"index\":0,\"min_hp\":9,");
}

TEST(a_grid_out_of_bounds_counts_as_that_though_strict_fails_it_too) {
    struct process process;
    struct path hard = file_of(span_of("1,-2\n\n-9,-9\n"));
    struct path fine = file_of(span_of("0,0\n\n0,0\n"));
    run(&process, (struct launch){LIST("solve", "--strict", "--at-most=3", hard.text, fine.text)},
        1);
    EXPECT_HAS(process_errors(&process), "0 too easy, 1 too hard, 0 without a route, 1 refused.");
}

TEST(a_gate_gives_verdicts_and_a_closing_count) {
    const char *levels = "[[-1]]\n[[-9]]\n[[-30]]\n[[-31]]\n[[0,-99]]\n[[1],[]]\n";
    struct process process;
    run(&process,
        (struct launch){LIST("solve", "--lines", "--at-least=5", "--at-most=20", "--max-hp=50"),
                        .input = levels},
        1);
    EXPECT_HAS(process_output(&process),
               "\"min_hp\":2,\"rows\":1,\"cols\":1,\"verdict\":\"too_easy\"}\n");
    EXPECT_HAS(process.text,
               "\"min_hp\":10,\"rows\":1,\"cols\":1,\"verdict\":\"within_bounds\"}\n");
    EXPECT_HAS(process.text, "\"min_hp\":31,\"rows\":1,\"cols\":1,\"verdict\":\"too_hard\"}\n");
    ck_assert(!strstr(process.text, "\"remedy\""));
    EXPECT_HAS(process_errors(&process), "The lowest max_hp that works is 100.");
    ck_assert_str_eq(strstr(process.text, "6 grids"),
                     "6 grids: 1 too easy, 2 too hard, 1 without a route, 1 refused.\n");
    run(&process,
        (struct launch){LIST("solve", "--lines", "--at-least=0"), .input = "[[0]]\n[[0]]"}, 0);
    EXPECT_HAS(process_output(&process), "within_bounds");
    ck_assert_str_eq(process_errors(&process), "");
    run(&process, (struct launch){LIST("solve", "--at-most=1", "--format=text"), .input = "[[-1]]"},
        3);
    EXPECT_HAS(process_output(&process), "\nverdict: too_hard\n");
    ck_assert(!strstr(process_errors(&process), "grids"));
}
