#include "server/request.h"

#include "base/utf8.h"
#include "server/handoff.h"
#include "server/reply.h"
#include "server/report.h"

static void start_job(struct job *job, struct account *account) {
    job->body = (struct body){.bytes.account = account};
    job->query = (struct query){0};
    job_clear_outcome(job, NULL);
}

void *request_begin(void *service, const char *target, struct MHD_Connection *http) {
    struct service *owner = service;
    struct connection *connection =
        MHD_get_connection_info(http, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    struct request *request = request_on(connection);
    request->connection = connection;
    request->stage = STAGE_HEAD;
    request->started = owner->now = clock_now();
    request->id[0] = request->method[0] = '\0';
    request->route = ROUTE_UNKNOWN;
    /* libmicrohttpd would hand over the path cut short there. */
    const char *nul = target ? strstr(target, "%00") : NULL;
    request->nul_in_path = nul && !memchr(target, '?', (size_t)(nul - target));
    request->status = 0;
    request->response_size = 0;
    request->account = (struct account){.budget = &owner->budget};
    start_job(&request->task.job, &request->account);
    upload_start(&request->upload, &request->task.job.body.bytes);
    connection_enter(&owner->connections, connection, PHASE_RECEIVING, request->started);
    owner->metrics.in_flight++;
    return request;
}

static void copy_cut(char *copy, size_t capacity, struct span text) {
    size_t size = span_size(text) < capacity ? span_size(text) : capacity - 1;
    memcpy(copy, text.at, size);
    copy[size] = '\0';
}

/* A prefix that is random for each process, then a count. */
static void make_id(struct service *service, char *id) {
    enum { DIGITS = 16 };
    uint64_t count = service->id_count++;
    for (size_t k = 0; k < DIGITS; k++) {
        id[k] = "0123456789abcdef"[service->id_prefix >> 4 * k & 15];
        id[2 * DIGITS - 1 - k] = "0123456789abcdef"[count >> 4 * k & 15];
    }
    id[(size_t)2 * DIGITS] = '\0';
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

static bool check_size(const struct service *service, uint64_t size, struct problem *problem) {
    size_t most = service->config->job.max_body;
    return size <= most || fail_limit(problem, "max-body", most,
                                      "The body is larger than %zu bytes. Send a smaller one, "
                                      "with fewer blanks for instance, or raise max-body.",
                                      most);
}

static bool could_fit(const struct account *account, size_t size, struct problem *problem) {
    return size <= account_ceiling(account, size) ||
           fail_never_fits(problem, account->budget->limit);
}

static bool needs_solving(const struct request *request) {
    return route_kinds[request->route].post && !request->preflight &&
           request->task.job.problem.code == PROBLEM_NONE;
}

static bool check_head(const struct service *service, struct request *request, const char *path,
                       const struct head *head) {
    struct problem *problem = &request->task.job.problem;
    if (!head_check_framing(head, problem) || !check_route(request, path, problem)) {
        return false;
    }
    return !needs_solving(request) ||
           (head_check_media(head, problem) && check_size(service, head->length, problem) &&
            could_fit(&request->account, (size_t)head->length, problem));
}

/* An early answer closes the connection, and many clients lose it if they are still sending. So it
 * is kept for those who asked for one, and for a body whose end cannot be found. */
static enum MHD_Result take_head(struct service *service, struct request *request, const char *path,
                                 const char *method) {
    struct head head;
    head_read(request->connection->http, &head);
    copy_cut(request->id, sizeof request->id, head.request_id);
    if (request->id[0] == '\0') {
        make_id(service, request->id);
    }
    copy_cut(request->method, sizeof request->method, span_of(method));
    request->route = request->nul_in_path ? ROUTE_UNKNOWN : route_find(path, &request->asset);
    request->preflight = service->config->cors_origin && strcmp(method, "OPTIONS") == 0;
    request->account.large = head.gzip || head.length > SMALL_BODY;
    request->task.job.body.gzip = head.gzip;
    request->task.job.body.label = head.label;
    request->stage = STAGE_BODY;
    if (!check_head(service, request, path, &head) && (head.bad_framing || head.expects_continue)) {
        request->connection->linger = true;
        return reply_send(service, request);
    }
    if (!needs_solving(request)) {
        upload_refuse(&request->upload);
    }
    return MHD_YES;
}

static void take_body(struct service *service, struct request *request, const char *data,
                      size_t size) {
    if (needs_solving(request) &&
        !check_size(service, request->upload.size + size, &request->task.job.problem)) {
        upload_refuse(&request->upload);
    }
    upload_append(&service->uploads, &request->upload, data, size);
}

static enum MHD_Result take_parameter(void *query, enum MHD_ValueKind kind, const char *name,
                                      size_t name_size, const char *value, size_t value_size) {
    (void)kind;
    query_add(query, (struct span){name, name + name_size},
              value ? (struct span){value, value + value_size} : span_of(""));
    return MHD_YES;
}

static enum MHD_Result finish_body(struct service *service, struct request *request) {
    struct job *job = &request->task.job;
    if (needs_solving(request) && request->upload.refused &&
        could_fit(&request->account, buffer_capacity_for(request->upload.size), &job->problem)) {
        fail_no_memory(&job->problem);
    }
    if (!needs_solving(request)) {
        return reply_send(service, request);
    }
    job->batch = request->route == ROUTE_BATCH;
    MHD_get_connection_values_n(request->connection->http, MHD_GET_ARGUMENT_KIND, take_parameter,
                                &job->query);
    handoff_begin(service, request);
    return MHD_YES;
}

enum MHD_Result request_handle(void *service, struct MHD_Connection *http, const char *path,
                               const char *method, const char *version, const char *data,
                               size_t *size, void **context) {
    (void)http;
    (void)version;
    struct request *request = *context;
    ((struct service *)service)->calls++;
    switch (request->stage) {
    case STAGE_HEAD:
        return take_head(service, request, path, method);
    case STAGE_BODY:
        if (*size == 0) {
            return finish_body(service, request);
        }
        take_body(service, request, data, *size);
        *size = 0;
        return MHD_YES;
    case STAGE_COMPLETE:
    case STAGE_SOLVING:
    case STAGE_SOLVED:
        handoff_continue(service, request);
        return request->stage == STAGE_SOLVED ? reply_send(service, request) : MHD_YES;
    default:
        return MHD_NO;
    }
}

static void end_request(struct service *service, struct request *request, bool delivered) {
    if (request->stage == STAGE_NONE) {
        return;
    }
    handoff_withdraw(service, request);
    service->now = clock_now();
    if (request->id[0] == '\0') {
        make_id(service, request->id);
    }
    report_request(service, request, delivered, service->now);
    upload_end(&request->upload);
    buffer_free(&request->task.job.response);
    request->stage = STAGE_NONE;
    connection_enter(&service->connections, request->connection, PHASE_IDLE, service->now);
    service->metrics.in_flight--;
}

void request_end(void *service, struct MHD_Connection *http, void **context,
                 enum MHD_RequestTerminationCode reason) {
    (void)http;
    if (*context) {
        end_request(service, *context, reason == MHD_REQUEST_TERMINATED_COMPLETED_OK);
    }
    *context = NULL;
}

void request_end_on_close(void *service, struct connection *connection) {
    end_request(service, request_on(connection), false);
}
