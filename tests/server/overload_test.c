/* More arrives than fits in memory, and waits its turn. */
#include "server/net/listener.h"
#include "server/net/sockets.h"
#include "support/client.h"
#include "support/grids.h"

#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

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
    buffer_put(&body, "\n");
    EXPECT_REPLY(post(&server, "/min-hp", "", buffer_span(&body)), 413, limit);
    server_stop(&server);
    buffer_free(&body);
}

SERVER_TEST(an_upload_that_fits_beside_unfinished_ones_does_not_wait) {
    struct process server;
    server_start(&server, (struct launch){LIST(SMALL_MEMORY), .rigged = true});
    int steady[2];
    for (size_t k = 0; k < COUNT_OF(steady); k++) {
        steady[k] = start_part(&server, STEADY, MIB, 3 * MIB / 4);
        await_metric(&server, "memory_used_bytes", (long)((k + 1) * 3 * MIB / 4));
    }
    expect_padded_answer(start_padded(&server, "/min-hp", AS_PLAIN, COSTLY_SIZE));
    expect_padded_answer(start_padded(&server, "/min-hp", AS_GZIP, COSTLY_SIZE));
    int too_large = start_part(&server, "/min-hp", MIB, FIRST_PART);
    await_metric(&server, "requests_waiting", 1);
    finish_part(steady[1], MIB / 4);
    finish_part(too_large, MIB - FIRST_PART);
    finish_part(steady[0], MIB / 4);
    server_stop(&server);
}

/* The first holds over a quarter of the memory, so each of the others needs a reservation. */
SERVER_TEST(chunked_uploads_reserve_in_proportion_to_what_they_have_sent) {
    struct process server;
    server_start(&server, (struct launch){LIST("--max-memory=64M"), .rigged = true});
    int held = hold_memory(&server, 16 * MIB);
    int chunked[12];
    for (size_t k = 0; k < COUNT_OF(chunked); k++) {
        chunked[k] = connect_to(&server);
        send_text(chunked[k], "POST " STEADY " HTTP/1.1\r\nHost: test\r\n"
                              "Transfer-Encoding: chunked\r\n\r\n80000\r\n");
        send_blanks(chunked[k], 0x80000);
        await_metric(&server, "memory_used_bytes", (long)(16 * MIB + (k + 1) * 0x80000));
    }
    for (size_t k = 0; k < COUNT_OF(chunked); k++) {
        send_text(chunked[k], "\r\n2\r\n-5\r\n0\r\n\r\n");
        expect_padded_answer(chunked[k]);
    }
    finish_part(held, LAST_PART);
    server_stop(&server);
}

/* No two of them fit together, so each can finish only if it is the one that has the turn. */
SERVER_TEST(turns_come_in_order_of_arrival) {
    struct process server;
    server_start(&server, (struct launch){LIST(SMALL_MEMORY), .rigged = true});
    int held = hold_the_memory(&server);
    int line[4];
    for (size_t k = 0; k < COUNT_OF(line); k++) {
        line[k] = start_part(&server, STEADY, 3 * MIB, FIRST_PART);
        await_metric(&server, "requests_waiting", (long)k + 1);
    }
    expect_example_solved(&server);
    finish_part(held, LAST_PART);
    for (size_t k = 0; k < COUNT_OF(line); k++) {
        await_metric(&server, "requests_waiting", (long)(COUNT_OF(line) - 1 - k));
        finish_part(line[k], 3 * MIB - FIRST_PART);
    }
    server_stop(&server);
}

/* Linux would let the buffer grow with each calm upload, and the one that waits would fill it. What
 * the server's side has taken is what was sent, less what is still on the client's. */
SERVER_TEST(a_waiting_upload_holds_little_in_its_socket_however_many_came_before) {
    struct process server;
    server_start(&server, (struct launch){LIST(SMALL_MEMORY), .rigged = true});
    int fd = connect_to(&server);
    struct buffer body = padded_body(3 * MIB);
    for (int round = 0; round < 20; round++) {
        send_post(fd, "/min-hp", "", buffer_span(&body));
        expect_reply(fd, 200, PADDED_ANSWER);
    }
    int held = hold_the_memory(&server);
    send_head(fd, STEADY, "", body.size);
    size_t sent = 0;
    for (int round = 0; round < 20; round++) {
        ssize_t size = send(fd, body.data + sent, body.size - sent, MSG_DONTWAIT);
        sent += size > 0 ? (size_t)size : 0;
        await_metric(&server, "requests_waiting", 1);
    }
    ck_assert_uint_lt(sent - socket_unsent(fd), SOCKET_BUFFER + 100 * KIB);
    finish_part(held, LAST_PART);
    send_bytes(fd, (struct span){body.data + sent, buffer_end(&body)});
    struct reply reply = read_reply(fd);
    ck_assert(reply.status == 200 && !strstr(reply.head, "Connection: close"));
    close(fd);
    server_stop(&server);
    buffer_free(&body);
}

/* It has room to run, and would take what the older one waits for. */
SERVER_TEST(a_short_gzipped_body_does_not_pass_an_older_upload) {
    struct process server;
    server_start(&server, (struct launch){LIST(SMALL_MEMORY), .rigged = true});
    int held = hold_memory(&server, 2 * MIB);
    int older = start_part(&server, STEADY, 2 * MIB, FIRST_PART);
    await_metric(&server, "requests_waiting", 1);
    int packed = start_padded(&server, "/min-hp", AS_GZIP, LAST_PART);
    await_metric(&server, "requests_waiting", 2);
    finish_part(held, LAST_PART);
    expect_padded_answer(packed);
    finish_part(older, 2 * MIB - FIRST_PART);
    server_stop(&server);
}

/* Its body is cheap to read, which takes memory beyond the costly share, and costly to answer. */
SERVER_TEST(a_request_that_proves_costly_does_not_wait_in_the_share_of_cheap_ones) {
    struct process server;
    server_start(&server, (struct launch){LIST(SMALL_MEMORY), .rigged = true});
    int large = hold_the_memory(&server);
    int small[2];
    for (size_t k = 0; k < COUNT_OF(small); k++) {
        small[k] = start_part(&server, STEADY, 256 * KIB, 256 * KIB - LAST_PART);
    }
    await_metric(&server, "memory_used_bytes", (long)(3 * MIB + 3 * MIB / 4));
    struct buffer rows = {0};
    put_repeated(&rows, "0,0\n", 2000);
    int costly = connect_to(&server);
    send_post(costly, "/min-hp?table&ignore=hold", "", buffer_span(&rows));
    expect_refusal(&server, costly, "cheap_share");
    expect_example_solved(&server);
    finish_part(small[0], LAST_PART);
    finish_part(small[1], LAST_PART);
    finish_part(large, LAST_PART);
    server_stop(&server);
    buffer_free(&rows);
}

SERVER_TEST(at_most_half_of_max_connections_wait) {
    struct process server;
    server_start(&server,
                 (struct launch){LIST(SMALL_MEMORY, "--max-connections=8"), .rigged = true});
    int held = hold_the_memory(&server);
    int line[4];
    for (size_t k = 0; k < COUNT_OF(line); k++) {
        line[k] = start_padded(&server, "/min-hp", AS_PLAIN, COSTLY_SIZE);
        await_metric(&server, "requests_waiting", (long)k + 1);
    }
    for (enum encoding encoding = 0; encoding < ENCODINGS; encoding++) {
        int fd = start_padded(&server, "/min-hp", encoding, COSTLY_SIZE);
        expect_refusal(&server, fd, "queue_full");
    }
    int asking = connect_to(&server);
    send_head(asking, "/min-hp", "Expect: 100-continue\r\n", COSTLY_SIZE);
    expect_refusal(&server, dup(asking), "queue_full");
    expect_closed(asking);
    expect_example_solved(&server);
    finish_part(held, LAST_PART);
    for (size_t k = 0; k < COUNT_OF(line); k++) {
        expect_padded_answer(line[k]);
    }
    server_stop(&server);
}

/* A chunked upload holds a quarter of a mebibyte by the time that it has to wait. */
SERVER_TEST(the_youngest_waiters_go_if_they_hold_what_the_oldest_needs) {
    size_t size = 3 * MIB + MIB / 4;
    struct process server;
    server_start(&server, (struct launch){LIST(SMALL_MEMORY), .rigged = true});
    int held = hold_memory(&server, 2 * MIB);
    int oldest = start_part(&server, STEADY, size, FIRST_PART);
    await_metric(&server, "requests_waiting", 1);
    int older = start_padded(&server, "/min-hp", AS_CHUNKED, COSTLY_SIZE);
    await_metric(&server, "requests_waiting", 2);
    int youngest = start_padded(&server, "/min-hp", AS_CHUNKED, COSTLY_SIZE);
    expect_refusal(&server, dup(youngest), "in_the_way");
    expect_closed(youngest);
    finish_part(held, LAST_PART);
    finish_part(oldest, size - FIRST_PART);
    expect_padded_answer(older);
    server_stop(&server);
}

/* Each runs out of memory: one on a job thread as it inflates, and one on its worker as it writes
 * its path. */
SERVER_TEST(a_job_that_starves_waits_and_runs_again) {
    struct process server;
    server_start(&server, (struct launch){LIST(SMALL_MEMORY), .rigged = true});
    int held = hold_the_memory(&server);
    int costly = start_padded(&server, "/min-hp", AS_GZIP, COSTLY_SIZE);
    await_metric(&server, "requests_waiting", 1);
    int fillers[2];
    for (size_t k = 0; k < COUNT_OF(fillers); k++) {
        fillers[k] = start_part(&server, STEADY, 256 * KIB, 256 * KIB - LAST_PART);
    }
    WAIT_UNTIL(metric(&server, "memory_used_bytes") >= (long)(3 * MIB + 3 * MIB / 4));
    struct buffer row = {0};
    buffer_put(&row, "-5");
    put_repeated(&row, ",9", 10000);
    buffer_put(&row, "\n");
    int cheap = connect_to(&server);
    send_post(cheap, "/min-hp?path", "", buffer_span(&row));
    await_metric(&server, "requests_waiting", 2);
    finish_part(fillers[0], LAST_PART);
    finish_part(fillers[1], LAST_PART);
    expect_padded_answer(cheap);
    ck_assert(!has_input(costly));
    finish_part(held, LAST_PART);
    expect_padded_answer(costly);
    server_stop(&server);
    buffer_free(&row);
}

struct member {
    pthread_t thread;
    const struct process *server;
    enum encoding encoding;
    struct span body;
    const char *answer;
};

/* A member may get 503, and tries again as any client should. The service promises that it gets
 * through in the end, but not after how many tries. */
static void *post_often(void *argument) {
    const struct member *member = argument;
    nanoseconds give_up = clock_now() + 2 * PATIENCE;
    for (int answers = 0; answers < 3;) {
        EXPECT(clock_now() < give_up, "it never got through");
        int fd = connect_to(member->server);
        send_encoded(fd, "/min-hp", member->encoding, member->body);
        struct reply reply = read_reply(fd);
        bool answered = reply.status != 503;
        EXPECT_REPLY(reply, answered ? 200 : 503, answered ? member->answer : "Retry-After: 1");
        answers += answered;
        close(fd);
    }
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
