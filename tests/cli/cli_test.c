/* The command line with one grid: its flags, messages and exit statuses. */
#include "cli/container.h"
#include "support/ask.h"
#include "support/client.h"
#include "support/grids.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static void expect_output(struct launch launch, const char *part) {
    struct process process;
    process_start(&process, launch);
    EXPECT(process_wait(&process) == 0, "%.900s", process_errors(&process));
    EXPECT_HAS(process_output(&process), part);
}

static void expect_complaint(struct launch launch, int status, const char *part) {
    struct process process;
    process_start(&process, launch);
    EXPECT(process_wait(&process) == status, "%d: %.900s", process.status,
           process_errors(&process));
    ck_assert_str_eq(process_output(&process), "");
    const char *errors = process_errors(&process);
    EXPECT_HAS(errors, part);
    EXPECT(strchr(errors, '\n') == errors + strlen(errors) - 1, "not one line: %.900s", errors);
}

static void write_file(const char *path, struct span bytes) {
    int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    ck_assert(fd >= 0 && write(fd, bytes.at, span_size(bytes)) == (ssize_t)span_size(bytes));
    close(fd);
}

TEST(help_and_version) {
    expect_output((struct launch){LIST("--version")}, "min-hp " MINHP_VERSION "\n");
    expect_output((struct launch){LIST("--help")}, "--max-body SIZE");
    expect_output((struct launch){LIST("solve", "-h")}, "--check MOVES");
}

TEST(wrong_usage_gets_one_line_and_status_2) {
    static const char *const cases[][4] = {
        {"give a command"},
        {"`frob`", "frob"},
        {"`--frob`", "serve", "--frob"},
        {"`8080`", "serve", "8080"},
        {"--port needs a value", "serve", "--port"},
        {"--port is `65536`", "serve", "--port=65536"},
        {"--host is `example`", "serve", "--host", "example"},
        {"--threads is `0`", "serve", "--threads=0"},
        {"--kernel is `sse`", "serve", "--kernel=sse"},
        {"--max-body is `1.5M`", "serve", "--max-body=1.5M"},
        {"--max-body is `0`", "serve", "--max-body=0"},
        {"--max-memory is `99999999999G`", "serve", "--max-memory=99999999999G"},
        {"--max-batch is `-1`", "serve", "--max-batch", "-1"},
        {"--idle-timeout is `0`", "serve", "--idle-timeout=0"},
        {"--drain-delay is `nan`", "serve", "--drain-delay=nan"},
        {"--drain-delay is ``", "serve", "--drain-delay="},
        {"final slash", "serve", "--cors-origin=https://game.example/"},
        {"--cors-origin is `a b`", "serve", "--cors-origin=a\nb"},
        {"--log-level is `debug`", "serve", "--log-level=debug"},
        {"`--threads`", "health", "--threads", "2"},
        {"`-p`", "solve", "-p"},
        {"`--pa`", "solve", "--pa"},
        {"`--por=1`", "serve", "--por=1"},
        {"`--`", "serve", "--"},
        {"--walls needs a value", "solve", "--walls", "--strict"},
        {"--at-least is `-1`", "solve", "--at-least=-1"},
        {"--at-most is `5x`", "solve", "--at-most=5x"},
        {"above --at-most", "solve", "--at-least=2", "--at-most=1"},
        {"--max-memory is `0`", "solve", "--max-memory=0"},
        {"`--strict=no`", "solve", "--strict=no"},
        {"`png`", "solve", "--format=png"},
    };
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        expect_complaint((struct launch){LIST(cases[k][1], cases[k][2], cases[k][3])}, 2,
                         cases[k][0]);
    }
    expect_complaint((struct launch){LIST("serve"), LIST("MINHP_MAX_BODY=x")}, 2,
                     "MINHP_MAX_BODY is `x`");
    expect_complaint((struct launch){LIST("serve"), LIST("PORT=x")}, 2, ": PORT is `x`");
}

TEST(a_flag_wins_over_its_variable) {
    struct process server;
    server_start(&server, (struct launch){LIST("--threads", "3"),
                                          LIST("MINHP_THREADS=x", "MINHP_MAX_BODY=1k", "PORT=x",
                                               "MINHP_HOST=::", "MINHP_KERNEL=")});
    EXPECT_HAS(process_errors(&server), "\"threads\":3,");
    struct buffer body = padded_body(1025);
    EXPECT_REPLY(post(&server, "/min-hp", "", buffer_span(&body)), 413, "\"limit\":1024");
    server_stop(&server);
    buffer_free(&body);
}

TEST(health_follows_readiness_and_a_busy_port_is_named) {
    struct process server;
    server_start(&server, (struct launch){LIST("--drain-delay", "999")});
    char variable[32];
    snprintf(variable, sizeof variable, "PORT=%u", server.port);
    const char *port = variable + strlen("PORT=");
    expect_complaint((struct launch){LIST("serve", "--port", port)}, 1, "in use");
    expect_output((struct launch){LIST("health"), LIST(variable, "MINHP_HOST=::")}, "");
    kill(server.pid, SIGTERM);
    WAIT_UNTIL(get(&server, "/readyz").status == 503);
    expect_complaint((struct launch){LIST("health", "--port", port)}, 1, "did not answer 200");
    kill(server.pid, SIGTERM);
    process_wait(&server);
    expect_complaint((struct launch){LIST("health", "--port", port)}, 1, "refused");
}

TEST(solve_prints_what_the_server_would) {
    struct outcome wanted = ask((struct ask){span_of(EXAMPLE), "path&table&check=DDRR"});
    expect_output((struct launch){LIST("solve", "--path", "-", "--table", "--check", "DDRR"),
                                  .input = EXAMPLE},
                  wanted.text);
    outcome_free(&wanted);
    struct process process;
    process_start(&process,
                  (struct launch){LIST("solve", "--format=text"), .input = "Title\n\n-5\n"});
    ck_assert_int_eq(process_wait(&process), 0);
    EXPECT_HAS(process_output(&process), "min_hp: 6");
    EXPECT_HAS(process_errors(&process), "standard input: warning: Line 1, `Title`");
}

TEST(solve_reads_files_and_names_them_in_faults) {
    char folder[] = "/tmp/min-hp-test-XXXXXX";
    ck_assert(mkdtemp(folder) && chdir(folder) == 0);
    struct buffer packed = {0};
    put_gzip(&packed, span_of(EXAMPLE));
    write_file("-level", buffer_span(&packed));
    expect_output((struct launch){LIST("solve", "--", "-level")}, "\"min_hp\":7,");
    write_file("-level", span_of("1,2\n3,4,5\n"));
    expect_complaint((struct launch){LIST("solve", "./-level")}, 1,
                     "./-level: ragged_grid: Row 1 (line 2)");
    expect_complaint((struct launch){LIST("solve", "missing.csv")}, 1, "missing.csv: No such file");
    expect_complaint((struct launch){LIST("solve", ".")}, 1, "Is a directory");
    ck_assert(unlink("-level") == 0 && rmdir(folder) == 0);
    buffer_free(&packed);
}

TEST(a_failed_write_is_a_failure) {
    int full = open("/dev/full", O_WRONLY);
    expect_complaint((struct launch){LIST("solve"), .input = "-5", .output = full}, 1,
                     "cannot write");
    expect_complaint((struct launch){LIST("--help"), .output = full}, 1, "No space");
}

TEST(the_tightest_cgroup_limit_counts) {
    static const char *const files[][2] = {
        {"v1", "4:memory:/a\n3:cpu,cpuacct:/not/mounted\n"},
        {"v2", "0::/a\n"},
        {"free", "0::/\n"},
        {"cpu.max", "max 100000\n"},
        {"a/cpu.max", "250000 100000\n"},
        {"cpu/cpu.cfs_quota_us", "50000\n"},
        {"cpu/cpu.cfs_period_us", "100000\n"},
        {"memory.max", "max\n"},
        {"a/memory.max", "536870912\n"},
        {"memory/memory.limit_in_bytes", "9223372036854771712\n"},
        {"memory/a/memory.limit_in_bytes", "268435456\n"},
        {"memory/memory.stat", "cache 4096\nhierarchical_memory_limit 9223372036854771712\n"},
    };
    char folder[] = "/tmp/min-hp-test-XXXXXX";
    ck_assert(mkdtemp(folder) && chdir(folder) == 0 && !mkdir("a", 0700) && !mkdir("cpu", 0700));
    ck_assert(!mkdir("memory", 0700) && !mkdir("memory/a", 0700));
    for (size_t k = 0; k < COUNT_OF(files); k++) {
        write_file(files[k][0], span_of(files[k][1]));
    }
    ck_assert_uint_eq(cgroup_cpus("v1", "."), 1);
    ck_assert_uint_eq(cgroup_cpus("v2", "."), 3);
    ck_assert_uint_eq(cgroup_cpus("free", "."), SIZE_MAX);
    ck_assert_uint_eq(cgroup_memory("v1", "."), 256 << 20);
    ck_assert_uint_eq(cgroup_memory("v2", "."), 512 << 20);
    ck_assert_uint_eq(cgroup_memory("free", "."), SIZE_MAX);
    ck_assert(unlink("memory/a/memory.limit_in_bytes") == 0);
    ck_assert_uint_eq(cgroup_memory("v1", "."), SIZE_MAX);
    write_file("memory/memory.stat", span_of("cache 4096\nhierarchical_memory_limit 134217728\n"));
    ck_assert_uint_eq(cgroup_memory("v1", "."), 128 << 20);
    for (size_t k = 0; k < COUNT_OF(files); k++) {
        unlink(files[k][0]);
    }
    ck_assert(!rmdir("memory/a") && !rmdir("memory"));
    ck_assert(!rmdir("a") && !rmdir("cpu") && !rmdir(folder));
}

TEST(a_max_body_that_could_never_fit_is_warned_of) {
    struct process server;
    server_start(&server, (struct launch){LIST("--max-memory=64M")});
    server_stop(&server);
    EXPECT_HAS(process_errors(&server), "\"max_memory\":67108864,\"max_body\":67108864,");
    EXPECT_HAS(process_errors(&server), "\"warn\",\"message\":\"a body of max-body could never");
}
