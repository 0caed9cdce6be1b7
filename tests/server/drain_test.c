#include "support/client.h"
#include "support/grids.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

static bool refuses_connections(const struct process *server) {
    int fd = try_connect(server);
    return fd < 0 || close(fd) != 0;
}

static int start_upload(const struct process *server, const char *target, size_t size) {
    int fd = connect_to(server);
    send_head(fd, target, "Expect: 100-continue\r\n", size);
    EXPECT_REPLY(read_head(fd), 100, "Continue");
    return fd;
}

TEST_EACH(either_signal_ends_it_cleanly_despite_idle_connections, 2) {
    struct process server;
    server_start(&server, (struct launch){LIST("--drain-timeout", "999")});
    int idle = connect_to(&server);
    expect_example_solved(&server);
    kill(server.pid, _i ? SIGINT : SIGTERM);
    server_await_exit(&server);
    expect_closed(idle);
}

TEST(during_the_delay_it_serves_on_but_is_not_ready) {
    struct process server;
    server_start(&server, (struct launch){LIST("--drain-delay", "999")});
    kill(server.pid, SIGTERM);
    WAIT_UNTIL(get(&server, "/readyz").status == 503);
    EXPECT_REPLY(get(&server, "/readyz"), 503, "\"code\":\"draining\"");
    EXPECT_REPLY(get(&server, "/healthz"), 200, "Connection: close");
    EXPECT_REPLY(post(&server, "/min-hp", "", span_of("-5")), 200, "Connection: close");
    kill(server.pid, SIGTERM);
    ck_assert_int_eq(process_wait(&server), 1);
}

TEST(requests_in_flight_finish_after_it_stops_listening) {
    struct process server;
    server_start(&server, (struct launch){LIST("--drain-delay=0.1", "--drain-timeout=999")});
    int fd = start_upload(&server, "/min-hp", 2);
    kill(server.pid, SIGTERM);
    WAIT_UNTIL(refuses_connections(&server));
    send_text(fd, "-5");
    expect_reply(fd, 200, "\"min_hp\":6,");
    expect_closed(fd);
    server_await_exit(&server);
}

static bool take_some(int fd, long *left) {
    char bytes[512];
    ssize_t size = recv(fd, bytes, sizeof bytes, 0);
    *left -= size > 0 ? size : 0;
    return size > 0;
}

TEST(a_last_response_arrives_whole_though_more_was_pipelined) {
    struct process server;
    server_start(&server, (struct launch){LIST("--drain-timeout=999")});
    struct buffer body = {0};
    put_repeated(&body, "9,", 20000);
    int fd = start_upload(&server, "/min-hp?path", body.size);
    setsockopt(fd, SOL_SOCKET, SO_RCVBUF, &(int){2048}, sizeof(int));
    kill(server.pid, SIGTERM);
    WAIT_UNTIL(refuses_connections(&server));
    send_bytes(fd, buffer_span(&body));
    send_post(fd, "/min-hp", "", buffer_span(&body));
    struct reply reply = read_head(fd);
    EXPECT_REPLY(reply, 200, "Connection: close");
    long left = strtol(strstr(reply.head, "Content-Length:") + strlen("Content-Length:"), NULL, 10);
    /* So slowly that the server closes while the kernel still has the end of it. */
    WAIT_UNTIL(strstr(process_errors(&server), "\"status\":200") || !take_some(fd, &left));
    while (take_some(fd, &left)) {
    }
    ck_assert_int_eq(left, 0);
    server_await_exit(&server);
    buffer_free(&body);
}

TEST(at_drain_timeout_queued_work_gets_503_and_stalled_uploads_are_cut) {
    struct buffer body = padded_body(LARGE_BODY);
    struct process server;
    server_start(&server, (struct launch){
                              LIST("--threads=1", "--drain-timeout=0.1", "--request-timeout=999"),
                              .rigged = true});
    int stalled = start_upload(&server, "/min-hp", 2);
    int running = start_upload(&server, "/min-hp?hold", body.size);
    int queued = start_upload(&server, "/min-hp", body.size);
    send_bytes(running, buffer_span(&body));
    rig_await_held(&server);
    send_bytes(queued, buffer_span(&body));
    WAIT_UNTIL(metric(&server, "queue_depth") == 1);
    kill(server.pid, SIGTERM);
    expect_reply(queued, 503, "overloaded");
    rig_release(&server);
    expect_reply(running, 200, PADDED_ANSWER);
    server_await_exit(&server);
    expect_closed(stalled);
    buffer_free(&body);
}
