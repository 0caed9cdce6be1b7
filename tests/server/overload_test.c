#include "support/client.h"
#include "support/grids.h"

#include <pthread.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

#define MIB ((size_t)1 << 20)

/* Sends all but the body's last byte. */
static int stall(const struct process *server, const struct buffer *body) {
    int fd = connect_to(server);
    send_head(fd, "/min-hp", "", body->size);
    send_bytes(fd, (struct span){body->data, body->data + body->size - 1});
    return fd;
}

static struct reply finish(int stalled) {
    send_text(stalled, "]");
    struct reply reply = read_reply(stalled);
    close(stalled);
    return reply;
}

TEST(a_promised_body_holds_no_memory) {
    struct process server;
    server_start(&server, (struct launch){LIST("--max-memory", "32M")});
    struct buffer body = padded_body(8 * MIB);
    EXPECT_REPLY(post(&server, "/min-hp", "", buffer_span(&body)), 200, PADDED_ANSWER);
    int promises[20];
    for (size_t k = 0; k < COUNT_OF(promises); k++) {
        promises[k] = connect_to(&server);
        send_head(promises[k], "/min-hp", "", body.size);
        send_text(promises[k], "[[");
    }
    WAIT_UNTIL(metric(&server, "requests_in_flight") == 21);
    ck_assert_int_lt(metric(&server, "memory_used_bytes"), 20 * 1024);
    EXPECT_REPLY(post(&server, "/min-hp", "", buffer_span(&body)), 200, PADDED_ANSWER);
    for (size_t k = 0; k < COUNT_OF(promises); k++) {
        close(promises[k]);
    }
    server_stop(&server);
    buffer_free(&body);
}

TEST(the_youngest_upload_gives_way_to_the_oldest) {
    struct process server;
    server_start(&server, (struct launch){LIST("--max-memory", "32M")});
    struct buffer old_body = padded_body(12 * MIB);
    struct buffer young_body = padded_body(6 * MIB);
    int old = connect_to(&server);
    send_head(old, "/min-hp", "", old_body.size);
    send_bytes(old, (struct span){old_body.data, old_body.data + MIB});
    WAIT_UNTIL(metric(&server, "memory_used_bytes") >= (long)MIB);
    int young = stall(&server, &young_body);
    WAIT_UNTIL(metric(&server, "memory_used_bytes") >= (long)(7 * MIB));
    send_bytes(old, (struct span){old_body.data + MIB, old_body.data + old_body.size});
    expect_reply(old, 200, PADDED_ANSWER);
    EXPECT_REPLY(finish(young), 503, "Retry-After: 1");
    server_stop(&server);
    buffer_free(&old_body);
    buffer_free(&young_body);
}

TEST_EACH(stalled_uploads_of_any_size_cannot_keep_a_small_request_out, 3) {
    static const size_t sizes[] = {8000, 250000, 700000};
    struct process server;
    server_start(&server, (struct launch){LIST("--max-memory", "2M")});
    struct buffer body = padded_body(sizes[_i]);
    int stalled[300];
    size_t count = 2400000 / body.size;
    for (size_t k = 0; k < count; k++) {
        stalled[k] = stall(&server, &body);
    }
    WAIT_UNTIL(metric(&server, "requests_in_flight") == (long)count + 1);
    expect_example_solved(&server);
    size_t shed = 0;
    for (size_t k = 0; k < count; k++) {
        struct reply reply = finish(stalled[k]);
        shed += reply.status == 503;
        EXPECT_HAS(reply.body, reply.status == 503 ? "overloaded" : PADDED_ANSWER);
    }
    ck_assert(shed > 0 && shed < count);
    server_stop(&server);
    buffer_free(&body);
}

TEST(unread_responses_give_way_to_small_requests) {
    struct process server;
    server_start(&server, (struct launch){LIST("--max-memory=16M", "--request-timeout=999")});
    struct buffer row = {0};
    put_repeated(&row, "9,", 3000);
    int unread[200];
    size_t count = 0;
    for (; metric(&server, "requests_timed_out_total") == 0 && count < COUNT_OF(unread); count++) {
        unread[count] = connect_to(&server);
        setsockopt(unread[count], SOL_SOCKET, SO_RCVBUF, &(int){2048}, sizeof(int));
        send_post(unread[count], "/min-hp?format=svg", "", buffer_span(&row));
        WAIT_UNTIL(has_input(unread[count]));
    }
    WAIT_UNTIL(metric(&server, "requests_timed_out_total") > 0);
    struct buffer body = padded_body(200000);
    WAIT_UNTIL(metric(&server, "memory_used_bytes") <= (long)(15 * MIB));
    EXPECT_REPLY(post(&server, "/min-hp", "", buffer_span(&body)), 200, PADDED_ANSWER);
    while (count > 0) {
        close(unread[--count]);
    }
    server_stop(&server);
    buffer_free(&row);
    buffer_free(&body);
}

TEST(what_could_never_fit_gets_413_however_it_arrives) {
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
    body.size = 0;
    put_repeated(&body, "0,", 900000);
    EXPECT_REPLY(post(&server, "/min-hp", "", buffer_span(&body)), 413, limit);
    server_stop(&server);
    buffer_free(&body);
}

struct crowd {
    const struct process *server;
    struct span body;
    char answer[64];
    atomic_int solved;
    atomic_int shed;
};

static void *post_often(void *argument) {
    struct crowd *crowd = argument;
    for (int k = 0; k < 6; k++) {
        struct reply reply = post(crowd->server, "/min-hp", "", crowd->body);
        crowd->solved += reply.status == 200 && strstr(reply.body, crowd->answer);
        crowd->shed += reply.status == 503;
    }
    return NULL;
}

TEST(a_crowd_gets_right_answers_or_503_and_the_memory_goes_back) {
    minhp_grid grid = grid_deadly(600, 600, 1);
    struct buffer body = {0};
    put_grid_json(&body, &grid, ",");
    struct process server;
    server_start(&server, (struct launch){LIST("--max-memory", "12M")});
    struct crowd crowd = {&server, buffer_span(&body)};
    snprintf(crowd.answer, sizeof crowd.answer, "\"min_hp\":%d,", (int)plain_min_hp(&grid));
    pthread_t clients[24];
    for (size_t k = 0; k < COUNT_OF(clients); k++) {
        ck_assert_int_eq(pthread_create(&clients[k], NULL, post_often, &crowd), 0);
    }
    for (size_t k = 0; k < COUNT_OF(clients); k++) {
        expect_example_solved(&server);
        pthread_join(clients[k], NULL);
    }
    ck_assert_int_eq(crowd.solved + crowd.shed, 6 * 24);
    ck_assert_int_ge(crowd.solved, 3);
    WAIT_UNTIL(metric(&server, "memory_used_bytes") == 0);
    WAIT_UNTIL(metric(&server, "memory_kept_bytes") == 0);
    server_stop(&server);
    buffer_free(&body);
    grid_free(&grid);
}
