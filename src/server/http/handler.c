#include "server/http/handler.h"

#include "base/utf8.h"
#include "job/price.h"
#include "server/http/handoff.h"
#include "server/http/head.h"
#include "server/http/pressure.h"
#include "server/http/reply.h"
#include "server/http/turn.h"
#include "server/http/upload.h"

static void copy_cut(char *copy, size_t capacity, struct span text) {
    size_t size = span_size(text) < capacity ? span_size(text) : capacity - 1;
    memcpy(copy, text.at, size);
    copy[size] = '\0';
}

static bool check_route(const struct request *request, const char *path, struct problem *problem) {
    if (request->record.route == ROUTE_UNKNOWN) {
        return fail(problem, PROBLEM_NOT_FOUND,
                    "There is nothing at `%s%s`. Grids go to POST /min-hp, and GET /openapi.yaml "
                    "lists all routes.",
                    excerpt_of(span_of(path)).text, request->nul_in_path ? "%00" : "");
    }
    const struct route_kind *route = &route_kinds[request->record.route];
    const char *method = request->record.method;
    bool allowed = route->post ? strcmp(method, "POST") == 0
                               : strcmp(method, "GET") == 0 || strcmp(method, "HEAD") == 0;
    return allowed || request->preflight ||
           fail(problem, PROBLEM_METHOD_NOT_ALLOWED, "%s does not take %s. Use %s.", route->path,
                excerpt_of(span_of(method)).text,
                route->post ? "POST, with the input as the body" : "GET");
}

static bool has_job(const struct request *request) {
    return route_kinds[request->record.route].post && !request->preflight;
}

/* A client that asks before it uploads is spared an upload that would be turned away. */
static bool check_line(struct request *request, const struct head *head) {
    return !head->expects_continue || head->length <= LONGEST_CHEAP_BODY ||
           !admission_is_full(&request->service->admission) ||
           fail_refused(&request->job.problem, REFUSAL_LINE_FULL);
}

static bool check_head(struct request *request, const char *path, const struct head *head) {
    struct problem *problem = &request->job.problem;
    if (!head_check_framing(head, problem) || !check_route(request, path, problem)) {
        return false;
    }
    return !has_job(request) ||
           (head_check_media(head, problem) && upload_check_size(request, head->length) &&
            check_line(request, head));
}

struct taker {
    parameter_taker *take;
    void *context;
};

static enum MHD_Result pass_parameter(void *argument, enum MHD_ValueKind kind, const char *name,
                                      size_t name_size, const char *value, size_t value_size) {
    (void)kind;
    const struct taker *taker = argument;
    taker->take(taker->context, (struct span){name, name + name_size},
                value ? (struct span){value, value + value_size} : span_of(""));
    return MHD_YES;
}

/* A solver may call this too: libmicrohttpd leaves a suspended connection as it is. */
static void each_parameter(void *http, parameter_taker *take, void *context) {
    MHD_get_connection_values_n(http, MHD_GET_ARGUMENT_KIND, pass_parameter,
                                &(struct taker){take, context});
}

static void fill_request(struct request *request, const char *path, const char *method,
                         const struct head *head) {
    struct record *record = &request->record;
    copy_cut(record->id, sizeof record->id, head->request_id);
    copy_cut(record->trace_id, sizeof record->trace_id, head->trace_id);
    copy_cut(record->method, sizeof record->method, span_of(method));
    record->route = request->nul_in_path ? ROUTE_UNKNOWN : route_find(path, &request->asset);
    request->preflight = request->service->config->cors_origin && strcmp(method, "OPTIONS") == 0;
    request->bad_coding = head->bad_encoding.at != NULL;
    request->promised = (size_t)head->length;
    request->job.body.gzip = head->gzip;
    request->job.body.label = head->label;
    request->job.is_batch = record->route == ROUTE_BATCH;
    request->job.query.each = each_parameter;
    request->job.query.source = request->connection->http;
}

/* libmicrohttpd closes the connection after an answer that comes before the body's end. So a bad
 * request is answered early only if it sent `Expect: 100-continue`, or if that end cannot be
 * found. */
static enum MHD_Result take_head(struct request *request, const char *path, const char *method,
                                 const char *version) {
    struct head head;
    head_read(request->connection->http, &head);
    fill_request(request, path, method, &head);
    if (head.chunked && strcmp(version, MHD_HTTP_VERSION_1_0) == 0) {
        /* HTTP/1.0 has no chunks, so a proxy may disagree on where this ends (RFC 9112, 6.1). */
        connection_close_after_response(request->connection);
    }
    bool good = check_head(request, path, &head);
    if (!good && (head.bad_framing || head.expects_continue)) {
        connection_close_after_response(request->connection);
        return reply_send(request);
    }
    if (good && has_job(request)) {
        upload_start(request);
    } else {
        connection_enter(request->connection, STATE_DISCARDING);
    }
    return MHD_YES;
}

static enum MHD_Result take_end_of_body(struct request *request) {
    request->is_whole = true;
    if (request_state(request) == STATE_UPLOADING) {
        handoff_begin(request);
    }
    return state_is_suspended(request_state(request)) ? MHD_YES : reply_send(request);
}

static enum MHD_Result advance(void *unused, struct MHD_Connection *http, const char *path,
                               const char *method, const char *version, const char *data,
                               size_t *size, void **context) {
    (void)unused;
    (void)http;
    struct request *request = request_on(*context);
    switch (state_of(*context)) {
    case STATE_HEAD:
        return take_head(request, path, method, version);
    case STATE_UPLOADING:
    case STATE_DISCARDING:
        if (*size == 0) {
            return take_end_of_body(request);
        }
        if (upload_take(request, (struct span){data, data + *size})) {
            *size = 0;
        }
        return request_state(request) == STATE_CLOSING ? MHD_NO : MHD_YES;
    case STATE_SOLVED:
        return reply_send(request);
    default:
        return MHD_NO;
    }
}

const struct callbacks handler_callbacks = {
    .request_size = sizeof(struct request),
    .begin = request_begin,
    .advance = advance,
    .end = request_end,
    .interrupt = pressure_interrupt,
    .tend = pressure_tend,
};
