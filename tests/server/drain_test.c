/* How the server stops after a signal. */
#include "support/client.h"
#include "support/grids.h"

#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

static int start_upload(const struct process *server, const char *target, size_t size) {
    int fd = connect_to(server);
    send_head(fd, target, "Expect: 100-continue\r\n", size);
    EXPECT_REPLY(read_head(fd), 100, "Continue");
    return fd;
}

SERVER_TEST(an_interrupt_ends_it_cleanly_too_despite_idle_connections) {
    struct process server;
    server_start(&server, (struct launch){LIST("--drain-timeout", "999")});
    int idle = connect_to(&server);
    expect_example_solved(&server);
    kill(server.pid, SIGINT);
    server_await_exit(&server);
    expect_closed(idle);
}

SERVER_TEST(during_the_delay_it_serves_on_but_is_not_ready) {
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

TEST(a_hangup_drains_and_a_second_one_changes_nothing) {
    struct process server;
    signal(SIGHUP, SIG_DFL);
    server_start(&server, (struct launch){LIST("--drain-timeout=999")});
    int fd = start_upload(&server, "/min-hp", 2);
    kill(server.pid, SIGHUP);
    WAIT_UNTIL(refuses_connections(&server));
    kill(server.pid, SIGHUP);
    send_text(fd, "-5");
    expect_reply(fd, 200, "\"min_hp\":6,");
    expect_closed(fd);
    server_await_exit(&server);
}

/* Had the hangup begun a drain, the SIGTERM would be a second signal and end it with status 1. */
TEST(under_nohup_a_hangup_is_ignored) {
    struct process server;
    signal(SIGHUP, SIG_IGN);
    server_start(&server, (struct launch){0});
    kill(server.pid, SIGHUP);
    EXPECT_REPLY(get(&server, "/readyz"), 200, "ok");
    server_stop(&server);
}

SERVER_TEST(requests_in_flight_finish_after_it_stops_listening) {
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

SERVER_TEST(a_last_response_arrives_whole_though_more_was_pipelined) {
    struct process server;
    server_start(&server, (struct launch){LIST("--drain-timeout=999")});
    struct buffer body = {0};
    put_repeated(&body, "9,", 8000);
    buffer_put(&body, "\n");
    int fd = start_upload(&server, "/min-hp?path", body.size);
    setsockopt(fd, SOL_SOCKET, SO_RCVBUF, &(int){64 * 1024}, sizeof(int)); /* or it would grow */
    kill(server.pid, SIGTERM);
    WAIT_UNTIL(refuses_connections(&server));
    send_bytes(fd, buffer_span(&body));
    send_head(fd, "/min-hp", "", COSTLY_SIZE);
    send_rest(fd, COSTLY_SIZE);
    struct reply reply = read_head(fd);
    EXPECT_REPLY(reply, 200, "Connection: close");
    long left = (long)body_size(&reply);
    /* So slowly that the server closes while Linux still has the end of it. */
    WAIT_UNTIL(strstr(process_errors(&server), "\"status\":200") || !take_some(fd, &left));
    while (take_some(fd, &left)) {
    }
    ck_assert_int_eq(left, 0);
    close(fd);
    server_await_exit(&server);
    buffer_free(&body);
}
