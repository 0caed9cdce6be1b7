/* Clients that send or read slowly, pause, or stop. A stall takes STALL_TIME to show, and on a
 * rigged server only the time that a test skips counts towards that. */
#include "server/http/pace.h"
#include "support/client.h"
#include "support/grids.h"

#include <sys/socket.h>
#include <unistd.h>

SERVER_TEST(a_promised_body_holds_only_what_has_come_and_no_reservation) {
    struct process server;
    server_start(&server, (struct launch){LIST(SMALL_MEMORY), .rigged = true});
    int held = hold_the_memory(&server);
    long before = metric(&server, "memory_used_bytes");
    int promises[20];
    for (size_t k = 0; k < COUNT_OF(promises); k++) {
        promises[k] = start_part(&server, STEADY, 3 * MIB, 2);
    }
    await_metric(&server, "memory_used_bytes",
                 before + (long)(COUNT_OF(promises) * buffer_capacity_for(2)));
    finish_part(held, LAST_PART);
    expect_padded_answer(start_padded(&server, "/min-hp", AS_PLAIN, 3 * MIB));
    for (size_t k = 0; k < COUNT_OF(promises); k++) {
        close(promises[k]);
    }
    server_stop(&server);
}

SERVER_TEST(stalled_uploads_within_the_free_quarter_delay_nobody_and_may_go_on_later) {
    struct process server;
    server_start(&server, (struct launch){LIST("--max-memory=16M", "--request-timeout=999"),
                                          .rigged = true});
    int stalled[56];
    for (size_t k = 0; k < COUNT_OF(stalled); k++) {
        stalled[k] = start_part(&server, "/min-hp", 2 * MIB, FIRST_PART);
    }
    await_metric(&server, "memory_used_bytes", (long)(COUNT_OF(stalled) * 64 * KIB));
    rig_skip(&server, 2 * STALL_TIME);
    expect_padded_answer(start_padded(&server, "/min-hp", AS_PLAIN, 4 * MIB));
    for (size_t k = 0; k < COUNT_OF(stalled); k++) {
        finish_part(stalled[k], 2 * MIB - FIRST_PART);
    }
    server_stop(&server);
}

/* Two uploads have reservations, and one of them stalls. The other's reservation leaves no room for
 * anyone in the queue, so the queue empties only if the stall lets all of it go on at once. */
SERVER_TEST(a_line_of_stalled_uploads_is_tried_all_at_once) {
    struct process server;
    server_start(&server, (struct launch){LIST("--max-memory=16M", "--request-timeout=999"),
                                          .rigged = true});
    int stalling = start_part(&server, "/min-hp", 5 * MIB, 5 * MIB - LAST_PART);
    await_metric(&server, "memory_used_bytes", (long)(5 * MIB));
    int reserved = start_part(&server, STEADY, 5 * MIB, FIRST_PART);
    await_metric(&server, "memory_used_bytes", (long)(5 * MIB + 64 * KIB));
    int queue[8];
    for (size_t k = 0; k < COUNT_OF(queue); k++) {
        queue[k] = start_part(&server, "/min-hp", 6 * MIB, FIRST_PART);
    }
    await_metric(&server, "requests_waiting", COUNT_OF(queue));
    rig_skip(&server, 2 * STALL_TIME);
    expect_refusal(&server, stalling, "stalled");
    await_metric(&server, "memory_used_bytes", (long)((1 + COUNT_OF(queue)) * 64 * KIB));
    expect_padded_answer(start_padded(&server, "/min-hp", AS_PLAIN, COSTLY_SIZE));
    finish_part(reserved, 5 * MIB - FIRST_PART);
    for (size_t k = 0; k < COUNT_OF(queue); k++) {
        finish_part(queue[k], 6 * MIB - FIRST_PART);
    }
    server_stop(&server);
}

/* With these settings an upload of PACED_SIZE must send QUOTA in every STALL_TIME. */
#define PACED_SETTINGS LIST("--max-memory=16M", "--request-timeout=320")
#define PACED_SIZE (4 * MIB)
#define QUOTA (64 * KIB / 10)

/* It sends in bursts, with a pause of a fifth of STALL_TIME after each. */
struct sender {
    int fd;
    size_t burst;
    size_t sent;
};

static void send_burst(struct sender *sender) {
    send_blanks(sender->fd, sender->burst);
    sender->sent += sender->burst;
}

SERVER_TEST(while_others_wait_only_an_upload_below_its_pace_is_refused) {
    struct process server;
    server_start(&server, (struct launch){PACED_SETTINGS, .rigged = true});
    int promise = start_part(&server, "/min-hp", COSTLY_SIZE, 0);
    size_t first = 3 * MIB + 1; /* the last byte makes the buffer grow, which shows that it came */
    struct sender paced = {start_part(&server, "/min-hp", PACED_SIZE, first), QUOTA / 2, first};
    struct sender slow = {start_part(&server, "/min-hp", PACED_SIZE, first), QUOTA / 8, first};
    await_metric(&server, "memory_used_bytes", (long)(2 * buffer_capacity_for(first)));
    int line[2];
    for (size_t k = 0; k < COUNT_OF(line); k++) {
        line[k] = start_part(&server, "/min-hp", PACED_SIZE, FIRST_PART);
        await_metric(&server, "requests_waiting", (long)k + 1);
    }
    for (size_t bursts = 0; !has_input(slow.fd); bursts++) {
        EXPECT(bursts < 25, "the slow upload was never refused");
        send_burst(&paced);
        send_burst(&slow);
        rig_skip(&server, STALL_TIME / 5);
    }
    expect_refusal(&server, slow.fd, "stalled");
    /* The first in line has been silent for longer than STALL_TIME, but that was a wait. */
    send_burst(&paced);
    rig_skip(&server, STALL_TIME / 5);
    finish_part(line[0], PACED_SIZE - FIRST_PART);
    finish_part(paced.fd, PACED_SIZE - paced.sent);
    finish_part(line[1], PACED_SIZE - FIRST_PART);
    finish_part(promise, COSTLY_SIZE);
    server_stop(&server);
}

TEST(an_upload_is_not_blamed_for_a_busy_worker) {
    struct process server;
    server_start(&server, (struct launch){LIST(SMALL_MEMORY, "--threads=1"), .rigged = true});
    int upload = start_part(&server, "/min-hp", 2 * MIB, 2 * MIB - LAST_PART);
    await_metric(&server, "memory_used_bytes", (long)(2 * MIB));
    int waiting = start_part(&server, STEADY, MIB, FIRST_PART);
    await_metric(&server, "requests_waiting", 1);
    int blocking = start_padded(&server, "/min-hp?ignore=block", AS_PLAIN, LAST_PART);
    rig_await_held(&server);
    send_rest(upload, LAST_PART);
    rig_skip_while_held(&server, 2 * STALL_TIME);
    rig_release(&server);
    expect_padded_answer(blocking);
    expect_padded_answer(upload);
    finish_part(waiting, MIB - FIRST_PART);
    server_stop(&server);
}

SERVER_TEST_EACH(stalled_cheap_uploads_make_way_for_a_cheap_request_or_a_costly_one, 2) {
    struct process server;
    server_start(&server,
                 (struct launch){LIST("--max-memory=1M", "--request-timeout=999"), .rigged = true});
    int stalled[8];
    for (size_t k = 0; k < COUNT_OF(stalled); k++) {
        stalled[k] = start_part(&server, "/min-hp", 128 * KIB, 128 * KIB - LAST_PART);
    }
    await_metric(&server, "memory_used_bytes", (long)MIB);
    int newcomer = start_padded(&server, STEADY, AS_PLAIN, _i ? COSTLY_SIZE : 64 * KIB);
    await_metric(&server, "requests_waiting", 1);
    rig_skip(&server, 2 * STALL_TIME);
    expect_padded_answer(newcomer);
    WAIT_UNTIL(process_logged(&server, "\"refusal\":\"stalled\""));
    for (size_t k = 0; k < COUNT_OF(stalled); k++) {
        close(stalled[k]);
    }
    server_stop(&server);
}

static void read_exactly(int fd, size_t size) {
    char bytes[4096];
    for (size_t left = size; left > 0;) {
        ssize_t got = recv(fd, bytes, at_most(left, sizeof bytes), 0);
        EXPECT(got > 0, "it was cut off after %zu bytes", size - left);
        left -= (size_t)got;
    }
}

/* Reads in bursts, with a pause of a tenth of STALL_TIME after each. Returns what it has read. */
static size_t read_until_one_is_shed(const struct process *server, const int readers[2]) {
    size_t taken = 0;
    for (int bursts = 0; !process_logged(server, "\"status\":200,\"code\":\"shed\""); bursts++) {
        EXPECT(bursts < 50, "the slow reader was never shed");
        read_exactly(readers[0], 40 * KIB);
        recv(readers[1], (char[2 * KIB]){0}, 2 * KIB, MSG_DONTWAIT);
        taken += 40 * KIB;
        rig_skip(server, STALL_TIME / 10);
    }
    return taken;
}

/* A quarter of the pace is 26 KB a second here, so a response has 5 s to show progress. */
SLOW_SERVER_TEST(only_a_response_below_its_pace_is_shed_and_spare_memory_is_returned) {
    struct process server;
    server_start(&server,
                 (struct launch){LIST("--max-memory=32M", "--request-timeout=30"), .rigged = true});
    int readers[2] = {start_long_response(&server, 180000)};
    size_t each = (size_t)metric(&server, "memory_used_bytes");
    struct reply reply = read_head(readers[0]);
    EXPECT_REPLY(reply, 200, "json");
    readers[1] = start_long_response(&server, 180000);
    size_t size = 30 * MIB - each - each / 2; /* it fits beside one response, but not two */
    int newcomer = start_part(&server, STEADY, size, FIRST_PART);
    await_metric(&server, "requests_waiting", 1);
    size_t taken = read_until_one_is_shed(&server, readers);
    read_exactly(readers[0], body_size(&reply) - taken);
    send_rest(newcomer, size - FIRST_PART);
    expect_reply(newcomer, 200, PADDED_ANSWER);
    ck_assert_int_eq(metric(&server, "requests_shed_total"), 1);
    ck_assert_int_eq(metric(&server, "requests_timed_out_total"), 0);
    await_metric(&server, "memory_used_bytes", 0);
    rig_skip(&server, 5 * SECOND);
    await_metric(&server, "memory_kept_bytes", 0);
    server_stop(&server);
}

TEST(a_short_response_has_longer_to_show_progress) {
    static const struct {
        uint64_t size;
        bool is_upload;
        nanoseconds stalls_after;
    } cases[] = {{100 * KIB, true, STALL_TIME},
                 {30 * MIB, false, STALL_TIME},
                 {3840 * KIB, false, 2 * STALL_TIME},
                 {100 * KIB, false, 3 * STALL_TIME}};
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        struct transfer transfer = {cases[k].is_upload, cases[k].size, 5 * MIB, 30 * SECOND};
        struct pace pace;
        pace_restart(&pace);
        ck_assert(!pace_is_stalled(&pace, transfer, 0));
        ck_assert(!pace_is_stalled(&pace, transfer, cases[k].stalls_after - MILLISECOND));
        ck_assert(pace_is_stalled(&pace, transfer, cases[k].stalls_after + MILLISECOND));
    }
}
