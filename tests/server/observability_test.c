/* The log and the metrics. */
#include "server/net/listener.h"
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
    EXPECT_HAS(log, "\"bytes_in\":22,\"bytes_out\":35,\"rows\":2,\"cols\":3,\"cells\":6,"
                    "\"peer\":\"127.0.0.1\"}");
    EXPECT_HAS(log, "\"status\":422,\"code\":\"invalid_cell\"");
    ck_assert(!strstr(log, "-31337") && !strstr(log, "31337.5") && !strpbrk(log, "\xFF\x1B"));
    expect_json_lines(log);
}

#define TRACE "4bf92f3577b34da6a3ce929d0e0e4736"
#define PARENT "00f067aa0ba902b7"
#define TRACEPARENT(value) "traceparent: " value "\r\n"

SERVER_TEST(only_a_valid_traceparent_reaches_the_log) {
    static const struct {
        const char *headers;
        bool valid;
    } cases[] = {
        {TRACEPARENT("00-" TRACE "-" PARENT "-01"), true},
        {"", false},
        {"TraceParent: 01-" TRACE "-" PARENT "-00-more \r\n", true},
        {TRACEPARENT("00-" TRACE "-" PARENT "-01-more"), false},
        {TRACEPARENT("01-" TRACE "-" PARENT "-01more"), false},
        {TRACEPARENT("ff-" TRACE "-" PARENT "-01"), false},
        {TRACEPARENT("00-" TRACE "-" PARENT "-1"), false},
        {TRACEPARENT("00-" TRACE "-0000000000000000-01"), false},
        {TRACEPARENT("00-00000000000000000000000000000000-" PARENT "-01"), false},
        {TRACEPARENT("00-4BF92F3577B34DA6A3CE929D0E0E4736-" PARENT "-01"), false},
        {TRACEPARENT("00-" TRACE "-" PARENT "-01") TRACEPARENT("00-" TRACE "-" PARENT "-01"),
         false},
    };
    struct process server;
    server_start(&server, (struct launch){0});
    int fd = connect_to(&server);
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        send_post(fd, "/min-hp", cases[k].headers, span_of("-5"));
        expect_reply(fd, 200, "\"min_hp\":6,");
    }
    close(fd);
    server_stop(&server);
    const char *at = process_errors(&server);
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        const char *peer = "\"peer\":\"127.0.0.1\"";
        EXPECT_HAS(at, peer);
        at = strstr(at, peer) + strlen(peer);
        EXPECT(span_starts(span_of(at), cases[k].valid ? ",\"trace_id\":\"" TRACE "\"}" : "}"),
               "%s", cases[k].headers);
    }
}

TEST(a_peer_is_named_as_its_own_machine_would) {
    static const char *const names[][2] = {{"192.0.2.7", "192.0.2.7"},
                                           {"::ffff:192.0.2.7", "192.0.2.7"},
                                           {"2001:db8:0::7", "2001:db8::7"}};
    for (size_t k = 0; k < COUNT_OF(names); k++) {
        struct address address;
        char name[INET6_ADDRSTRLEN];
        ck_assert(address_parse(names[k][0], 1, &address));
        address_name(&address, name);
        ck_assert_str_eq(name, names[k][1]);
    }
}

SERVER_TEST(a_batch_s_items_are_counted_once_and_only_if_it_is_answered) {
    struct buffer batch = {0};
    for (size_t k = 0; k < 5000; k++) {
        buffer_put(&batch, k == 0 ? "[[[0]],[]" : ",[]");
    }
    buffer_put(&batch, "]");
    struct process server;
    server_start(&server, (struct launch){0});
    ck_assert_int_eq(metric(&server, "batch_items_total{outcome=\"failed\"}"), 0);
    EXPECT_REPLY(post(&server, "/min-hp/batch", "", buffer_span(&batch)), 200, "results");
    EXPECT_REPLY(post(&server, "/min-hp/batch", "", span_of("[[],")), 400, "invalid_json");
    EXPECT_REPLY(post(&server, "/min-hp/batch", "", span_of("[]")), 200, "results");
    ck_assert_int_eq(metric(&server, "batch_items_total{outcome=\"solved\"}"), 1);
    ck_assert_int_eq(metric(&server, "batch_items_total{outcome=\"failed\"}"), 5000);
    server_stop(&server);
    ck_assert(process_logged(&server, "\"items\":5001,\"items_failed\":5000,"));
    ck_assert(process_logged(&server, "\"items\":0,\"items_failed\":0,"));
    buffer_free(&batch);
}

SERVER_TEST(the_series_that_alerts_use_start_at_zero) {
    static const char *const routes[] = {"/min-hp", "/min-hp/batch"};
    static const int statuses[] = {0, 200, 400, 405, 408, 413, 415, 422, 503};
    struct process server;
    server_start(&server, (struct launch){0});
    struct reply scrape = get(&server, "/metrics");
    for (size_t k = 0; k < COUNT_OF(routes) * COUNT_OF(statuses); k++) {
        char line[96];
        snprintf(line, sizeof line, "minhp_requests_total{route=\"%s\",status=\"%d\"} 0\n",
                 routes[k % COUNT_OF(routes)], statuses[k / COUNT_OF(routes)]);
        EXPECT_HAS(scrape.body, line);
    }
    server_stop(&server);
}

static double process_metric(int fd, const char *name) {
    char start[64];
    snprintf(start, sizeof start, "\nprocess_%s ", name);
    send_text(fd, "GET /metrics HTTP/1.1\r\nHost: test\r\n\r\n");
    struct reply scrape = read_reply(fd);
    EXPECT_HAS(scrape.body, start);
    return strtod(strstr(scrape.body, start) + strlen(start), NULL);
}

SERVER_TEST(the_process_s_metrics_follow_the_process) {
    double before = (double)time(NULL);
    struct process server;
    server_start(&server, (struct launch){.open_files = 200});
    int fd = connect_to(&server);
    double started = process_metric(fd, "start_time_seconds");
    ck_assert(started >= before && started <= (double)time(NULL));
    ck_assert_double_eq(process_metric(fd, "max_fds"), 200);

    double descriptors = process_metric(fd, "open_fds");
    double seconds = process_metric(fd, "cpu_seconds_total");
    double resident = process_metric(fd, "resident_memory_bytes");
    int upload = start_part(&server, "/min-hp", 32 * MIB, 16 * MIB);
    ck_assert_double_eq(process_metric(fd, "open_fds"), descriptors + 1);
    WAIT_UNTIL(process_metric(fd, "resident_memory_bytes") > resident + 15 * MIB);
    ck_assert_double_gt(process_metric(fd, "cpu_seconds_total"), seconds);
    close(upload);
    close(fd);
    server_stop(&server);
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

SERVER_TEST(error_responses_are_counted_by_code_from_zero) {
    struct process server;
    server_start(&server, (struct launch){0});
    ck_assert_int_eq(metric(&server, "problems_total{code=\"no_route\"}"), 0);
    EXPECT_REPLY(post(&server, "/min-hp?walls=1", "", span_of("[[1]]")), 422, "no_route");
    EXPECT_REPLY(post(&server, "/min-hp/batch?walls=1", "", span_of("[[[1]]]")), 200, "no_route");
    EXPECT_REPLY(get(&server, "/absent"), 404, "not_found");
    ck_assert_int_eq(metric(&server, "problems_total{code=\"no_route\"}"), 1);
    ck_assert_int_eq(metric(&server, "problems_total{code=\"not_found\"}"), 1);
    ck_assert_int_eq(metric(&server, "problems_total{code=\"invalid_cell\"}"), 0);
    server_stop(&server);
}
