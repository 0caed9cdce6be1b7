/* The admin port, which keeps probes and scrapes apart from the callers. */
#include "server/process/process.h"
#include "support/client.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static int health_status(unsigned port, unsigned admin_port) {
    char flags[2][32];
    snprintf(flags[0], sizeof flags[0], "--port=%u", port);
    snprintf(flags[1], sizeof flags[1], "--admin-port=%u", admin_port);
    size_t threads = server_threads;
    server_threads = 0;
    struct process health;
    process_start(&health, (struct launch){LIST("health", flags[0], flags[1])});
    server_threads = threads;
    return process_wait(&health);
}

SERVER_TEST(each_port_has_only_its_own_routes) {
    static const struct {
        const char *target;
        int on_main, on_admin;
    } cases[] = {{"/healthz", 200, 200},
                 {"/readyz", 200, 200},
                 {"/metrics", 404, 200},
                 {"http://test/%6Detrics", 404, 200},
                 {"/", 200, 404},
                 {"/web/main.js", 200, 404},
                 {"/openapi.yaml", 200, 404},
                 {"/min-hp", 405, 404}};
    struct process server;
    struct process admin = server_start_with_admin(&server, (struct launch){0});
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        ck_assert_int_eq(get(&server, cases[k].target).status, cases[k].on_main);
        ck_assert_int_eq(get(&admin, cases[k].target).status, cases[k].on_admin);
    }
    EXPECT_REPLY(post(&admin, "/min-hp", "", span_of("-5")), 404, "admin port");
    ck_assert_int_eq(metric(&admin, "requests_total{route=\"/readyz\",status=\"200\"}"), 2);
    server_stop(&server);
}

SERVER_TEST(probes_and_scrapes_are_answered_while_callers_wait_in_the_backlog) {
    struct process server;
    struct process admin = server_start_with_admin(
        &server, (struct launch){LIST("--max-connections=4", "--request-timeout=999")});
    int callers[12];
    for (size_t k = 0; k < COUNT_OF(callers); k++) {
        callers[k] = start_part(&server, "/min-hp", LAST_PART, 0);
    }
    await_metric(&admin, "connections", 4);
    for (size_t k = 0; k < (size_t)2 * ADMIN_CONNECTIONS; k++) {
        EXPECT_REPLY(get(&admin, "/readyz"), 200, "Connection: close");
    }
    ck_assert_int_eq(metric(&admin, "connections_limit"), 4);
    WAIT_UNTIL(health_status(server.port, admin.port) == 0);
    for (size_t k = 0; k < COUNT_OF(callers); k++) {
        finish_part(callers[k], LAST_PART);
    }
    server_stop(&server);
}

SERVER_TEST(the_admin_port_listens_until_the_drain_has_ended) {
    struct process server;
    struct process admin = server_start_with_admin(
        &server, (struct launch){LIST("--drain-timeout=999", "--request-timeout=999")});
    int upload = start_part(&server, "/min-hp", LAST_PART, 0);
    await_metric(&admin, "requests_in_flight", 2);
    kill(server.pid, SIGTERM);
    WAIT_UNTIL(refuses_connections(&server));
    EXPECT_REPLY(get(&admin, "/readyz"), 503, "draining");
    EXPECT_REPLY(get(&admin, "/healthz"), 200, "ok");
    await_metric(&admin, "requests_in_flight", 2);
    int silent = connect_to(&admin);
    finish_part(upload, LAST_PART);
    server_await_exit(&server);
    close(silent);
}

/* They are closed after ADMIN_TIMEOUT, long before idle-timeout. */
TEST(silent_clients_do_not_keep_the_admin_port_for_themselves) {
    struct process server;
    struct process admin =
        server_start_with_admin(&server, (struct launch){LIST("--idle-timeout=999")});
    for (size_t k = 0; k < ADMIN_CONNECTIONS; k++) {
        connect_to(&admin);
    }
    EXPECT_REPLY(get(&admin, "/readyz"), 200, "ok");
    server_stop(&server);
}

TEST(an_admin_port_that_is_taken_is_named) {
    struct process first;
    struct process second;
    server_start(&first, (struct launch){0});
    char flag[32];
    snprintf(flag, sizeof flag, "--admin-port=%u", first.port);
    ck_assert(!server_try(&second, (struct launch){LIST(flag)}));
    ck_assert_int_eq(process_wait(&second), 1);
    EXPECT_HAS(process_errors(&second), "Choose another with --admin-port");
    server_stop(&first);
}
