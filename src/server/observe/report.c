#include "server/observe/report.h"

#include "output/json.h"
#include "server/net/worker.h"

#include <assert.h>

/* A prefix that is random for each process, then a number from a range that is the worker's own. */
const char *report_id(struct connection *connection) {
    enum { DIGITS = 16 };
    struct worker *worker = connection->worker;
    char *id = connection->request.id;
    if (id[0] == '\0') {
        uint64_t prefix = worker->service->id_prefix;
        uint64_t number = worker->next_id++;
        for (size_t k = 0; k < DIGITS; k++) {
            id[k] = "0123456789abcdef"[prefix >> 4 * k & 15];
            id[2 * DIGITS - 1 - k] = "0123456789abcdef"[number >> 4 * k & 15];
        }
        id[(size_t)2 * DIGITS] = '\0';
    }
    return id;
}

void report_start(struct connection *connection) {
    counter_add(&connection->worker->metrics.totals[TOTAL_IN_FLIGHT], 1);
}

void report_answer(struct connection *connection, unsigned status, size_t size) {
    assert(status > 0 && status < STATUSES);
    struct metrics *metrics = &connection->worker->metrics;
    struct request *request = &connection->request;
    request->status = status;
    request->response_size = size;
    counter_add(&metrics->requests[request->route][status], 1);
    counter_add(&metrics->totals[TOTAL_SHED],
                status == MHD_HTTP_SERVICE_UNAVAILABLE && request->route != ROUTE_READY);
}

void report_solved(struct connection *connection) {
    counter *totals = connection->worker->metrics.totals;
    const struct job *job = &connection->request.job;
    assert(job->items_failed <= job->items);
    counter_add(&totals[TOTAL_CELLS], (int64_t)job->cells);
    counter_add(&totals[TOTAL_ITEMS_SOLVED], (int64_t)(job->items - job->items_failed));
    counter_add(&totals[TOTAL_ITEMS_FAILED], (int64_t)job->items_failed);
}

/* NULL for a success. */
static const char *code_of(const struct request *request, enum ending ending) {
    switch (ending) {
    case ENDING_ANSWERED:
        return request->status ? problem_kinds[request->job.problem.code].name : "aborted";
    case ENDING_TIMED_OUT:
        return "timed_out";
    case ENDING_SHED:
        return "shed";
    case ENDING_OVERTAKEN:
        return problem_kinds[PROBLEM_OVERLOADED].name;
    case ENDING_ABORTED:
        break;
    }
    return "aborted";
}

static void put_job(struct buffer *line, const struct job *job) {
    if (job->rows > 0) {
        json_put_number_after(line, ",\"rows\":", (int64_t)job->rows);
        json_put_number_after(line, ",\"cols\":", (int64_t)job->cols);
    }
    if (job->cells > 0) {
        json_put_number_after(line, ",\"cells\":", (int64_t)job->cells);
    }
}

static void put_items(struct buffer *line, const struct job *job) {
    json_put_number_after(line, ",\"items\":", (int64_t)job->items);
    json_put_number_after(line, ",\"items_failed\":", (int64_t)job->items_failed);
}

/* The address is formatted once a connection, since that is slow next to a small request. */
static void put_caller(struct buffer *line, struct connection *connection) {
    if (connection->peer_name[0] == '\0') {
        address_name(&connection->peer, connection->peer_name);
    }
    buffer_put(line, ",\"peer\":\"");
    buffer_put(line, connection->peer_name);
    buffer_put(line, "\"");
    if (connection->request.trace_id[0] != '\0') {
        json_put_string_after(line, ",\"trace_id\":", connection->request.trace_id);
    }
}

static void log_request(struct connection *connection, enum ending ending, nanoseconds duration) {
    const struct request *request = &connection->request;
    const char *code = code_of(request, ending);
    struct buffer *line = log_begin(&connection->worker->logger, LOG_INFO, "request");
    json_put_string_after(line, ",\"request_id\":", report_id(connection));
    json_put_string_after(line, ",\"method\":", request->method);
    buffer_put(line, ",\"route\":\"");
    buffer_put(line, route_kinds[request->route].path);
    buffer_put(line, "\"");
    json_put_number_after(line, ",\"status\":", request->status);
    if (code) {
        json_put_string_after(line, ",\"code\":", code);
    }
    json_put_number_after(line, ",\"duration_ms\":", duration / MILLISECOND);
    buffer_put_thousandths(line, (unsigned)(duration % MILLISECOND / 1000));
    json_put_number_after(line, ",\"bytes_in\":", (int64_t)request->received);
    json_put_number_after(line, ",\"bytes_out\":", (int64_t)request->response_size);
    if (ending != ENDING_OVERTAKEN) {
        put_job(line, &request->job);
    }
    if (request->route == ROUTE_BATCH && request->status == MHD_HTTP_OK) {
        put_items(line, &request->job);
    }
    put_caller(line, connection);
    log_end(&connection->worker->logger);
}

void report_end(struct connection *connection, enum ending ending) {
    struct worker *worker = connection->worker;
    struct metrics *metrics = &worker->metrics;
    const struct request *request = &connection->request;
    nanoseconds duration = worker->now - request->started;
    counter_add(&metrics->requests[request->route][0], request->status == 0);
    counter_add(&metrics->totals[TOTAL_TIMED_OUT], ending == ENDING_TIMED_OUT);
    counter_add(&metrics->totals[TOTAL_SHED], ending == ENDING_SHED);
    counter_add(&metrics->totals[TOTAL_IN_FLIGHT], -1);
    metrics_time(metrics, request->route, duration);
    if (log_wants(&worker->logger, LOG_INFO)) {
        log_request(connection, ending, duration);
    }
}
