/* More arrives than fits in memory, and waits its turn. */
#include "support/client.h"
#include "support/grids.h"

#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

static void expect_solved_and_close(int fd) {
    expect_reply(fd, 200, PADDED_ANSWER);
    close(fd);
}

SERVER_TEST(what_could_never_fit_gets_413_however_it_arrives) {
    const char *limit = "\"limit\":4194304,\"limit_name\":\"max-memory\"";
    struct process server;
    server_start(&server, (struct launch){LIST("--max-memory", "4M")});
    struct buffer body = padded_body(4 * MIB);
    EXPECT_REPLY(post(&server, "/min-hp", "", buffer_span(&body)), 413, limit);
    int fd = connect_to(&server);
    send_text(fd,
              "POST /min-hp HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n400000\r\n");
    send_bytes(fd, buffer_span(&body));
    send_text(fd, "\r\n0\r\n\r\n");
    expect_reply(fd, 413, limit);
    send_encoded(fd, "/min-hp", AS_GZIP, buffer_span(&body));
    expect_reply(fd, 413, limit);
    close(fd);
    body.size = 0;
    put_repeated(&body, "0,", 900000);
    EXPECT_REPLY(post(&server, "/min-hp", "", buffer_span(&body)), 413, limit);
    server_stop(&server);
    buffer_free(&body);
}

SERVER_TEST(turns_come_in_order_of_arrival_whatever_the_encoding) {
    struct process server;
    server_start(&server, (struct launch){LIST(SMALL_MEMORY), .rigged = true});
    int line[1 + 2 * ENCODINGS] = {hold_the_memory(&server)};
    for (size_t k = 1; k < COUNT_OF(line); k++) {
        line[k] =
            start_padded(&server, "/min-hp?hold", (enum encoding)(k % ENCODINGS), COSTLY_SIZE);
        await_metric(&server, "requests_waiting", (long)k);
    }
    expect_example_solved(&server);
    /* No two fit together, so any other that had the turn would take the release. */
    for (size_t k = 0; k < COUNT_OF(line); k++) {
        if (k > 0) {
            rig_await_held(&server);
        }
        rig_release(&server);
        expect_solved_and_close(line[k]);
    }
    server_stop(&server);
}

SERVER_TEST(at_most_half_of_max_connections_wait) {
    struct process server;
    server_start(&server,
                 (struct launch){LIST(SMALL_MEMORY, "--max-connections=8"), .rigged = true});
    int line[1 + 4] = {hold_the_memory(&server)};
    for (size_t k = 1; k < COUNT_OF(line); k++) {
        line[k] = start_padded(&server, "/min-hp", AS_PLAIN, COSTLY_SIZE);
        await_metric(&server, "requests_waiting", (long)k);
    }
    for (enum encoding encoding = 0; encoding < ENCODINGS; encoding++) {
        int fd = start_padded(&server, "/min-hp", encoding, COSTLY_SIZE);
        expect_reply(fd, 503, "Too many requests are waiting");
        close(fd);
    }
    int asking = connect_to(&server);
    send_head(asking, "/min-hp", "Expect: 100-continue\r\n", COSTLY_SIZE);
    expect_reply(asking, 503, "Too many requests are waiting");
    expect_closed(asking);
    expect_example_solved(&server);
    rig_release(&server);
    for (size_t k = 0; k < COUNT_OF(line); k++) {
        expect_solved_and_close(line[k]);
    }
    server_stop(&server);
}

/* A chunked upload holds a quarter of a mebibyte by the time that it has to wait. */
SERVER_TEST(the_youngest_waiters_go_if_they_hold_what_the_oldest_needs) {
    size_t size = 3 * MIB + MIB / 4;
    struct process server;
    server_start(&server, (struct launch){LIST(SMALL_MEMORY), .rigged = true});
    int held = hold_the_memory(&server);
    int oldest = start_part(&server, size, FIRST_PART);
    await_metric(&server, "requests_waiting", 1);
    int chunked[3];
    for (size_t k = 0; k < COUNT_OF(chunked); k++) {
        chunked[k] = start_padded(&server, "/min-hp", AS_CHUNKED, COSTLY_SIZE);
        await_metric(&server, "requests_waiting", (long)k + 2);
    }
    rig_release(&server);
    expect_solved_and_close(held);
    for (size_t k = 1; k < COUNT_OF(chunked); k++) {
        expect_reply(chunked[k], 503, "no memory for this request");
        expect_closed(chunked[k]);
    }
    send_rest(oldest, size - FIRST_PART);
    expect_solved_and_close(oldest);
    expect_solved_and_close(chunked[0]);
    server_stop(&server);
}

struct member {
    pthread_t thread;
    const struct process *server;
    enum encoding encoding;
    struct span body;
    const char *answer;
};

static void *post_often(void *argument) {
    const struct member *member = argument;
    int fd = connect_to(member->server);
    for (int k = 0; k < 3; k++) {
        send_encoded(fd, "/min-hp", member->encoding, member->body);
        expect_reply(fd, 200, member->answer);
    }
    close(fd);
    return NULL;
}

SERVER_TEST(a_whole_crowd_is_answered_and_the_memory_goes_back) {
    minhp_grid grid = grid_deadly(400, 400, 1);
    struct buffer body = {0};
    put_grid_json(&body, &grid, ",");
    char answer[64];
    snprintf(answer, sizeof answer, "\"min_hp\":%d,", (int)plain_min_hp(&grid));
    struct process server;
    server_start(&server, (struct launch){LIST("--max-memory=8M")});
    struct member crowd[24];
    for (size_t k = 0; k < COUNT_OF(crowd); k++) {
        crowd[k] = (struct member){.server = &server,
                                   .encoding = (enum encoding)(k % ENCODINGS),
                                   .body = buffer_span(&body),
                                   .answer = answer};
        ck_assert_int_eq(pthread_create(&crowd[k].thread, NULL, post_often, &crowd[k]), 0);
    }
    for (size_t k = 0; k < COUNT_OF(crowd); k++) {
        expect_example_solved(&server);
        pthread_join(crowd[k].thread, NULL);
    }
    await_metric(&server, "memory_used_bytes", 0);
    ck_assert_int_eq(metric(&server, "requests_waiting"), 0);
    server_stop(&server);
    buffer_free(&body);
    grid_free(&grid);
}
