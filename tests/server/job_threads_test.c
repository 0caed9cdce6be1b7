/* Requests that are suspended for a solver or for their turn, and those that pass them. */
#include "support/client.h"
#include "support/grids.h"

#include <sys/socket.h>
#include <unistd.h>

static int start_short_but_costly(const struct process *server, const char *target,
                                  const char *item, size_t count) {
    struct buffer body = {0};
    buffer_put(&body, "[");
    put_repeated(&body, item, count);
    body.data[body.size - 1] = ']';
    int fd = connect_to(server);
    send_post(fd, target, "", buffer_span(&body));
    buffer_free(&body);
    return fd;
}

SERVER_TEST(a_cheap_request_is_answered_while_every_solver_is_held) {
    struct process server;
    server_start(&server, (struct launch){.rigged = true});
    int costly[5 + SEVERAL_THREADS];
    size_t count = 0;
    while (count < server_threads) {
        costly[count++] = hold_a_solver(&server);
    }
    costly[count++] = start_padded(&server, "/min-hp", AS_PLAIN, COSTLY_SIZE);
    costly[count++] = start_padded(&server, "/min-hp", AS_GZIP, COSTLY_SIZE);
    costly[count++] = start_short_but_costly(&server, "/min-hp?format=svg", "[0,0,0],", 10000);
    costly[count++] = start_short_but_costly(&server, "/min-hp/batch", "[[0]],", 3000);
    costly[count++] =
        start_short_but_costly(&server, "/min-hp/batch?path&max_hp=1", "[[-1]],", 240);
    await_metric(&server, "queue_depth", 5);
    expect_example_solved(&server);
    for (size_t k = 0; k < server_threads; k++) {
        rig_release(&server);
    }
    for (size_t k = 0; k < count; k++) {
        ck_assert_int_eq(read_reply(costly[k]).status, 200);
        close(costly[k]);
    }
    server_stop(&server);
}

SERVER_TEST(a_client_that_half_closes_while_suspended_gets_its_answer) {
    struct process server;
    server_start(&server, (struct launch){LIST(SMALL_MEMORY), .rigged = true});
    /* libmicrohttpd tends its oldest connection before it reads, which would hide a fault. */
    int oldest[SEVERAL_THREADS] = {0};
    for (size_t k = 0; k < server_threads; k++) {
        oldest[k] = connect_to(&server);
    }
    int held = hold_memory(&server, 2 * MIB + MIB / 2);
    int clients[SEVERAL_THREADS + 3];
    size_t count = 0;
    while (count < server_threads) {
        clients[count++] = hold_a_solver(&server);
    }
    clients[count++] = start_short_but_costly(&server, "/min-hp/batch", "[[-5]],", 400);
    await_metric(&server, "queue_depth", 1);
    clients[count++] = start_padded(&server, "/min-hp", AS_PLAIN, COSTLY_SIZE);
    /* So little of this one stays unread that the end of its input arrives while it waits. */
    clients[count++] = start_padded(&server, "/min-hp", AS_CHUNKED, 260 * KIB);
    await_metric(&server, "requests_waiting", 2);
    for (size_t k = 0; k < count; k++) {
        shutdown(clients[k], SHUT_WR);
    }
    for (size_t k = 0; k < 2 * server_threads; k++) {
        ck_assert_int_eq(metric_on(oldest[k % server_threads], "requests_waiting"), 2);
    }
    send_rest(held, LAST_PART);
    for (size_t k = 0; k < server_threads; k++) {
        rig_release(&server);
    }
    for (size_t k = 0; k < count; k++) {
        expect_reply(clients[k], 200, PADDED_ANSWER);
        expect_closed(clients[k]);
    }
    expect_padded_answer(held);
    for (size_t k = 0; k < server_threads; k++) {
        close(oldest[k]);
    }
    server_stop(&server);
}
