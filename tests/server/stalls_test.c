/* Clients that stop sending or reading while others need their turn or their memory. */
#include "support/client.h"
#include "support/grids.h"

#include <sys/socket.h>
#include <unistd.h>

#define TOO_SLOW "fell below 1 MB a second"

enum { LAST_PART = 6 };

static void expect_padded_solved(const struct process *server, size_t size) {
    int fd = start_padded(server, "/min-hp", AS_PLAIN, size);
    expect_reply(fd, 200, PADDED_ANSWER);
    close(fd);
}

SERVER_TEST(a_promised_body_holds_no_memory) {
    struct process server;
    server_start(&server, (struct launch){LIST(SMALL_MEMORY)});
    int promises[20];
    for (size_t k = 0; k < COUNT_OF(promises); k++) {
        promises[k] = start_part(&server, 3 * MIB, 2);
    }
    await_metric(&server, "requests_in_flight", 21);
    ck_assert_int_eq(metric(&server, "memory_used_bytes"), 0);
    expect_padded_solved(&server, 3 * MIB);
    for (size_t k = 0; k < COUNT_OF(promises); k++) {
        ck_assert(!has_input(promises[k]));
        close(promises[k]);
    }
    server_stop(&server);
}

SLOW_SERVER_TEST(stalled_uploads_lose_their_turns_and_may_go_on_later) {
    struct process server;
    server_start(&server, (struct launch){LIST(SMALL_MEMORY, "--request-timeout=999")});
    int stalled[8];
    for (size_t k = 0; k < COUNT_OF(stalled); k++) {
        stalled[k] = start_part(&server, MIB, FIRST_PART);
    }
    WAIT_UNTIL(metric(&server, "memory_used_bytes") >= (long)(COUNT_OF(stalled) * FIRST_PART));
    expect_padded_solved(&server, COSTLY_SIZE);
    for (size_t k = 0; k < COUNT_OF(stalled); k++) {
        send_rest(stalled[k], MIB - FIRST_PART);
        expect_reply(stalled[k], 200, PADDED_ANSWER);
        close(stalled[k]);
    }
    server_stop(&server);
}

static bool any_has_input(const int *clients, size_t count) {
    size_t k = 0;
    while (k < count && !has_input(clients[k])) {
        k++;
    }
    return k < count;
}

SERVER_TEST_EACH(stalled_uploads_get_an_early_503_when_their_memory_is_needed, 3) {
    static const struct {
        size_t count, size;
        size_t newcomer; /* its size, or 0 for one whose answer alone needs memory */
    } cases[] = {{128, 8 * KIB, 0}, {1, 832 * KIB, 250 * KIB}, {3, 256 * KIB, COSTLY_SIZE}};
    size_t count = cases[_i].count;
    size_t size = cases[_i].size;
    struct process server;
    server_start(&server, (struct launch){LIST("--max-memory=1M", "--request-timeout=999")});
    int stalled[128];
    for (size_t k = 0; k < count; k++) {
        stalled[k] = start_part(&server, size, size - LAST_PART);
    }
    await_metric(&server, "memory_used_bytes", (long)(count * size));
    if (cases[_i].newcomer) {
        expect_padded_solved(&server, cases[_i].newcomer);
    } else {
        int fd = start_long_response(&server, 200);
        expect_reply(fd, 200, PADDED_ANSWER);
        close(fd);
    }
    /* Memory is freed before its 503 is sent, so another worker's answer may come first. */
    WAIT_UNTIL(any_has_input(stalled, count));
    size_t answered = 0;
    for (size_t k = 0; k < count; k++) {
        if (!has_input(stalled[k])) {
            send_rest(stalled[k], LAST_PART);
        }
        struct reply reply = read_reply(stalled[k]);
        EXPECT_HAS(reply.body, reply.status == 503 ? TOO_SLOW : PADDED_ANSWER);
        answered += reply.status == 200;
        close(stalled[k]);
    }
    ck_assert(answered < count && (count == 1 || answered > 0));
    server_stop(&server);
}

SERVER_TEST(a_job_that_starves_waits_and_runs_again) {
    struct process server;
    server_start(&server, (struct launch){LIST(SMALL_MEMORY), .rigged = true});
    int stalled = start_part(&server, 2 * MIB, 2 * MIB - LAST_PART);
    await_metric(&server, "memory_used_bytes", (long)(2 * MIB));
    /* The guess at its size comes from its last member, so it gets a turn at once. */
    struct buffer body = padded_body(2 * MIB);
    struct buffer packed = {0};
    put_gzip(&packed, buffer_span(&body));
    put_gzip(&packed, span_of(" "));
    int starving = connect_to(&server);
    send_post(starving, "/min-hp?hold", "Content-Encoding: gzip\r\n", buffer_span(&packed));
    rig_await_held(&server);
    ck_assert(!has_input(stalled));
    rig_release(&server);
    expect_reply(stalled, 503, TOO_SLOW);
    rig_await_held(&server);
    rig_release(&server);
    expect_reply(starving, 200, PADDED_ANSWER);
    close(starving);
    expect_closed(stalled);
    server_stop(&server);
    buffer_free(&body);
    buffer_free(&packed);
}

struct reader {
    int fd;
    nanoseconds began;
    size_t size;
    size_t taken;
};

static void read_up_to(struct reader *reader, size_t total) {
    char bytes[4096];
    while (reader->taken < total) {
        size_t left = total - reader->taken;
        ssize_t size = recv(reader->fd, bytes, left < sizeof bytes ? left : sizeof bytes, 0);
        EXPECT(size > 0, "it was cut off after %zu bytes", reader->taken);
        reader->taken += (size_t)size;
    }
}

static bool is_shed_beside(const struct process *server, struct reader *reader) {
    enum { BYTES_PER_MILLISECOND = 100 };
    size_t due = (size_t)((clock_now() - reader->began) / MILLISECOND) * BYTES_PER_MILLISECOND;
    EXPECT(due < reader->size, "nothing was shed while it read");
    read_up_to(reader, due);
    return process_logged(server, "\"status\":200,\"code\":\"shed\"");
}

/* It takes 2 s for a response to stall and 4 s for spare memory to be returned, so the two share a
 * test. */
SLOW_SERVER_TEST(only_an_unread_response_is_shed_and_spare_memory_is_returned) {
    struct process server;
    server_start(&server, (struct launch){LIST("--max-memory=16M", "--request-timeout=999")});
    int unread = start_long_response(&server, 60000);
    size_t each = (size_t)metric(&server, "memory_used_bytes");
    /* It is the younger, so it would be the one to go if both counted as stalled. */
    struct reader reader = {start_long_response(&server, 60000), clock_now()};
    struct reply reply = read_head(reader.fd);
    EXPECT_REPLY(reply, 200, "json");
    reader.size = body_size(&reply);
    size_t size = 15 * MIB - each - each / 2; /* it fits beside one response, but not two */
    int newcomer = start_part(&server, size, FIRST_PART);
    WAIT_UNTIL(is_shed_beside(&server, &reader));
    read_up_to(&reader, reader.size);
    ck_assert_int_eq(read_reply(unread).status, 0);
    send_rest(newcomer, size - FIRST_PART);
    expect_reply(newcomer, 200, PADDED_ANSWER);
    ck_assert_int_eq(metric(&server, "requests_shed_total"), 1);
    ck_assert_int_eq(metric(&server, "requests_timed_out_total"), 0);
    await_metric(&server, "memory_used_bytes", 0);
    await_metric(&server, "memory_kept_bytes", 0);
    server_stop(&server);
}
