/* `min-hp solve` with many grids: several files, JSON Lines, contest input and NumPy stacks. */
#include "cli/files.h"
#include "support/cases.h"
#include "support/grids.h"
#include "support/npy.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

TEST(each_line_is_a_grid_and_fails_alone) {
    struct process process;
    run(&process,
        (struct launch){LIST("solve", "--lines"),
                        .input = "\xEF\xBB\xBF[[-1]]\r\n \r\n1,2\n{\"id\":4,\"dungeon\":[[-3]]}"},
        1);
    EXPECT_HAS(process_output(&process),
               "{\"index\":0,\"min_hp\":2,\"rows\":1,\"cols\":1}\n{\"index\":1,\"error\":");
    EXPECT_HAS(process.text, "\"line\":3");
    EXPECT_HAS(process.text, "\n{\"index\":2,\"id\":4,\"min_hp\":4,");
    EXPECT_HAS(process_errors(&process), "standard input[1], line 3: invalid_json: ");
}

TEST(lines_may_be_utf16) {
    struct process process;
    struct path file = file_of((struct span)BYTES("\xFF\xFE[\0[\0"
                                                  "0\0]\0]\0\n\0\n\0[\0[\0-\0"
                                                  "1\0]\0]\0"));
    run(&process, (struct launch){LIST("solve", "--lines", file.text)}, 0);
    EXPECT_HAS(process_output(&process), "\"index\":1,\"min_hp\":2,");
}

TEST_EACH(a_line_of_a_pipe_is_answered_before_the_next, 2) {
    int ends[2];
    ck_assert(pipe2(ends, O_CLOEXEC) == 0);
    struct process process;
    process_start(&process, (struct launch){LIST("solve", "--lines", path_of(ends[0]).text)});
    static const char *const turns[][2] = {{"[[-1]]\n", "\"min_hp\":2,"},
                                           {"[[-2]]\n", "\"min_hp\":3,"}};
    for (size_t k = 0; k < COUNT_OF(turns); k++) {
        struct buffer packed = {0};
        put_gzip(&packed, span_of(turns[k][0]));
        send_bytes(ends[1], _i ? buffer_span(&packed) : span_of(turns[k][0]));
        buffer_free(&packed);
        WAIT_UNTIL(strstr(process_output(&process), turns[k][1]));
    }
    close(ends[1]);
    ck_assert_int_eq(process_wait(&process), 0);
}

TEST(gzip_that_is_cut_off_gives_its_lines_and_an_error) {
    struct buffer packed = {0};
    put_gzip(&packed, span_of("[[-1]]\n"));
    packed.size--;
    struct process process;
    run(&process, (struct launch){LIST("solve", "--lines", file_from(&packed).text)}, 1);
    EXPECT_HAS(process_output(&process), "\"index\":0,\"min_hp\":2,");
    EXPECT_HAS(process_errors(&process), "[1], line 2: invalid_encoding");
}

/* In both orders: whole, a byte short, and a byte over. */
TEST_EACH(a_stack_gives_its_whole_grids, 6) {
    static const double cells[] = {-1, -2, -3, -4, -5, -6};
    static const char *const ends[] = {"\"index\":2,\"min_hp\":12,", "\"index\":2,\"error\"",
                                       "\"index\":3,\"error\""};
    struct buffer file = {0};
    put_npy(&file, (struct npy_form){"<i8", .fortran = _i % 2, .stack = true}, cells, 3, 1, 2);
    file.size -= _i / 2 == 1;
    buffer_put(&file, _i / 2 == 2 ? "x" : "");
    struct path path = file_from(&file);
    struct process process;
    run(&process, (struct launch){LIST("solve", path.text)}, _i / 2 > 0);
    EXPECT_HAS(process_output(&process), "\"index\":1,\"min_hp\":8,");
    EXPECT_HAS(process.text, ends[_i / 2]);
    run(&process, (struct launch){LIST("solve", "--format=svg", path.text)}, 2);
    ck_assert_str_eq(process_output(&process), "");
}

TEST(each_grid_of_a_long_interleaved_stack_gets_its_own_line) {
    double cells[20 * 6];
    for (size_t k = 0; k < COUNT_OF(cells); k++) {
        cells[k] = k == 4 * 6 + 2 ? 0.5 : -(double)k;
    }
    struct buffer file = {0};
    put_npy(&file, (struct npy_form){"<f8", .fortran = true, .stack = true}, cells, 20, 2, 3);
    struct path path = file_from(&file);
    struct process process;
    run(&process, (struct launch){LIST("solve", path.text)}, 1);
    EXPECT_HAS(process_output(&process), "Row 0, column 2 is 0.5");
    for (int index = 0; index < 20; index++) {
        char line[64];
        snprintf(line, sizeof line,
                 index == 4 ? "\"index\":%d,\"error\"" : "\"index\":%d,\"min_hp\":%d,", index,
                 9 + 24 * index);
        EXPECT_HAS(process.text, line);
    }
}

TEST(an_interleaved_stack_needs_little_more_memory_than_its_size) {
    enum { GRIDS = 64, SIDE = 128 };
    static double cells[GRIDS * SIDE * SIDE];
    struct buffer file = {0};
    put_npy(&file, (struct npy_form){"|i1", .fortran = true, .stack = true}, cells, GRIDS, SIDE,
            SIDE);
    struct path path = file_from(&file);
    struct process process;
    run(&process, (struct launch){LIST("solve", "--max-memory=2M", path.text)}, 0);
    EXPECT_HAS(process_output(&process), "\"index\":63,\"min_hp\":1,");
}

TEST(an_interleaved_stack_with_no_room_to_convert_a_grid_fails_once) {
    enum { GRIDS = 3, SIDE = 500 };
    static double cells[GRIDS * SIDE * SIDE];
    struct buffer file = {0};
    put_npy(&file, (struct npy_form){"<i2", .fortran = true, .stack = true}, cells, GRIDS, SIDE,
            SIDE);
    struct path path = file_from(&file);
    struct process process;
    run(&process, (struct launch){LIST("solve", "--max-memory=2M", path.text)}, 1);
    const char *output = process_output(&process);
    EXPECT(strstr(output, "too_large") && !strstr(output, "\"index\":1"), "%s", output);
}

static struct path zeros(const char *shape, off_t size) {
    struct buffer header = {0};
    char dict[128];
    snprintf(dict, sizeof dict, "{'descr': '|i1', 'fortran_order': False, 'shape': (%s)}", shape);
    put_npy_header(&header, dict, (struct npy_form){0});
    size += (off_t)header.size;
    struct path path = file_from(&header);
    ck_assert_int_eq(truncate(path.text, size), 0);
    return path;
}

TEST(memory_bounds_one_grid_and_not_their_number) {
    struct process process;
    run(&process,
        (struct launch){LIST("solve", "--max-memory=64K", zeros("20000, 20, 20", 8000000).text)},
        0);
    struct path large = zeros("2, 500, 500", 500000);
    run(&process, (struct launch){LIST("solve", "--max-memory=2M", large.text)}, 0);
    run(&process, (struct launch){LIST("solve", "--max-memory=64K", large.text)}, 1);
    EXPECT_HAS(process_errors(&process),
               "[1]: too_large: This needs more memory than --max-memory");
}

TEST(a_line_that_is_too_long_fails_alone) {
    struct buffer file = {0};
    buffer_printf(&file, "[[%*d]]\n[[-1]]\n", 1 << 20, 0);
    struct process process;
    run(&process,
        (struct launch){LIST("solve", "--lines", "--max-memory=256K", file_from(&file).text)}, 1);
    EXPECT_HAS(process_output(&process), "\"limit_name\":\"max-memory\"");
    EXPECT_HAS(process.text, "\"index\":1,\"min_hp\":2,");
}

TEST(the_answer_limit_does_not_apply) {
    struct process process;
    run(&process, (struct launch){LIST("solve", "--table", zeros("2001, 2000", 4002000).text)}, 0);
}

TEST(binary_data_is_refused_from_its_first_bytes) {
    struct process process;
    run(&process, (struct launch){LIST("solve", "--max-memory=8M", "/dev/zero")}, 1);
    EXPECT_HAS(process_errors(&process), "not_a_grid");
    run(&process, (struct launch){LIST("solve", "--max-memory=8M", "--lines", "/dev/zero")}, 1);
    EXPECT_HAS(process_errors(&process), "not_a_grid");
    run(&process, (struct launch){LIST("solve", file_of((struct span)BYTES("[[1]]\0x")).text)}, 1);
}

TEST(a_closed_output_ends_it_quietly) {
    int input[2];
    int output[2];
    ck_assert(pipe2(input, O_CLOEXEC) == 0 && pipe2(output, O_CLOEXEC) == 0 && !close(output[0]));
    send_bytes(input[1], span_of("[[1]]\n"));
    struct process process;
    run(&process,
        (struct launch){LIST("solve", "--lines", path_of(input[0]).text), .output = output[1]},
        141);
    ck_assert_str_eq(process_errors(&process), "");
}

TEST(file_names_stay_text) {
    struct process process;
    run(&process, (struct launch){LIST("solve", "a\033\n\xFF\"", "-"), .input = "-1"}, 1);
    EXPECT_HAS(process_output(&process), "{\"file\":\"a\\u001b\\n\xEF\xBF\xBD\\\"\",\"error\"");
    EXPECT_HAS(process.text, "\n{\"min_hp\":2,");
    EXPECT_HAS(process_errors(&process),
               "a\xEF\xBF\xBD\xEF\xBF\xBD\xEF\xBF\xBD\": unreadable_file");
}

TEST(pictures_stand_under_their_names) {
    struct process process;
    struct path file = file_of(span_of("-1"));
    run(&process, (struct launch){LIST("solve", "--format=text", file.text, "-"), .input = "-2"},
        0);
    EXPECT_HAS(process_output(&process), "\n\nstandard input\n     0\n0 S<-2>");
    run(&process, (struct launch){LIST("solve", "--format=svg", file.text, file.text)}, 2);
}

TEST(a_refusal_outranks_a_bound) {
    struct process process;
    run(&process, (struct launch){LIST("solve", "--at-least=6", "--at-most=6"), .input = "-5"}, 0);
    run(&process, (struct launch){LIST("solve", "--at-least=7"), .input = "-5"}, 3);
    EXPECT_HAS(process_errors(&process), "min_hp is 6, below --at-least 7.");
    run(&process, (struct launch){LIST("solve", "--at-most=5"), .input = "Title\n\n-5"}, 3);
    run(&process, (struct launch){LIST("solve", "--at-most=5", "--strict"), .input = "Title\n\n-5"},
        1);
}

TEST(an_unusable_rule_is_wrong_usage) {
    struct process process;
    run(&process, (struct launch){LIST("solve", "--walls=3,x"), .input = "1"}, 2);
    EXPECT_HAS(process_errors(&process), "`--walls` holds `x`");
    run(&process, (struct launch){LIST("solve", "--legend=1:0,1:2"), .input = "1"}, 2);
    run(&process, (struct launch){LIST("solve", "--max-hp=0"), .input = "1"}, 2);
    run(&process, (struct launch){LIST("solve", "--legend=1:0,2:x,3:4"), .input = "1"}, 2);
    EXPECT_HAS(process_errors(&process), "holds `2:x`");
    run(&process, (struct launch){LIST("solve", "--legend="), .input = "1"}, 2);
}

TEST(a_file_that_holds_no_grid_fails_whatever_its_kind) {
    static const char *const kinds[][2] = {
        {"--lines", "\n"}, {"--cases", ""}, {"--cases", "0\n"}, {"-", ""}};
    struct process process;
    for (size_t k = 0; k < COUNT_OF(kinds); k++) {
        run(&process, (struct launch){LIST("solve", kinds[k][0]), .input = kinds[k][1]}, 1);
        EXPECT_HAS(process_errors(&process), "empty_body");
    }
    struct buffer stack = {0};
    put_npy(&stack, (struct npy_form){"<i4", .stack = true}, NULL, 0, 2, 2);
    run(&process, (struct launch){LIST("solve", file_from(&stack).text)}, 1);
    EXPECT_HAS(process_errors(&process), "empty_body");
}

TEST(a_doubt_fails_and_names_its_choices_as_flags) {
    struct process process;
    const char *table = "0,1,2\n-2,-3,3\n-5,-10,1\n10,30,-5\n";
    struct path file = file_of(span_of(table));
    run(&process, (struct launch){LIST("solve", "--at-most=5", file.text, "-"), .input = "-3,5"},
        1);
    EXPECT_HAS(process_errors(&process), "ambiguous_layout");
    EXPECT_HAS(process.text, "`--skip-rows 1`");
    EXPECT_HAS(process_output(&process), "\"leave_out\":\"skip_rows=1\"");
    EXPECT_HAS(process.text, "{\"min_hp\":4,");
    run(&process, (struct launch){LIST("solve", "--skip-rows", "1", "--strict"), .input = table},
        0);
    EXPECT_HAS(process_output(&process), "{\"min_hp\":7,");
    run(&process, (struct launch){LIST("solve", "--cases", "--skip-rows=1"), .input = "1 1 0"}, 1);
    EXPECT_HAS(process_errors(&process), "invalid_option");
}

TEST(a_utf16_file_has_the_offset_that_the_server_gives) {
    struct span text = BYTES("\xFE\xFF\0005\0,\0x\0\n");
    EXPECT_OUTCOME((struct ask){text}, "'offset':6,'length':2");
    struct process process;
    run(&process, (struct launch){LIST("solve", file_of(text).text, "-"), .input = "1"}, 1);
    EXPECT_HAS(process_output(&process), "\"offset\":6,\"length\":2");
}

TEST(damaged_gzip_is_not_taken_for_binary_data) {
    struct buffer packed = {0};
    struct buffer zeros = {0};
    for (size_t k = 0; k < 500000; k++) {
        buffer_append(&zeros, "", 1);
    }
    put_gzip(&packed, buffer_span(&zeros));
    packed.data[packed.size - 5] ^= 1;
    struct process process;
    run(&process, (struct launch){LIST("solve", file_from(&packed).text)}, 1);
    EXPECT_HAS(process_errors(&process), "invalid_encoding");
    buffer_free(&zeros);
}

/* The stream's window holds the first answers, and the checksum comes long after them. */
TEST_EACH(damaged_gzip_disowns_the_answers_before_it, 3) {
    struct buffer plain = {0};
    struct buffer packed = {0};
    buffer_put(&plain, (const char *[]){"[[-1]]\n", "2\n1 1 -1\nx", ""}[_i]);
    put_repeated(&plain, " ", 500000);
    put_gzip(&packed, buffer_span(&plain));
    packed.data[packed.size - 5] ^= 1;
    struct process process;
    run(&process,
        (struct launch){LIST("solve", _i == 1 ? "--cases" : "--lines", file_from(&packed).text)},
        1);
    EXPECT_HAS(process_errors(&process), "invalid_encoding");
    ck_assert((strstr(process.text, "cannot be trusted") != NULL) == (_i < 2));
    buffer_free(&plain);
}

TEST(a_level_is_named_by_its_id_and_may_have_fields_of_its_own) {
    struct process process;
    const char *level = "{\"id\":\"the\\npit\",\"biome\":\"ice\",\"grid\":[[0,3],[-50,0]]}\n";
    run(&process, (struct launch){LIST("solve", "--lines"), .input = level}, 1);
    EXPECT_HAS(process_errors(&process), "line 1, id \"the\\npit\": unknown_field");
    run(&process,
        (struct launch){LIST("solve", "--lines", "--ignore=biome", "--walls=3", "--at-most=20"),
                        .input = level},
        3);
    EXPECT_HAS(process_errors(&process), "id \"the\\npit\": min_hp is 51");
}

TEST(a_case_whose_size_is_the_wrong_way_round_fails_alone) {
    struct process process;
    const char *cases = "3\n3 2\n-1 -2 -3\n-9 -9 -1\n3 2\n-1 -2 -3 -9\n-9 -1\n3 1\n-1 -1 -1\n";
    run(&process, (struct launch){LIST("solve", "--cases"), .input = cases}, 1);
    EXPECT_HAS(process_output(&process), "{\"index\":0,\"error\":{");
    EXPECT_HAS(process_errors(&process), "ragged_grid");
    EXPECT_HAS(process_output(&process), "{\"index\":1,\"min_hp\":14,");
    EXPECT_HAS(process_output(&process), "{\"index\":2,\"min_hp\":4,");
}

TEST(a_nul_after_a_refused_line_of_json_fails_alone) {
    static const char lines[] = "[[1],[]]\n\0\n[[-8]]\n";
    struct path file = file_of((struct span){lines, lines + sizeof lines - 1});
    struct process process;
    run(&process, (struct launch){LIST("solve", "--lines", file.text)}, 1);
    EXPECT_HAS(process_output(&process), "\"min_hp\":9");
}

static bool has_shown(int terminal, char seen[1024], const char *part) {
    size_t size = strlen(seen);
    return read(terminal, seen + size, 1023 - size) > 0 && strstr(seen, part);
}

TEST(progress_shows_on_a_terminal_and_makes_way) {
    int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK);
    int ends[2];
    ck_assert(terminal >= 0 && unlockpt(terminal) == 0 && pipe2(ends, O_CLOEXEC) == 0);
    struct process process;
    process_start(&process,
                  (struct launch){LIST("solve", "--lines", path_of(ends[0]).text),
                                  .errors = open(ptsname(terminal), O_WRONLY | O_NOCTTY)});
    char seen[1024] = "";
    send_bytes(ends[1], span_of("[[1]]\n"));
    WAIT_UNTIL(has_shown(terminal, seen, "1 grid, 0 MB read"));
    send_bytes(ends[1], span_of("x\n"));
    WAIT_UNTIL(has_shown(terminal, seen, " s\r\033[Kmin-hp: /dev/fd/"));
    close(ends[1]);
    ck_assert_int_eq(process_wait(&process), 1);
}
