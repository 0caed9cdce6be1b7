#include "support/client.h"
#include "support/grids.h"
#include "support/rig.h"

#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

static int send_large(const struct process *server, const char *target) {
    struct buffer body = padded_body(LARGE_BODY);
    int fd = connect_to(server);
    send_post(fd, target, "", buffer_span(&body));
    buffer_free(&body);
    return fd;
}

static int hold_a_worker(const struct process *server) {
    int fd = send_large(server, "/min-hp?hold");
    rig_await_held(server);
    return fd;
}

static int queue_one(const struct process *server, long depth) {
    int fd = send_large(server, "/min-hp");
    WAIT_UNTIL(metric(server, "queue_depth") == depth);
    return fd;
}

TEST(a_small_request_is_answered_while_every_large_worker_is_busy) {
    struct process server;
    server_start(&server, (struct launch){LIST("--threads", "2"), .rigged = true});
    int large[3];
    large[0] = hold_a_worker(&server);
    large[1] = hold_a_worker(&server);
    large[2] = queue_one(&server, 1);
    expect_example_solved(&server);
    rig_release(&server);
    rig_release(&server);
    for (size_t k = 0; k < COUNT_OF(large); k++) {
        expect_reply(large[k], 200, PADDED_ANSWER);
    }
    server_stop(&server);
}

TEST(queued_work_is_dropped_on_a_reset_but_not_on_a_half_close) {
    struct process server;
    server_start(&server, (struct launch){LIST("--threads", "1"), .rigged = true});
    int held = hold_a_worker(&server);
    int patient = queue_one(&server, 1);
    shutdown(patient, SHUT_WR);
    reset_connection(queue_one(&server, 2));
    WAIT_UNTIL(metric(&server, "queue_depth") == 1);
    rig_release(&server);
    expect_reply(held, 200, PADDED_ANSWER);
    expect_reply(patient, 200, PADDED_ANSWER);
    ck_assert_int_eq(metric(&server, "cells_solved_total"), 2);
    server_stop(&server);
}

TEST_EACH(a_tiny_request_may_outlast_its_pause, 2) {
    struct process server;
    server_start(&server, (struct launch){.rigged = true});
    /* libmicrohttpd tends its oldest connection before reading from it, which would hide a fault.
     */
    int other = connect_to(&server);
    int fd = connect_to(&server);
    send_post(fd, "/min-hp?hold", "", span_of("[[-5]]"));
    rig_await_held(&server);
    EXPECT_REPLY(get(&server, "/healthz"), 200, "ok");
    if (_i) {
        reset_connection(fd);
        rig_release(&server);
    } else {
        shutdown(fd, SHUT_WR);
        rig_release(&server);
        expect_reply(fd, 200, PADDED_ANSWER);
    }
    close(other);
    server_stop(&server);
}

TEST(no_work_waits_past_request_timeout_but_running_work_finishes) {
    struct process server;
    server_start(&server,
                 (struct launch){LIST("--threads=1", "--request-timeout=1"), .rigged = true});
    int held = hold_a_worker(&server);
    struct reply late = read_reply(send_large(&server, "/min-hp"));
    EXPECT_REPLY(late, 503, "overloaded");
    EXPECT_HAS(late.head, "Retry-After: 1\r\n");
    ck_assert_int_eq(metric(&server, "requests_shed_total"), 1);
    rig_release(&server);
    expect_reply(held, 200, PADDED_ANSWER);
    server_stop(&server);
}

TEST(no_large_task_starts_while_others_run_short_of_memory) {
    struct process server;
    server_start(&server, (struct launch){LIST("--threads=2", "--max-memory=4M"), .rigged = true});
    int held = hold_a_worker(&server);
    /* It would fit alone, but not beside the body that is held. */
    struct buffer body = padded_body((size_t)3300 * 1024);
    struct buffer packed = {0};
    put_gzip(&packed, buffer_span(&body));
    EXPECT_REPLY(post(&server, "/min-hp", "Content-Encoding: gzip\r\n", buffer_span(&packed)), 503,
                 "overloaded");
    int waiting = queue_one(&server, 1);
    expect_example_solved(&server);
    ck_assert(!has_input(waiting));
    rig_release(&server);
    expect_reply(held, 200, PADDED_ANSWER);
    expect_reply(waiting, 200, PADDED_ANSWER);
    EXPECT_REPLY(post(&server, "/min-hp", "Content-Encoding: gzip\r\n", buffer_span(&packed)), 200,
                 PADDED_ANSWER);
    server_stop(&server);
    buffer_free(&body);
    buffer_free(&packed);
}

static void vanish(int fd, bool reset) {
    if (reset) {
        reset_connection(fd);
    } else {
        close(fd);
    }
}

TEST_EACH(clients_may_vanish_at_any_stage, 2) {
    static const char *const starts[] = {
        "",
        "POST /min",
        "POST /min-hp HTTP/1.1\r\nHost: te",
        "POST /min-hp HTTP/1.1\r\nHost: test\r\nContent-Length: 9\r\n\r\n[[1",
        "POST /min-hp HTTP/1.1\r\nHost: test\r\nTransfer-Encoding: chunked\r\n\r\n5\r\n[[1",
        "POST /min-hp HTTP/1.1\r\nHost: test\r\nExpect: 100-continue\r\nContent-Length: 9\r\n\r\n",
        "POST /x HTTP/1.1\r\nHost: test\r\nExpect: 100-continue\r\nContent-Length: 9\r\n\r\n",
        "POST /min-hp HTTP/1.1\r\nHost: test\r\nContent-Length: 5\r\n\r\n[[1]]",
        "GET /metrics HTTP/1.1\r\nHost: test\r\n\r\n",
    };
    struct process server;
    /* No deadline may do the cleaning up. */
    server_start(&server,
                 (struct launch){LIST("--threads=1", "--request-timeout=999"), .rigged = true});
    for (size_t k = 0; k < 10 * COUNT_OF(starts); k++) {
        int fd = connect_to(&server);
        send_text(fd, starts[k % COUNT_OF(starts)]);
        if (k < COUNT_OF(starts)) {
            expect_example_solved(&server);
        }
        vanish(fd, _i);
    }
    int solving = hold_a_worker(&server);
    vanish(queue_one(&server, 1), _i);
    vanish(solving, _i);
    rig_release(&server);

    struct buffer row = {0};
    put_repeated(&row, "0,", 500000);
    int reading = connect_to(&server);
    send_post(reading, "/min-hp?path", "", buffer_span(&row));
    EXPECT_REPLY(read_head(reading), 200, "json");
    vanish(reading, _i);
    buffer_free(&row);

    WAIT_UNTIL(metric(&server, "connections") == 1);
    ck_assert_int_eq(metric(&server, "requests_in_flight"), 1);
    ck_assert_int_eq(metric(&server, "memory_used_bytes"), 0);
    server_stop(&server);
}

static void expect_or_overloaded(struct reply reply, int status, const char *part) {
    if (reply.status == 503) {
        EXPECT_HAS(reply.head, "Retry-After");
    }
    EXPECT_REPLY(reply, reply.status == 503 ? 503 : status,
                 reply.status == 503 ? "overloaded" : part);
}

static void send_one_of_each(const struct process *server) {
    struct buffer large = padded_body(LARGE_BODY);
    struct buffer packed = {0};
    put_gzip(&packed, span_of("-5\n"));
    expect_or_overloaded(post(server, "/min-hp?path", "", buffer_span(&large)), 200, PADDED_ANSWER);
    expect_or_overloaded(
        post(server, "/min-hp", "Content-Encoding: gzip\r\n", buffer_span(&packed)), 200,
        PADDED_ANSWER);
    expect_or_overloaded(post(server, "/min-hp/batch", "", span_of("[[[-5]]]")), 200,
                         PADDED_ANSWER);
    expect_or_overloaded(post(server, "/min-hp", "", span_of("[")), 400, "cut off");
    expect_or_overloaded(get(server, "/missing"), 404, "lists all routes.\"}\n");
    expect_or_overloaded(get(server, "/metrics"), 200, "seconds_count{route=\"/min-hp/batch\"}");
    buffer_free(&large);
    buffer_free(&packed);
}

TEST(every_allocation_of_the_server_may_fail) {
    size_t nth = 0;
    for (bool reached = true; reached;) {
        char variable[64];
        snprintf(variable, sizeof variable, RIG_FAILING_ALLOCATION "=%zu", ++nth);
        struct process server;
        if (server_try(&server, (struct launch){.variables = LIST(variable), .rigged = true})) {
            send_one_of_each(&server);
            server_stop(&server);
        } else {
            ck_assert_int_eq(process_wait(&server), 1);
            ck_assert_str_eq(process_errors(&server),
                             "min-hp: cannot start: out of memory, threads or descriptors.\n");
        }
        char byte = 0;
        reached = read(server.rig, &byte, 1) == 1 && byte == RIG_FAILED;
        close(server.rig);
    }
    ck_assert_uint_gt(nth, 40);
}
