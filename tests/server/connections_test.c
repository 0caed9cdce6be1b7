/* The limit on connections, and who makes way at it. */
#include "support/client.h"

#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#define HEALTH "GET /healthz HTTP/1.1\r\nHost: test\r\n\r\n"

static void expect_solved_on(int fd) {
    send_post(fd, "/min-hp", "", span_of("-5"));
    expect_reply(fd, 200, "\"min_hp\":6,");
}

static bool is_told_to_close(int fd) {
    send_text(fd, HEALTH);
    struct reply reply = read_reply(fd);
    EXPECT_REPLY(reply, 200, "ok");
    return strstr(reply.head, "Connection: close") != NULL;
}

SERVER_TEST(the_limit_is_exact_and_answers_close_while_newcomers_wait) {
    enum { LIMIT = 5 };
    struct process server;
    server_start(&server, (struct launch){LIST("--max-connections=5"), .rigged = true});
    int clients[LIMIT + 2];
    for (size_t k = 0; k < LIMIT; k++) {
        clients[k] = connect_to(&server);
    }
    ck_assert(!is_told_to_close(clients[LIMIT - 1]));
    for (size_t k = LIMIT; k < COUNT_OF(clients); k++) {
        clients[k] = connect_to(&server);
        send_text(clients[k], HEALTH);
    }
    WAIT_UNTIL(is_told_to_close(clients[LIMIT - 1]));
    ck_assert_int_eq(metric_on(clients[0], "connections"), LIMIT);
    ck_assert(!has_input(clients[LIMIT]));
    expect_closed(clients[0]);
    expect_reply(clients[LIMIT], 200, "ok");
    ck_assert_int_eq(metric_on(clients[1], "connections"), LIMIT);
    ck_assert(!has_input(clients[LIMIT + 1]));
    close(clients[1]);
    expect_reply(clients[LIMIT + 1], 200, "ok");
    for (size_t k = 2; k < COUNT_OF(clients); k++) {
        close(clients[k]);
    }
    server_stop(&server);
}

SLOW_SERVER_TEST(an_idle_connection_makes_way_but_not_one_with_a_request_begun) {
    struct process server;
    struct process admin = server_start_with_admin(
        &server, (struct launch){LIST("--max-connections=4", "--idle-timeout=999")});
    /* The others are older than the idle one, so they would be the first to go. */
    int unused = connect_to(&server);
    int uploading = connect_to(&server);
    expect_solved_on(uploading);
    send_head(uploading, "/min-hp", "", 2);
    int in_first_line = connect_to(&server);
    expect_solved_on(in_first_line);
    /* Linux's clock is coarse, and must see this come later than the answer. */
    nanoseconds answered = clock_now();
    WAIT_UNTIL(clock_now() - answered > 100 * MILLISECOND);
    send_text(in_first_line, "GET /healthz?");
    nanoseconds began = clock_now();
    int idle = connect_to(&server);
    expect_solved_on(idle);

    int newcomer = connect_to(&server);
    send_text(newcomer, HEALTH);
    WAIT_UNTIL(send(in_first_line, "a", 1, MSG_NOSIGNAL) < 0 || has_input(newcomer));
    expect_reply(newcomer, 200, "ok");
    ck_assert_int_ge(clock_now() - began, SECOND);
    expect_closed(idle);
    send_text(in_first_line, " HTTP/1.1\r\nHost: test\r\n\r\n");
    expect_reply(in_first_line, 200, "ok");
    send_text(uploading, "-5");
    expect_reply(uploading, 200, PADDED_ANSWER);
    expect_solved_on(unused);
    /* The server may still have counted as crowded, and then those answers closed their
     * connections. */
    ck_assert_int_eq(metric(&admin, "connections_evicted_total"), 1);
    close(unused);
    close(uploading);
    close(in_first_line);
    close(newcomer);
    server_stop(&server);
}

SERVER_TEST_EACH(a_response_closes_a_connection_only_once_that_is_past_its_age, 2) {
    struct process server;
    server_start(&server, (struct launch){
                              LIST("--idle-timeout=9999", _i ? "--max-connection-age=1000" : NULL),
                              .rigged = true});
    int fd = connect_to(&server);
    ck_assert(!is_told_to_close(fd));
    rig_skip(&server, 800 * SECOND);
    ck_assert(!is_told_to_close(fd));
    rig_skip(&server, 200 * SECOND);
    ck_assert(is_told_to_close(fd) == _i);
    close(fd);
    server_stop(&server);
}

SERVER_TEST(the_limit_is_lowered_to_the_open_files) {
    struct process server;
    server_start(&server, (struct launch){.open_files = 40});
    int clients[60];
    for (size_t k = 0; k < COUNT_OF(clients); k++) {
        clients[k] = connect_to(&server);
    }
    for (size_t k = 0; k < COUNT_OF(clients); k++) {
        expect_solved_on(clients[k]);
        close(clients[k]);
    }
    server_stop(&server);
    EXPECT_HAS(process_errors(&server),
               server_threads == 1 ? "\"max_connections\":23}" : "\"max_connections\":13}");
}

SERVER_TEST(running_out_of_descriptors_pauses_accepting) {
    struct process server;
    server_start(&server, (struct launch){0});
    struct rlimit files;
    ck_assert_int_eq(prlimit(server.pid, RLIMIT_NOFILE, NULL, &files), 0);
    ck_assert_int_eq(prlimit(server.pid, RLIMIT_NOFILE, &(struct rlimit){6, files.rlim_max}, NULL),
                     0);
    int fd = connect_to(&server);
    WAIT_UNTIL(strstr(process_errors(&server), "out of descriptors"));
    long sleeps = process_sleeps(&server, "min-hp");
    WAIT_UNTIL(process_sleeps(&server, "min-hp") >= sleeps + 3);
    ck_assert_int_eq(prlimit(server.pid, RLIMIT_NOFILE, &files, NULL), 0);
    expect_solved_on(fd);
    server_stop(&server);
}

TEST(utf16_is_read_while_there_are_no_descriptors) {
    struct process server;
    server_start(&server, (struct launch){0});
    int fd = connect_to(&server);
    expect_solved_on(fd);
    struct rlimit files;
    ck_assert_int_eq(prlimit(server.pid, RLIMIT_NOFILE, NULL, &files), 0);
    ck_assert_int_eq(prlimit(server.pid, RLIMIT_NOFILE, &(struct rlimit){6, files.rlim_max}, NULL),
                     0);
    send_post(fd, "/min-hp", "", (struct span)BYTES("\xFE\xFF\0-\0\x35"));
    expect_reply(fd, 200, "\"min_hp\":6,");
    ck_assert_int_eq(prlimit(server.pid, RLIMIT_NOFILE, &files, NULL), 0);
    close(fd);
    server_stop(&server);
}
