#include "support/client.h"
#include "support/grids.h"

#include <cjson/cJSON.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const char *request_id(struct reply *reply) {
    char *id = strstr(reply->head, "X-Request-Id: ");
    EXPECT(id, "no id in %s", reply->head);
    id[strcspn(id, "\r")] = '\0';
    return id + strlen("X-Request-Id: ");
}

SERVER_TEST(a_usable_request_id_is_kept_and_any_other_replaced) {
    struct process server;
    server_start(&server, (struct launch){0});
    char headers[5][200] = {"", "X-Request-Id: a b\r\n", "X-Request-Id: \xC3\xA9\r\n",
                            "X-Request-Id:\r\n"};
    snprintf(headers[4], sizeof headers[4], "X-Request-Id: %0129d\r\n", 1);
    char last[64] = "";
    for (size_t k = 0; k < COUNT_OF(headers); k++) {
        struct reply reply = post(&server, "/min-hp", headers[k], span_of("["));
        const char *id = request_id(&reply);
        ck_assert(strlen(id) == 32 && strspn(id, "0123456789abcdef") == 32 &&
                  strcmp(id, last) != 0);
        snprintf(last, sizeof last, "%s", id);
    }
    snprintf(headers[4], sizeof headers[4], "X-Request-Id: %0128d\r\n", 1);
    EXPECT_REPLY(post(&server, "/x", headers[4], span_of("")), 404, headers[4]);
    server_stop(&server);
}

static void expect_json_lines(const char *log) {
    for (; *log; log++) {
        cJSON *line = cJSON_ParseWithOpts(log, &log, false);
        ck_assert(line && *log == '\n' && cJSON_HasObjectItem(line, "level"));
        ck_assert_uint_eq(strlen(cJSON_GetStringValue(cJSON_GetObjectItem(line, "time"))), 24);
        cJSON_Delete(line);
    }
}

SERVER_TEST(the_log_is_json_lines_whatever_callers_send) {
    struct process server;
    server_start(&server, (struct launch){0});
    post(&server, "/min-hp", "X-Request-Id: a\"\\},{\r\n", span_of("[[-31337,0,0],[0,0,0]]"));
    exchange(&server, "\"\xFF\x1B /%0A%22 HTTP/1.0\r\n\r\n");
    post(&server, "/min-hp", "", span_of("[[31337.5]]"));
    server_stop(&server);
    const char *log = process_errors(&server);
    EXPECT_HAS(log, "\"request_id\":\"a\\\"\\\\},{\",\"method\":\"POST\",\"route\":\"/min-hp\","
                    "\"status\":200,\"duration_ms\":");
    EXPECT_HAS(log, "\"bytes_in\":22,\"bytes_out\":35,\"rows\":2,\"cols\":3,\"cells\":6}");
    EXPECT_HAS(log, "\"status\":422,\"code\":\"invalid_cell\"");
    ck_assert(!strstr(log, "-31337") && !strstr(log, "31337.5") && !strpbrk(log, "\xFF\x1B"));
    expect_json_lines(log);
}

SERVER_TEST(a_higher_log_level_leaves_requests_out) {
    struct process server;
    server_start(&server, (struct launch){LIST("--log-level", "warn")});
    expect_example_solved(&server);
    server_stop(&server);
    ck_assert(!strstr(process_errors(&server), "request_id"));
}

SERVER_TEST_EACH(a_stalled_or_closed_log_costs_only_lines, 2) {
    int ends[2];
    ck_assert_int_eq(pipe2(ends, O_CLOEXEC), 0);
    struct process server;
    process_start(&server, (struct launch){LIST("serve", "--port=0"), .errors = ends[1]});
    char start[512] = "";
    ck_assert(read(ends[0], start, sizeof start - 1) > 0 && strstr(start, "\"port\":"));
    server.port = (unsigned)strtoul(strstr(start, "\"port\":") + strlen("\"port\":"), NULL, 10);
    if (_i) {
        close(ends[0]);
    }
    char request[256];
    snprintf(request, sizeof request,
             "GET /healthz HTTP/1.1\r\nHost: test\r\nX-Request-Id: %0128d\r\n\r\n", 1);
    int fd = connect_to(&server);
    for (int round = 0; metric(&server, "log_lines_dropped_total") == 0; round++) {
        ck_assert_int_lt(round, 1000);
        for (int k = 0; k < 100; k++) {
            send_text(fd, request);
            expect_reply(fd, 200, "ok");
        }
    }
    close(fd);
    expect_example_solved(&server);
    server_stop(&server);
}

SERVER_TEST(metrics_count_what_happened_under_bounded_labels) {
    struct process server;
    server_start(&server, (struct launch){LIST("--kernel=portable", "--max-memory=1G")});
    expect_example_solved(&server);
    expect_example_solved(&server);
    post(&server, "/min-hp/batch", "", span_of("[[[1,2]],[]]"));
    get(&server, "/secret-name");
    static const struct {
        const char *name;
        long value;
    } samples[] = {
        {"requests_total{route=\"/min-hp\",status=\"200\"}", 2},
        {"requests_total{route=\"other\",status=\"404\"}", 1},
        {"request_duration_seconds_bucket{route=\"/min-hp\",le=\"30\"}", 2},
        {"request_duration_seconds_count{route=\"/min-hp/batch\"}", 1},
        {"cells_solved_total", 20},
        {"memory_limit_bytes", 1L << 30},
        {"build_info{version=\"" MINHP_VERSION "\",kernel=\"portable\"}", 1},
    };
    for (size_t k = 0; k < COUNT_OF(samples); k++) {
        await_metric(&server, samples[k].name, samples[k].value);
    }
    struct reply scrape = get(&server, "/metrics");
    ck_assert(!strstr(scrape.body, "secret"));
    server_stop(&server);
}

/* Connections that are open together are spread over all workers. */
SERVER_TEST(workers_add_up_in_the_metrics_and_share_no_id_or_line) {
    enum { CLIENTS = 2 * SEVERAL_THREADS, REQUESTS = 25 * CLIENTS };
    struct process server;
    server_start(&server, (struct launch){0});
    int clients[CLIENTS];
    for (size_t k = 0; k < CLIENTS; k++) {
        clients[k] = connect_to(&server);
    }
    for (size_t k = 0; k < REQUESTS; k++) {
        send_post(clients[k % CLIENTS], "/min-hp", "", span_of(EXAMPLE));
    }
    char ids[REQUESTS][64];
    for (size_t k = 0; k < REQUESTS; k++) {
        struct reply reply = read_reply(clients[k % CLIENTS]);
        snprintf(ids[k], sizeof ids[k], "\"%s\"", request_id(&reply));
        for (size_t other = 0; other < k; other++) {
            EXPECT(strcmp(ids[other], ids[k]) != 0, "%s was given twice", ids[k]);
        }
    }
    for (size_t k = 0; k < CLIENTS; k++) {
        ck_assert_int_eq(metric_on(clients[k], "requests_total{route=\"/min-hp\",status=\"200\"}"),
                         REQUESTS);
        ck_assert_int_eq(metric_on(clients[k], "cells_solved_total"), 9L * REQUESTS);
        close(clients[k]);
    }
    await_metric(&server, "request_duration_seconds_count{route=\"/min-hp\"}", REQUESTS);
    server_stop(&server);
    expect_json_lines(process_errors(&server));
    for (size_t k = 0; k < REQUESTS; k++) {
        EXPECT_HAS(server.text, ids[k]);
    }
}
