/* Routes, headers and framing, over real sockets. */
#include "support/client.h"
#include "support/grids.h"

#include <microhttpd.h>
#include <signal.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define POST "POST /min-hp HTTP/1.1\r\nHost: test\r\n"
#define PLAIN POST "Content-Length: 6\r\n\r\n[[-5]]"
#define CHUNKED POST "Transfer-Encoding: Chunked\r\n\r\n3\r\n[[-\r\n4\r\n12]]\r\n0\r\n\r\n"

SERVER_TEST(routes_methods_and_media) {
    static const struct {
        const char *request;
        int status;
        const char *part;
    } cases[] = {
        {"GET /healthz HTTP/1.0\r\n\r\n", 200, "ok"},
        {"GET http://test/readyz?x HTTP/1.1\r\nHost: test\r\n\r\n", 200, "ok"},
        {"GET HTTPS://test:8443/readyz HTTP/1.1\r\nHost: test:8443\r\n\r\n", 200, "ok"},
        {"GET /openapi.yaml HTTP/1.0\r\n\r\n", 200, "openapi: 3.1"},
        {"GET / HTTP/1.0\r\n\r\n", 200, "Content-Security-Policy: default-src 'none'"},
        {"GET /web/missing.js HTTP/1.0\r\n\r\n", 404, "not_found"},
        {"GET /%FF%22 HTTP/1.0\r\n\r\n", 404, "`/\xEF\xBF\xBD\\\"`"},
        {"GET /min-hp HTTP/1.0\r\n\r\n", 405, "Allow: POST\r\n"},
        {"OPTIONS /min-hp HTTP/1.0\r\n\r\n", 405, "application/problem+json"},
        {"DELETE /healthz HTTP/1.0\r\n\r\n", 405, "Allow: GET, HEAD\r\n"},
        {"POST /min-hp HTTP/1.0\r\n\r\n", 400, "empty_body"},
        {"POST /min-hp?check=%00 HTTP/1.0\r\nContent-Length: 5\r\n\r\n[[0]]", 422,
         "invalid_option"},
        {"POST /min-hp?check=&check=%00x HTTP/1.0\r\nContent-Length: 5\r\n\r\n[[0]]", 422,
         "invalid_option"},
        {"POST /min-hp?walls%00=0 HTTP/1.0\r\nContent-Length: 5\r\n\r\n[[0]]", 422,
         "\"fields\":[\"walls\xEF\xBF\xBD\"]"},
        {"POST /min-hp?walls=%33&ignore=50% HTTP/1.0\r\nContent-Length: 5\r\n\r\n[[0]]", 422,
         "hexadecimal"},
        {"POST /min-hp/batch?walls=3%x0 HTTP/1.0\r\nContent-Length: 2\r\n\r\n[]", 422,
         "hexadecimal"},
        {"POST /min-hp?&walls=%30 HTTP/1.0\r\nContent-Length: 5\r\n\r\n[[0]]", 422, "no_route"},
        {"POST /min-hp?format=svg HTTP/1.0\r\nContent-Length: 5\r\n\r\n[[0]]", 200,
         "image/svg+xml"},
        {"POST /min-hp/batch HTTP/1.0\r\nContent-Length: 2\r\n\r\n[]", 200, "\"results\":[]"},
        {POST "Content-Type: Multipart/Form-Data; boundary=x\r\n\r\n", 415, "--data-binary"},
        {POST "Content-Encoding: br\r\nContent-Length: 1\r\n\r\nx", 415, "`br`"},
        {POST "Content-Encoding: gzip, gzip\r\n\r\n", 415, "unsupported_media"},
        {POST "Content-Encoding: GZip\r\nContent-Length: 2\r\n\r\nxx", 400, "invalid_encoding"},
        {POST "Content-Encoding: X-gzip\r\nContent-Length: 2\r\n\r\n-5", 400, "invalid_encoding"},
        {POST "Content-Encoding: gzip\r\nContent-Encoding: x-gzip\r\n\r\n", 415, "`x-gzip`"},
        {POST "Content-Encoding: identity\r\nContent-Length: 2\r\n\r\n-5", 200, "\"min_hp\":6"},
        {POST "Content-Type: application/x+JSON ; v=1\r\nContent-Length: 1\r\n\r\n5", 400,
         "invalid_json"},
        {POST "Content-Type: application/x-www-form-urlencoded\r\nContent-Length: 3\r\n\r\n5,6",
         422, "not_a_grid"},
        {POST "Content-Length: 2\r\nContent-Length: 2\r\n\r\n-5", 200, "\"min_hp\":6"},
    };
    struct process server;
    server_start(&server, (struct launch){0});
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        EXPECT_REPLY(exchange(&server, cases[k].request), cases[k].status, cases[k].part);
    }
    ck_assert_int_eq(exchange(&server, "GET /healthz HTTP/1.1\r\n\r\n").status, 400);
    ck_assert_int_eq(exchange(&server, POST "host: other\r\nContent-Length: 1\r\n\r\n5").status,
                     400);
    /* Newer versions of libmicrohttpd refuse this one themselves. */
    int status = get(&server, "/healthz%00x").status;
    ck_assert(status == 404 || status == 400);
    server_stop(&server);
}

SERVER_TEST(only_a_415_for_a_coding_names_the_accepted_ones) {
    struct process server;
    server_start(&server, (struct launch){0});
    int fd = connect_to(&server);
    send_post(fd, "/min-hp", "Content-Encoding: br\r\n", span_of("x"));
    expect_reply(fd, 415, "Accept-Encoding: gzip\r\n");
    send_post(fd, "/min-hp", "Content-Type: multipart/form-data\r\n", span_of("x"));
    struct reply multipart = read_reply(fd);
    ck_assert(multipart.status == 415 && !strstr(multipart.head, "Accept-Encoding"));
    close(fd);
    server_stop(&server);
}

/* Copies the ETag of a built-in file, with its quotes. */
static void get_tag(const struct process *server, const char *target, char tag[64]) {
    struct reply reply = get(server, target);
    EXPECT_HAS(reply.head, "ETag: \"");
    ck_assert_int_eq(sscanf(strstr(reply.head, "ETag: "), "ETag: %63s", tag), 1);
}

SERVER_TEST(a_built_in_file_that_the_client_has_gets_304) {
    static const char *const around[][2] = {
        {"", ""}, {"W/", ""}, {"\"other\"\r\nIf-None-Match: ", ""}, {"\"other\", ", ", \"more\""}};
    struct process server;
    server_start(&server, (struct launch){0});
    char tag[64];
    char other[64];
    get_tag(&server, "/web/main.js", tag);
    get_tag(&server, "/", other);
    int fd = connect_to(&server);
    for (size_t k = 0; k <= COUNT_OF(around); k++) {
        send_text(fd, "GET /web/main.js HTTP/1.1\r\nHost: test\r\nIf-None-Match: ");
        send_text(fd, k < COUNT_OF(around) ? around[k][0] : "*");
        send_text(fd, k < COUNT_OF(around) ? tag : "");
        send_text(fd, k < COUNT_OF(around) ? around[k][1] : "");
        send_text(fd, "\r\n\r\n");
        struct reply reply = read_head(fd);
        EXPECT_REPLY(reply, 304, tag);
        ck_assert(!strstr(reply.head, "Content-Length: 0"));
    }
    send_text(fd, "GET /web/main.js HTTP/1.1\r\nHost: test\r\nIf-None-Match: ");
    send_text(fd, other);
    send_text(fd, "\r\n\r\n");
    expect_reply(fd, 200, "import");
    close(fd);
    server_stop(&server);
}

/* libmicrohttpd 1.0.1 refuses it, in HTML. */
SERVER_TEST(a_chunk_extension_is_passed_over) {
    struct process server;
    server_start(&server, (struct launch){0});
    struct reply reply =
        exchange(&server, POST "Transfer-Encoding: chunked\r\n\r\n2;x=y\r\n-5\r\n0\r\n\r\n");
    bool refuses = strcmp(MHD_get_version(), "1.0.1") == 0;
    EXPECT_REPLY(reply, refuses ? 400 : 200, refuses ? "<html>" : "\"min_hp\":6,");
    server_stop(&server);
}

SERVER_TEST(a_folded_length_is_refused_unless_the_library_unfolds_it) {
    bool unfolds = MHD_get_version()[0] != '0';
    struct process server;
    server_start(&server, (struct launch){0});
    EXPECT_REPLY(exchange(&server, POST "Content-Length:\r\n 2\r\n\r\n-5"), unfolds ? 200 : 400,
                 unfolds ? "\"min_hp\":6," : "invalid_framing");
    server_stop(&server);
}

SERVER_TEST(http_1_0_with_chunks_is_answered_and_closed) {
    struct process server;
    server_start(&server, (struct launch){0});
    int fd = connect_to(&server);
    send_text(fd, "POST /min-hp HTTP/1.0\r\nConnection: keep-alive\r\n"
                  "Transfer-Encoding: chunked\r\n\r\n2\r\n-5\r\n0\r\n\r\n" PLAIN);
    expect_reply(fd, 200, "\"min_hp\":6,");
    expect_closed(fd);
    server_stop(&server);
}

SERVER_TEST(pipelined_requests_are_answered_in_order) {
    struct process server;
    server_start(&server, (struct launch){0});
    int fd = connect_to(&server);
    send_text(fd,
              PLAIN CHUNKED "HEAD /openapi.yaml HTTP/1.1\r\nHost: test\r\n\r\n"
                            "POST /x HTTP/1.1\r\nHost: test\r\nContent-Length: 2\r\n\r\n[]" PLAIN);
    shutdown(fd, SHUT_WR);
    expect_reply(fd, 200, "\"min_hp\":6,");
    expect_reply(fd, 200, "\"min_hp\":13,");
    EXPECT_REPLY(read_head(fd), 200, "application/yaml");
    expect_reply(fd, 404, "not_found");
    expect_reply(fd, 200, "\"min_hp\":6,");
    expect_closed(fd);
    server_stop(&server);
}

SERVER_TEST_EACH(a_request_may_be_split_at_any_byte, 2) {
    struct span request = span_of(_i ? CHUNKED : PLAIN);
    struct process server;
    server_start(&server, (struct launch){0});
    int fd = connect_to(&server);
    for (const char *cut = request.at + 1; cut < request.end; cut++) {
        send_bytes(fd, (struct span){request.at, cut});
        /* Once a later request has been answered, the first part has been read on its own,
         * for certain if there is one worker. */
        EXPECT_REPLY(get(&server, "/healthz"), 200, "ok");
        send_bytes(fd, (struct span){cut, request.end});
        expect_reply(fd, 200, _i ? "\"min_hp\":13," : "\"min_hp\":6,");
    }
    close(fd);
    server_stop(&server);
}

SERVER_TEST(expect_gets_a_go_ahead_or_an_early_refusal) {
    struct process server;
    server_start(&server, (struct launch){LIST("--max-body", "1K")});
    int fd = connect_to(&server);
    send_head(fd, "/min-hp", "Expect: 100-continue\r\n", 6);
    EXPECT_REPLY(read_head(fd), 100, "Continue");
    send_text(fd, "[[-5]]");
    expect_reply(fd, 200, "\"min_hp\":6,");
    send_head(fd, "/min-hp", "Expect: 100-continue\r\n", 1025);
    expect_reply(fd, 413, "\"limit\":1024,\"limit_name\":\"max-body\"");
    expect_closed(fd);
    server_stop(&server);
}

SERVER_TEST(a_client_that_is_still_uploading_gets_its_error) {
    struct buffer body = padded_body(16 << 20);
    struct span fitting = {buffer_span(&body).end - 1024, buffer_span(&body).end};
    struct process server;
    server_start(&server, (struct launch){LIST("--max-body", "1K")});
    int fd = connect_to(&server);
    send_post(fd, "/min-hp", "", buffer_span(&body));
    expect_reply(fd, 413, "max-body");
    send_text(fd, POST "Transfer-Encoding: chunked\r\n\r\n1000000\r\n");
    send_bytes(fd, buffer_span(&body));
    send_text(fd, "\r\n0\r\n\r\n");
    expect_reply(fd, 413, "max-body");
    send_post(fd, "/min-hp", "", fitting);
    expect_reply(fd, 200, PADDED_ANSWER);
    close(fd);
    EXPECT_REPLY(post(&server, "/min-hp", "Expect: 100-continue\r\n", buffer_span(&body)), 413,
                 "max-body");
    server_stop(&server);
    buffer_free(&body);
}

SERVER_TEST(ambiguous_framing_is_refused_and_the_connection_closed) {
    static const char *const heads[] = {
        "Content-Length: 5\r\nTransfer-Encoding: chunked",
        "Content-Length: 5\r\nContent-Length: 6",
        "Transfer-Encoding: gzip, chunked",
        "Transfer-Encoding: chunked\r\nTransfer-Encoding: chunked",
        "Content-Length : 15",
        "Content-Length: 5\r\nTransfer-Encoding:\r\n chunked",
    };
    struct process server;
    server_start(&server, (struct launch){0});
    for (size_t k = 0; k < COUNT_OF(heads); k++) {
        char request[256];
        snprintf(request, sizeof request, POST "%s\r\n\r\n5\r\n[[1]]\r\n0\r\n\r\n" PLAIN, heads[k]);
        int fd = connect_to(&server);
        send_text(fd, request);
        struct reply reply = read_reply(fd);
        /* Newer versions of libmicrohttpd refuse some of these themselves. */
        EXPECT(reply.status / 100 >= 4 &&
                   (reply.body[0] != '{' || strstr(reply.body, "invalid_framing")),
               "%s: %s", heads[k], reply.head);
        expect_closed(fd);
    }
    server_stop(&server);
}

SERVER_TEST_EACH(exactly_128_or_256_connections_of_a_worker_ready_at_once, 2) {
    int clients[256 * SEVERAL_THREADS];
    long count = (128L << _i) * (long)server_threads;
    struct process server;
    server_start(&server, (struct launch){0});
    for (long k = 0; k < count; k++) {
        clients[k] = connect_to(&server);
    }
    await_metric(&server, "connections", count + 1);
    kill(server.pid, SIGSTOP);
    ck_assert_int_eq(waitpid(server.pid, NULL, WUNTRACED), server.pid);
    for (long k = 0; k < count; k++) {
        send_text(clients[k], PLAIN);
    }
    kill(server.pid, SIGCONT);
    for (long k = 0; k < count; k++) {
        expect_reply(clients[k], 200, "\"min_hp\":6,");
        close(clients[k]);
    }
    server_stop(&server);
}

TEST_EACH_KERNEL(a_large_grid_is_exact_on_each_kernel) {
    minhp_grid grid = grid_deadly(700, 900, 1);
    struct buffer body = {0};
    put_grid_json(&body, &grid, ", ");
    char wanted[64];
    snprintf(wanted, sizeof wanted, "{\"min_hp\":%d,\"rows\":700,", (int)plain_min_hp(&grid));
    struct process server;
    server_start(&server, (struct launch){LIST("--kernel", kernel->name)});
    EXPECT_REPLY(post(&server, "/min-hp?path", "", buffer_span(&body)), 200, wanted);
    server_stop(&server);
    buffer_free(&body);
    grid_free(&grid);
}

SERVER_TEST(cors_covers_preflight_and_errors) {
    const char *allowed = "Access-Control-Allow-Origin: https://game.example\r\n";
    struct process server;
    server_start(&server, (struct launch){LIST("--cors-origin", "https://game.example")});
    struct reply preflight = exchange(&server, "OPTIONS /min-hp/batch HTTP/1.0\r\n\r\n");
    EXPECT_REPLY(preflight, 204, allowed);
    EXPECT_HAS(preflight.head, "Access-Control-Allow-Methods: POST");
    EXPECT_HAS(preflight.head, "Access-Control-Allow-Headers: Content-Type");
    EXPECT_REPLY(exchange(&server, PLAIN), 200, allowed);
    EXPECT_REPLY(exchange(&server, "OPTIONS /x HTTP/1.0\r\n\r\n"), 404, allowed);
    server_stop(&server);
}

TEST(an_origin_that_no_browser_sends_gets_a_warning) {
    static const struct {
        const char *origin;
        bool warned;
    } cases[] = {
        {"https://game.example:443", true},
        {"http://game.example:80", true},
        {"http://[::1]:80", true},
        {"https://game.example:", true},
        {"http://game.example:08080", true},
        {"http://game.example:65536", true},
        {"http://game.example:80x", true},
        {"http://:8080", true},
        {"file://game", true},
        {"https://game.example", false},
        {"https://game.example:80", false},
        {"http://[::1]", false},
        {"capacitor://localhost", false},
        {"*", false},
    };
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        struct process server;
        server_start(&server, (struct launch){LIST("--cors-origin", cases[k].origin)});
        server_stop(&server);
        EXPECT(process_logged(&server, "no browser can match") == cases[k].warned, "%s",
               cases[k].origin);
    }
}

TEST(a_query_a_header_and_a_cookie_may_be_as_long_as_the_docs_say) {
    static const struct {
        const char *before, *after;
        size_t longest;
        int refusal;
    } parts[] = {{"GET /healthz?x=", " HTTP/1.1", 32000, 414},
                 {"GET /healthz HTTP/1.1\r\nX-Long: ", "", 32000, 431},
                 {"GET /healthz HTTP/1.1\r\nCookie: x=", "", 16000, 431}};
    struct process server;
    server_start(&server, (struct launch){0});
    for (size_t k = 0; k < 2 * COUNT_OF(parts); k++) {
        struct buffer head = {0};
        buffer_put(&head, parts[k / 2].before);
        put_repeated(&head, "1", parts[k / 2].longest + k % 2 * 1500);
        buffer_printf(&head, "%s\r\nHost: x\r\n\r\n", parts[k / 2].after);
        int fd = connect_to(&server);
        send_bytes(fd, buffer_span(&head));
        ck_assert_int_eq(read_head(fd).status, k % 2 ? parts[k / 2].refusal : 200);
        close(fd);
        buffer_free(&head);
    }
    server_stop(&server);
}
