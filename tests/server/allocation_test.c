/* The server must carry on whichever of its allocations fails. */
#include "support/client.h"
#include "support/grids.h"
#include "support/rig.h"

#include <stdio.h>
#include <unistd.h>

static void expect_or_overloaded(struct reply reply, int status, const char *part) {
    if (reply.status == 503) {
        EXPECT_HAS(reply.head, "Retry-After");
    }
    EXPECT_REPLY(reply, reply.status == 503 ? 503 : status,
                 reply.status == 503 ? "overloaded" : part);
}

static void send_one_of_each(const struct process *server) {
    struct buffer large = padded_body(300 * KIB);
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

SLOW_SERVER_TEST(every_allocation_of_the_server_may_fail) {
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
