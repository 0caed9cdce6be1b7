/* Every stage of a request has a deadline. The time-outs here are far longer than any test takes,
 * so only rig_skip reaches them. */
#include "support/client.h"
#include "support/grids.h"

#include <sys/socket.h>
#include <unistd.h>

#define TIMEOUT (1000 * SECOND)
#define REQUEST_TIMEOUT "--request-timeout=1000"

/* Skipping the one stays within a time-out, and skipping the other too passes it. */
#define MOST (TIMEOUT / 10 * 8)
#define THE_REST (TIMEOUT - MOST)

/* Sends each one more byte. */
static size_t count_open(const int *clients, size_t count) {
    size_t open = 0;
    for (size_t k = 0; k < count; k++) {
        open += send(clients[k], "1", 1, MSG_NOSIGNAL) == 1;
    }
    return open;
}

SERVER_TEST(an_unfinished_request_gets_408_however_it_trickles) {
    static const char *const starts[] = {
        "POST /min-hp HTTP/1.1\r\nX-Slow: ",
        "POST /min-hp HTTP/1.1\r\nHost: test\r\nContent-Length: 999999\r\n\r\n",
        "POST /min-hp HTTP/1.1\r\nHost: test\r\nTransfer-Encoding: chunked\r\n\r\nFFFFF\r\n",
        "POST /x HTTP/1.1\r\nHost: test\r\nContent-Length: 999999\r\n\r\n",
    };
    struct process server;
    server_start(&server, (struct launch){LIST(REQUEST_TIMEOUT), .rigged = true});
    int clients[COUNT_OF(starts)];
    for (size_t k = 0; k < COUNT_OF(starts); k++) {
        clients[k] = connect_to(&server);
        send_text(clients[k], starts[k]);
    }
    await_metric(&server, "requests_in_flight", COUNT_OF(starts) + 1);
    for (int step = 0; step < 4; step++) {
        rig_skip(&server, MOST / 4);
        ck_assert_uint_eq(count_open(clients, COUNT_OF(starts)), COUNT_OF(starts));
    }
    ck_assert_int_eq(metric(&server, "requests_timed_out_total"), 0);
    rig_skip(&server, THE_REST);
    for (size_t k = 0; k < COUNT_OF(starts); k++) {
        struct reply reply = read_reply(clients[k]);
        EXPECT_REPLY(reply, 408, "request-timeout, which is 1000 s");
        EXPECT_HAS(reply.body, "\"code\":\"timed_out\"");
        EXPECT_HAS(reply.body, strstr(starts[k], "/x") ? "nothing at `/x`" : "Send it faster");
        EXPECT_HAS(reply.head, "Connection: close");
        expect_closed(clients[k]);
    }
    ck_assert_int_eq(metric(&server, "requests_timed_out_total"), COUNT_OF(starts));
    server_stop(&server);
    EXPECT_HAS(process_errors(&server),
               "\"route\":\"/min-hp\",\"status\":408,\"code\":\"timed_out\"");
}

SERVER_TEST(a_response_that_is_never_read_is_given_up) {
    struct process server;
    server_start(&server, (struct launch){LIST(REQUEST_TIMEOUT), .rigged = true});
    int fd = start_long_response(&server, 20000);
    rig_skip(&server, MOST);
    ck_assert_int_eq(metric(&server, "requests_timed_out_total"), 0);
    rig_skip(&server, THE_REST);
    WAIT_UNTIL(process_logged(&server, "\"status\":200,\"code\":\"timed_out\""));
    ck_assert_int_eq(read_reply(fd).status, 0);
    ck_assert_int_eq(metric(&server, "requests_timed_out_total"), 1);
    await_metric(&server, "memory_used_bytes", 0);
    server_stop(&server);
}

/* The first job holds the memory, and together they hold the job threads. */
static void hold_everything(const struct process *server, int running[SEVERAL_THREADS]) {
    running[0] = start_padded(server, "/min-hp?ignore=hold", AS_PLAIN, 3 * MIB);
    rig_await_held(server);
    for (size_t k = 1; k < server_threads; k++) {
        running[k] = hold_a_solver(server);
    }
}

static void release_everything(const struct process *server, const int running[SEVERAL_THREADS]) {
    for (size_t k = 0; k < server_threads; k++) {
        rig_release(server);
    }
    for (size_t k = 0; k < server_threads; k++) {
        expect_padded_answer(running[k]);
    }
}

static long count_waiting(const struct process *server) {
    return metric(server, "requests_waiting") + metric(server, "queue_depth");
}

SERVER_TEST(every_wait_ends_at_request_timeout_but_a_running_job_finishes) {
    struct process server;
    server_start(&server, (struct launch){LIST(SMALL_MEMORY, REQUEST_TIMEOUT), .rigged = true});
    int running[SEVERAL_THREADS] = {0};
    hold_everything(&server, running);
    int waiting[ENCODINGS];
    for (enum encoding encoding = 0; encoding < ENCODINGS; encoding++) {
        waiting[encoding] = start_padded(&server, "/min-hp", encoding, COSTLY_SIZE);
    }
    WAIT_UNTIL(count_waiting(&server) == ENCODINGS);
    rig_skip(&server, MOST);
    ck_assert_int_eq(count_waiting(&server), ENCODINGS);
    rig_skip(&server, THE_REST);
    for (size_t k = 0; k < COUNT_OF(waiting); k++) {
        expect_refusal(&server, waiting[k], "waited_too_long");
    }
    ck_assert_int_eq(metric(&server, "requests_shed_total"), COUNT_OF(waiting));
    release_everything(&server, running);
    server_stop(&server);
}

SERVER_TEST(a_wait_does_not_use_up_the_time_to_upload) {
    struct process server;
    server_start(&server, (struct launch){LIST(SMALL_MEMORY, REQUEST_TIMEOUT), .rigged = true});
    int running[SEVERAL_THREADS] = {0};
    hold_everything(&server, running);
    int unfinished = start_part(&server, "/min-hp", COSTLY_SIZE, FIRST_PART);
    await_metric(&server, "requests_waiting", 1);
    rig_skip(&server, MOST);
    release_everything(&server, running);
    await_metric(&server, "memory_used_bytes", (long)buffer_capacity_for(FIRST_PART));
    rig_skip(&server, MOST);
    ck_assert(!has_input(unfinished));
    rig_skip(&server, THE_REST);
    expect_reply(unfinished, 408, "timed_out");
    close(unfinished);
    server_stop(&server);
}

SERVER_TEST(a_lingering_close_takes_input_until_request_timeout) {
    struct process server;
    server_start(&server, (struct launch){LIST(REQUEST_TIMEOUT), .rigged = true});
    int fd = connect_to(&server);
    send_head(fd, "/x", "Expect: 100-continue\r\n", 999999);
    expect_reply(fd, 404, "Connection: close");
    WAIT_UNTIL(has_input(fd)); /* the end of the server's output */
    rig_skip(&server, MOST);
    send_blanks(fd, 8 * MIB); /* more than the sockets hold */
    rig_skip(&server, TIMEOUT);
    WAIT_UNTIL(count_open(&fd, 1) == 0);
    await_metric(&server, "connections", 1);
    server_stop(&server);
}

SERVER_TEST(idle_timeout_lasts_until_a_request_line_is_complete) {
    struct process server;
    server_start(&server, (struct launch){LIST("--idle-timeout=1000", "--request-timeout=9999"),
                                          .rigged = true});
    int begun = connect_to(&server);
    send_head(begun, "/min-hp", "", 2);
    int silent = connect_to(&server);
    int partial = connect_to(&server);
    await_metric(&server, "requests_in_flight", 2);
    rig_skip(&server, MOST);
    send_text(partial, "POST /min-hp HT");
    ck_assert(!has_input(silent) && !has_input(partial));
    rig_skip(&server, THE_REST);
    expect_closed(silent);
    expect_closed(partial);
    send_text(begun, "-5");
    expect_reply(begun, 200, "\"min_hp\":6,");
    rig_skip(&server, TIMEOUT);
    expect_closed(begun);
    server_stop(&server);
}

SERVER_TEST(a_request_that_overflows_the_library_still_ends) {
    struct process server;
    server_start(&server, (struct launch){LIST("--request-timeout=999", "--drain-timeout=999")});
    struct buffer request = {0};
    buffer_put(&request, "GET /healthz?");
    put_repeated(&request, "a&", 2000);
    buffer_put(&request, " HTTP/1.1\r\nHost: test\r\n\r\n");
    int fd = connect_to(&server);
    send_bytes(fd, buffer_span(&request));
    ck_assert_int_ne(read_reply(fd).status, 200);
    close(fd);
    await_metric(&server, "requests_in_flight", 1);
    server_stop(&server);
    buffer_free(&request);
}

SERVER_TEST(an_endless_chunk_line_causes_no_busy_loop) {
    struct process server;
    server_start(&server, (struct launch){LIST("--request-timeout=999", "--drain-timeout=0.01")});
    struct buffer request = {0};
    buffer_put(&request,
               "POST /min-hp HTTP/1.1\r\nHost: test\r\nTransfer-Encoding: chunked\r\n\r\n5;");
    put_repeated(&request, "a", 40000);
    int fd = connect_to(&server);
    send_bytes(fd, buffer_span(&request));
    /* Newer versions of libmicrohttpd refuse it. */
    long sleeps = process_sleeps(&server, "worker");
    WAIT_UNTIL(has_input(fd) || process_sleeps(&server, "worker") >= sleeps + 20);
    expect_example_solved(&server);
    reset_connection(fd);
    server_stop(&server);
    buffer_free(&request);
}

SERVER_TEST(a_reply_written_by_hand_has_a_date_and_no_body_for_head) {
    struct process server;
    server_start(&server, (struct launch){LIST(REQUEST_TIMEOUT), .rigged = true});
    int fd = connect_to(&server);
    send_text(fd, "HEAD /healthz HTTP/1.1\r\nHost: test\r\nContent-Length: 9\r\n\r\n");
    await_metric(&server, "requests_in_flight", 2);
    rig_skip(&server, TIMEOUT);
    EXPECT_REPLY(read_head(fd), 408, "\r\nDate: ");
    expect_closed(fd);
    server_stop(&server);
}
