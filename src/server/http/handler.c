#include "server/http/handler.h"

#include "base/utf8.h"
#include "server/http/handoff.h"
#include "server/http/reply.h"
#include "server/http/request.h"
#include "server/http/upload.h"
#include "server/net/worker.h"

void *handle_request_line(void *unused, const char *target, struct MHD_Connection *http) {
    (void)unused;
    struct connection *connection =
        MHD_get_connection_info(http, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    if (state_of(connection) != STATE_CLOSING) {
        request_start(connection);
        /* libmicrohttpd decodes %00 to a NUL, which cuts short the path that it passes on. */
        const char *nul = target ? strstr(target, "%00") : NULL;
        connection->request.nul_in_path = nul && !memchr(target, '?', (size_t)(nul - target));
    }
    return connection;
}

static void copy_cut(char *copy, size_t capacity, struct span text) {
    size_t size = span_size(text) < capacity ? span_size(text) : capacity - 1;
    memcpy(copy, text.at, size);
    copy[size] = '\0';
}

static bool check_route(const struct request *request, const char *path, struct problem *problem) {
    if (request->route == ROUTE_UNKNOWN) {
        return fail(problem, PROBLEM_NOT_FOUND,
                    "There is nothing at `%s%s`. Grids go to POST /min-hp, and GET /openapi.yaml "
                    "lists all routes.",
                    excerpt_of(span_of(path)).text, request->nul_in_path ? "%00" : "");
    }
    const struct route_kind *route = &route_kinds[request->route];
    const char *method = request->method;
    bool allowed = route->post ? strcmp(method, "POST") == 0
                               : strcmp(method, "GET") == 0 || strcmp(method, "HEAD") == 0;
    return allowed || request->preflight ||
           fail(problem, PROBLEM_METHOD_NOT_ALLOWED, "%s does not take %s. Use %s.", route->path,
                excerpt_of(span_of(method)).text,
                route->post ? "POST, with the input as the body" : "GET");
}

static bool has_job(const struct request *request) {
    return route_kinds[request->route].post && !request->preflight;
}

/* A client that asks before it uploads is spared an upload that would be turned away. */
static bool check_line(const struct service *service, const struct head *head,
                       struct problem *problem) {
    return !head->expects_continue || head->length <= LARGE_BODY ||
           !admission_is_full(&service->admission, solvers_large(service->solvers)) ||
           fail_refused(problem, REFUSAL_LINE_FULL);
}

static bool check_head(struct connection *connection, const char *path, const struct head *head) {
    struct request *request = &connection->request;
    struct problem *problem = &request->job.problem;
    if (!head_check_framing(head, problem) || !check_route(request, path, problem)) {
        return false;
    }
    return !has_job(request) ||
           (head_check_media(head, problem) && upload_check_size(connection, head->length) &&
            check_line(connection->worker->service, head, problem));
}

static enum MHD_Result take_parameter(void *query, enum MHD_ValueKind kind, const char *name,
                                      size_t name_size, const char *value, size_t value_size) {
    (void)kind;
    query_add(query, (struct span){name, name + name_size},
              value ? (struct span){value, value + value_size} : span_of(""));
    return MHD_YES;
}

static void fill_request(struct connection *connection, const char *path, const char *method,
                         const struct head *head) {
    struct request *request = &connection->request;
    copy_cut(request->id, sizeof request->id, head->request_id);
    copy_cut(request->trace_id, sizeof request->trace_id, head->trace_id);
    copy_cut(request->method, sizeof request->method, span_of(method));
    request->route = request->nul_in_path ? ROUTE_UNKNOWN : route_find(path, &request->asset);
    request->preflight =
        connection->worker->service->config->cors_origin && strcmp(method, "OPTIONS") == 0;
    request->bad_coding = head->bad_encoding.at != NULL;
    request->promised = (size_t)head->length;
    request->job.body.gzip = head->gzip;
    request->job.body.label = head->label;
    request->job.is_batch = request->route == ROUTE_BATCH;
    MHD_get_connection_values_n(connection->http, MHD_GET_ARGUMENT_KIND, take_parameter,
                                &request->job.query);
}

/* libmicrohttpd closes the connection after an answer that comes before the body's end. So a bad
 * request is answered early only if it sent `Expect: 100-continue`, or if that end cannot be
 * found. */
static enum MHD_Result take_head(struct connection *connection, const char *path,
                                 const char *method, const char *version) {
    struct request *request = &connection->request;
    struct head head;
    head_read(connection->http, &head);
    fill_request(connection, path, method, &head);
    /* HTTP/1.0 has no chunks, so a proxy may disagree on where this ends (RFC 9112, 6.1). */
    connection->lingers |= head.chunked && strcmp(version, MHD_HTTP_VERSION_1_0) == 0;
    bool good = check_head(connection, path, &head);
    if (!good && (head.bad_framing || head.expects_continue)) {
        connection->lingers = true;
        return reply_send(connection);
    }
    connection_enter(connection, good && has_job(request) ? STATE_UPLOADING : STATE_DISCARDING);
    return MHD_YES;
}

static enum MHD_Result take_end_of_body(struct connection *connection) {
    if (state_of(connection) == STATE_UPLOADING) {
        handoff_begin(connection);
    }
    return state_is_suspended(state_of(connection)) ? MHD_YES : reply_send(connection);
}

enum MHD_Result handle_request(void *unused, struct MHD_Connection *http, const char *path,
                               const char *method, const char *version, const char *data,
                               size_t *size, void **context) {
    (void)unused;
    (void)http;
    struct connection *connection = *context;
    connection_note_call(connection);
    switch (state_of(connection)) {
    case STATE_HEAD:
        return take_head(connection, path, method, version);
    case STATE_UPLOADING:
    case STATE_DISCARDING:
        if (*size == 0) {
            return take_end_of_body(connection);
        }
        if (upload_take(connection, (struct span){data, data + *size})) {
            *size = 0;
        }
        return state_of(connection) == STATE_CLOSING ? MHD_NO : MHD_YES;
    case STATE_SOLVED:
        return reply_send(connection);
    default:
        return MHD_NO;
    }
}

void handle_request_end(void *unused, struct MHD_Connection *http, void **context,
                        enum MHD_RequestTerminationCode reason) {
    (void)unused;
    (void)http;
    if (*context) {
        request_end(*context, reason == MHD_REQUEST_TERMINATED_COMPLETED_OK ? ENDING_ANSWERED
                                                                            : ENDING_ABORTED);
    }
    *context = NULL;
}
