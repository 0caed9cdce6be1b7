#include "server/http/reply.h"

#include "output/json.h"
#include "server/http/head.h"

#include <assert.h>

#define PROBLEM_TYPE "application/problem+json"
#define PAGE_POLICY                                                                                \
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "                \
    "img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

enum { MOST_HEADERS = 10 };

static_assert((int)ROUTES == (int)METRIC_ROUTES, "the metrics have a label for each route");

const struct advice http_advice = {
    {"skip_rows=", "skip_cols=", "exit="},
    {
        [HINT_SEVERAL_GRIDS] = "Several grids go to /min-hp/batch, in one array.",
        [HINT_CONTEST_CASES] = ("If this is contest input with several cases, post one at a time. "
                                "If the first lines are no rooms, `skip_rows=N` leaves them out."),
        [HINT_ONE_GRID] = "A single grid goes to /min-hp.",
        [HINT_CHANGED_ON_THE_WAY] =
            "With curl, send a file as --data-binary @FILE: -d drops its line ends.",
        [HINT_GZIP] = "Or send it with Content-Encoding: gzip.",
        [HINT_NOT_GZIP] =
            ("Send the whole file unchanged, with --data-binary in curl, or leave out "
             "Content-Encoding."),
        [HINT_SHELL_QUOTES] =
            "A shell may have changed the quotes, as Windows cmd does. Sending a file avoids that.",
        [HINT_NOT_JSON] =
            "Send a text grid as text/csv. curl reads a file with --data-binary @FILE.",
        [HINT_LABELS] = ("If the text has titles or labels, `skip_rows=N` leaves out its first N "
                         "lines, and `skip_cols=N` the first N cells of each row."),
    }};

struct reply {
    unsigned status;
    enum problem_code code;
    struct span body;
    size_t header_count;
    const char *headers[MOST_HEADERS][2];
};

static void add_header(struct reply *reply, const char *name, const char *value) {
    assert(reply->header_count < MOST_HEADERS);
    reply->headers[reply->header_count][0] = name;
    reply->headers[reply->header_count++][1] = value;
}

static void set_body(struct reply *reply, unsigned status, const char *type, struct span body) {
    reply->status = status;
    reply->body = body;
    add_header(reply, "Content-Type", type);
}

static const char *allowed_methods(const struct service *service, size_t route) {
    if (service->config->cors_origin) {
        return route_kinds[route].post ? "POST, OPTIONS" : "GET, HEAD, OPTIONS";
    }
    return route_kinds[route].post ? "POST" : "GET, HEAD";
}

/* The text goes into `out`. It is not charged, so that an error goes out on a full budget too. */
static void describe_problem(const struct problem *problem, const struct id *id, struct buffer *out,
                             struct reply *reply) {
    assert(!out->data);
    enum problem_code code = problem->code;
    out->account = NULL;
    json_put_problem(out, problem, id);
    buffer_put(out, "\n");
    struct span body = buffer_span(out);
    if (out->failed) {
        code = PROBLEM_OVERLOADED;
        body = span_of("{\"type\":\"urn:min-hp:overloaded\",\"title\":\"Overloaded\","
                       "\"status\":503,\"code\":\"overloaded\","
                       "\"detail\":\"The server is out of memory. Try again shortly.\"}\n");
    }
    reply->code = code;
    set_body(reply, problem_kinds[code].status, PROBLEM_TYPE, body);
    if (code == PROBLEM_OVERLOADED) {
        add_header(reply, "Retry-After", "1");
    }
}

static void describe_preflight(const struct service *service, size_t route, struct reply *reply) {
    reply->status = MHD_HTTP_NO_CONTENT;
    reply->body = span_of("");
    add_header(reply, "Allow", allowed_methods(service, route));
    add_header(reply, "Access-Control-Allow-Methods", allowed_methods(service, route));
    add_header(reply, "Access-Control-Allow-Headers",
               "Content-Type, Content-Encoding, X-Request-Id, Authorization, *");
    add_header(reply, "Access-Control-Max-Age", "7200");
}

/* A 304 is given the body too: libmicrohttpd does not send it, but takes Content-Length from it. */
static void describe_asset(const struct request *request, struct reply *reply) {
    const struct asset *asset = request->asset;
    const char *bytes = (const char *)asset->bytes;
    unsigned status =
        head_has_tag(request->connection->http, asset->tag) ? MHD_HTTP_NOT_MODIFIED : MHD_HTTP_OK;
    set_body(reply, status, asset_type(asset), (struct span){bytes, bytes + asset->size});
    add_header(reply, "ETag", asset->tag);
    add_header(reply, "Content-Security-Policy", PAGE_POLICY);
    add_header(reply, "X-Content-Type-Options", "nosniff");
    add_header(reply, "Cache-Control", "no-cache");
}

static struct snapshot snapshot_of(const struct service *service) {
    struct snapshot snapshot = {
        .version = minhp_version(),
        .kernel = service->config->job.kernel->name,
        .start_time = service->start_time,
        .waiting = service->admission.waiting,
        .queued = job_threads_queued(service->job_threads),
        .connections = service->pool.connections,
        .connections_limit = service->pool.max_connections,
        .connections_evicted = service->pool.evicted,
        .memory_used = service->budget.held,
        .memory_kept = service->budget.blocks.spare,
        .memory_limit = service->budget.limit,
        .log_lines_dropped = log_dropped(service->log),
    };
    for (size_t route = 0; route < ROUTES; route++) {
        snapshot.routes[route].name = route_kinds[route].path;
        snapshot.routes[route].solves = route_kinds[route].post;
    }
    return snapshot;
}

static void write_metrics(const struct service *service, struct job *job) {
    struct metrics sum = {0};
    for (size_t k = 0; k < worker_count(service->config); k++) {
        metrics_gather(&sum, &service->handlers[k].reporter.metrics);
    }
    struct snapshot snapshot = snapshot_of(service);
    assert(!job->response.data);
    job->response.account = NULL; /* a scrape matters most when the budget is full */
    metrics_write(&sum, &snapshot, &job->response);
    if (job->response.failed) {
        fail_no_memory(&job->problem);
    }
}

static void describe_answer(const struct request *request, struct reply *reply) {
    const struct job *job = &request->job;
    if (job_found_no_route(job)) {
        reply->code = PROBLEM_NO_ROUTE;
        set_body(reply, problem_kinds[reply->code].status, PROBLEM_TYPE,
                 buffer_span(&job->response));
    } else if (route_kinds[request->record.route].post) {
        set_body(reply, MHD_HTTP_OK, job->format->media_type, buffer_span(&job->response));
    } else if (request->record.route == ROUTE_METRICS) {
        set_body(reply, MHD_HTTP_OK, "text/plain; version=0.0.4; charset=utf-8",
                 buffer_span(&job->response));
    } else if (request->asset) {
        describe_asset(request, reply);
    } else {
        set_body(reply, MHD_HTTP_OK, "application/json", span_of("{\"status\":\"ok\"}\n"));
    }
}

static void describe_failure(struct request *request, struct reply *reply) {
    struct job *job = &request->job;
    buffer_free(&job->response);
    problem_advise(&job->problem, &http_advice);
    describe_problem(&job->problem, &job->question.id, &job->response, reply);
    if (reply->code == PROBLEM_METHOD_NOT_ALLOWED) {
        add_header(reply, "Allow", allowed_methods(request->service, request->record.route));
    } else if (reply->code == PROBLEM_UNSUPPORTED_MEDIA && request->bad_coding) {
        add_header(reply, "Accept-Encoding", "gzip");
    }
}

static void describe(struct request *request, struct reply *reply) {
    const struct service *service = request->service;
    struct job *job = &request->job;
    if (job->problem.code == PROBLEM_NONE && request->preflight) {
        describe_preflight(service, request->record.route, reply);
        return;
    }
    if (job->problem.code == PROBLEM_NONE && request->record.route == ROUTE_METRICS) {
        write_metrics(service, job);
    }
    if (job->problem.code == PROBLEM_NONE && request->record.route == ROUTE_READY &&
        service->pool.phase != PHASE_SERVING) {
        fail(&job->problem, PROBLEM_DRAINING, "This server is shutting down. Use another replica.");
    }
    if (job->problem.code == PROBLEM_NONE) {
        describe_answer(request, reply);
    } else {
        describe_failure(request, reply);
    }
}

/* The caller's id, or else one that is made up at the first call. */
static const char *request_id(struct request *request) {
    if (request->record.id[0] == '\0') {
        reporter_make_id(request->reporter, request->record.id);
    }
    return request->record.id;
}

void reply_report(struct request *request, const char *code) {
    struct record *record = &request->record;
    request_id(request);
    record->route_name = route_kinds[record->route].path;
    record->code = code ? code : record->code;
    report_end(request->reporter, record, request->connection->all->now - request->started);
}

static void add_common_headers(struct request *request, struct reply *reply) {
    const char *origin = request->service->config->cors_origin;
    add_header(reply, "X-Request-Id", request_id(request));
    if (origin) {
        add_header(reply, "Access-Control-Allow-Origin", origin);
        add_header(reply, "Access-Control-Expose-Headers", "X-Request-Id, Retry-After");
    }
    if (request->connection->lingers) {
        add_header(reply, "Connection", "close");
    }
}

static enum MHD_Result queue(struct MHD_Connection *http, const struct reply *reply) {
    struct MHD_Response *response = MHD_create_response_from_buffer(
        span_size(reply->body), (void *)reply->body.at, MHD_RESPMEM_PERSISTENT);
    if (!response) {
        return MHD_NO;
    }
    enum MHD_Result result = MHD_YES;
    for (size_t k = 0; k < reply->header_count && result == MHD_YES; k++) {
        result = MHD_add_response_header(response, reply->headers[k][0], reply->headers[k][1]);
    }
    result = result == MHD_YES ? MHD_queue_response(http, reply->status, response) : result;
    MHD_destroy_response(response);
    return result;
}

static void record_answer(struct request *request, const struct reply *reply) {
    struct record *record = &request->record;
    record->status = reply->status;
    record->code = problem_kinds[reply->code].name;
    record->bytes_out = reply->status == MHD_HTTP_NOT_MODIFIED ? 0 : span_size(reply->body);
    report_answer(request->reporter, record, reply->code);
}

enum MHD_Result reply_send(struct request *request) {
    struct reply reply = {0};
    if (connection_should_end(request->connection)) {
        connection_close_after_response(request->connection);
    }
    describe(request, &reply);
    add_common_headers(request, &reply);
    request->record.tally = request->job.tally;
    request->record.has_items = request->job.is_batch && reply.status == MHD_HTTP_OK;
    record_answer(request, &reply);
    pace_restart(&request->pace);
    connection_enter(request->connection, STATE_SENDING);
    return queue(request->connection->http, &reply);
}

static void put_message(struct buffer *out, const struct reply *reply, bool with_body) {
    char date[sizeof "Thu, 01 Jan 1970 00:00:00 GMT"] = "";
    strftime(date, sizeof date, "%a, %d %b %Y %H:%M:%S GMT",
             gmtime_r(&(time_t){time(NULL)}, &(struct tm){0}));
    buffer_printf(out, "HTTP/1.1 %u %s\r\nDate: %s\r\nContent-Length: %zu\r\n", reply->status,
                  MHD_get_reason_phrase_for(reply->status), date, span_size(reply->body));
    for (size_t k = 0; k < reply->header_count; k++) {
        buffer_printf(out, "%s: %s\r\n", reply->headers[k][0], reply->headers[k][1]);
    }
    buffer_put(out, "\r\n");
    buffer_append(out, reply->body.at, with_body ? span_size(reply->body) : 0);
}

/* This writes only once, without waiting. So a client whose socket is full of unread responses
 * loses this one. */
void reply_interrupt(struct request *request, const struct problem *problem) {
    struct connection *connection = request->connection;
    struct reply reply = {0};
    struct buffer body = {0};
    struct buffer message = {0};
    connection_close_after_response(connection);
    describe_problem(problem, &(struct id){.kind = ID_NONE}, &body, &reply);
    add_common_headers(request, &reply);
    record_answer(request, &reply);
    reply_report(request, NULL);
    put_message(&message, &reply, strcmp(request->record.method, "HEAD") != 0);
    if (!message.failed) {
        send(connection->fd, message.data, message.size, MSG_DONTWAIT | MSG_NOSIGNAL);
    }
    shutdown(connection->fd, SHUT_WR);
    buffer_free(&message);
    buffer_free(&body);
}
