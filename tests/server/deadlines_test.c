#include "support/client.h"
#include "support/grids.h"

#include <stdio.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

TEST(a_trickling_request_is_cut_off) {
    static const char *const starts[] = {
        "POST /min-hp HTTP/1.1\r\nX-Slow: ",
        "POST /min-hp HTTP/1.1\r\nHost: test\r\nContent-Length: 999999\r\n\r\n",
        "POST /x HTTP/1.1\r\nHost: test\r\nExpect: 100-continue\r\nContent-Length: 999999\r\n\r\n",
    };
    struct process server;
    server_start(&server, (struct launch){LIST("--request-timeout", "0.3")});
    for (size_t k = 0; k < COUNT_OF(starts); k++) {
        nanoseconds began = clock_now();
        int fd = connect_to(&server);
        send_text(fd, starts[k]);
        WAIT_UNTIL(send(fd, "1", 1, MSG_NOSIGNAL) < 0);
        ck_assert_int_ge(clock_now() - began, 300 * MILLISECOND);
        close(fd);
    }
    server_stop(&server);
    EXPECT_HAS(process_errors(&server),
               "\"route\":\"/min-hp\",\"status\":0,\"code\":\"timed_out\"");
}

TEST(a_response_that_is_never_read_is_given_up) {
    struct process server;
    server_start(&server, (struct launch){LIST("--request-timeout", "1")});
    struct buffer row = {0};
    put_repeated(&row, "9,", 50000); /* an answer that the socket's buffer could swallow */
    int fd = connect_to(&server);
    setsockopt(fd, SOL_SOCKET, SO_RCVBUF, &(int){4096}, sizeof(int));
    send_post(fd, "/min-hp?path", "", buffer_span(&row));
    WAIT_UNTIL(strstr(process_errors(&server), "\"status\":200,\"code\":\"timed_out\""));
    ck_assert_int_eq(metric(&server, "requests_timed_out_total"), 1);
    ck_assert_int_eq(metric(&server, "memory_used_bytes"), 0);
    server_stop(&server);
    buffer_free(&row);
}

TEST(idle_timeout_lasts_until_a_request_line_is_complete) {
    struct process server;
    server_start(&server, (struct launch){LIST("--idle-timeout", "0.5")});
    int begun = connect_to(&server);
    send_head(begun, "/min-hp", "", 2);
    int silent = connect_to(&server);
    int partial = connect_to(&server);
    send_text(partial, "POST /min-hp HT");
    expect_closed(silent);
    expect_closed(partial);
    send_text(begun, "-5");
    expect_reply(begun, 200, "\"min_hp\":6,");
    expect_closed(begun);
    server_stop(&server);
}

static void expect_solved_on(int fd) {
    send_post(fd, "/min-hp", "", span_of("-5"));
    expect_reply(fd, 200, "\"min_hp\":6,");
}

TEST(connections_past_the_limit_wait_their_turn) {
    struct process server;
    server_start(&server, (struct launch){LIST("--max-connections", "2")});
    int first = connect_to(&server);
    int second = connect_to(&server);
    int third = connect_to(&server);
    send_post(third, "/min-hp", "", span_of("-7"));
    expect_solved_on(first);
    expect_solved_on(second);
    ck_assert(!has_input(third));
    close(first);
    expect_reply(third, 200, "\"min_hp\":8,");
    server_stop(&server);
}

TEST(the_limit_is_lowered_to_the_open_files) {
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
    EXPECT_HAS(process_errors(&server), "\"max_connections\":24}");
}

TEST(running_out_of_descriptors_pauses_accepting) {
    struct process server;
    server_start(&server, (struct launch){0});
    struct rlimit files;
    ck_assert_int_eq(prlimit(server.pid, RLIMIT_NOFILE, NULL, &files), 0);
    ck_assert_int_eq(prlimit(server.pid, RLIMIT_NOFILE, &(struct rlimit){6, files.rlim_max}, NULL),
                     0);
    int fd = connect_to(&server);
    WAIT_UNTIL(strstr(process_errors(&server), "out of descriptors"));
    /* A busy loop would never give up the processor of its own accord. */
    long sleeps = process_status(&server, "\nvoluntary_ctxt_switches");
    WAIT_UNTIL(process_status(&server, "\nvoluntary_ctxt_switches") >= sleeps + 3);
    ck_assert_int_eq(prlimit(server.pid, RLIMIT_NOFILE, &files, NULL), 0);
    expect_solved_on(fd);
    server_stop(&server);
}

TEST(a_request_that_overflows_the_library_still_ends) {
    struct process server;
    server_start(&server, (struct launch){LIST("--drain-timeout", "999")});
    struct buffer request = {0};
    buffer_put(&request, "GET /healthz?");
    put_repeated(&request, "a&", 2000);
    buffer_put(&request, " HTTP/1.1\r\nHost: test\r\n\r\n");
    int fd = connect_to(&server);
    send_bytes(fd, buffer_span(&request));
    ck_assert_int_ne(read_reply(fd).status, 200);
    close(fd);
    WAIT_UNTIL(metric(&server, "requests_in_flight") == 1);
    server_stop(&server);
    buffer_free(&request);
}

TEST(an_endless_chunk_line_causes_no_busy_loop) {
    struct process server;
    server_start(&server, (struct launch){LIST("--request-timeout=999", "--drain-timeout=0.1")});
    struct buffer request = {0};
    buffer_put(&request,
               "POST /min-hp HTTP/1.1\r\nHost: test\r\nTransfer-Encoding: chunked\r\n\r\n5;");
    put_repeated(&request, "a", 40000);
    int fd = connect_to(&server);
    send_bytes(fd, buffer_span(&request));
    /* Newer versions of libmicrohttpd refuse it. */
    long sleeps = process_status(&server, "\nvoluntary_ctxt_switches");
    WAIT_UNTIL(has_input(fd) ||
               process_status(&server, "\nvoluntary_ctxt_switches") >= sleeps + 50);
    expect_example_solved(&server);
    server_stop(&server);
    buffer_free(&request);
}
