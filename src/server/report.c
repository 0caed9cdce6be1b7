#include "server/report.h"

#include "output/json.h"

/* NULL for a success. */
static const char *outcome_code(const struct request *request, bool delivered) {
    if (request->connection->timed_out) {
        return "timed_out";
    }
    return delivered && request->status != 0 ? problem_kinds[request->task.job.problem.code].name
                                             : "aborted";
}

static inline void put_size(struct buffer *line, const char *before, size_t size) {
    buffer_put(line, before);
    buffer_put_integer(line, (int64_t)size);
}

static void log_request(struct log *log, const struct request *request, const char *code,
                        nanoseconds duration) {
    const struct job *job = &request->task.job;
    struct buffer *line = log_begin(log, LOG_INFO, "request");
    buffer_put(line, ",\"request_id\":");
    json_put_string(line, span_of(request->id));
    buffer_put(line, ",\"method\":");
    json_put_string(line, span_of(request->method));
    buffer_put(line, ",\"route\":");
    json_put_string(line, span_of(route_kinds[request->route].path));
    put_size(line, ",\"status\":", request->status);
    if (code) {
        buffer_put(line, ",\"code\":");
        json_put_string(line, span_of(code));
    }
    put_size(line, ",\"duration_ms\":", (size_t)(duration / MILLISECOND));
    buffer_put_thousandths(line, (unsigned)(duration % MILLISECOND / 1000));
    put_size(line, ",\"bytes_in\":", request->upload.size);
    put_size(line, ",\"bytes_out\":", request->response_size);
    if (job->rows > 0) {
        put_size(line, ",\"rows\":", job->rows);
        put_size(line, ",\"cols\":", job->cols);
    }
    if (job->cells > 0) {
        put_size(line, ",\"cells\":", job->cells);
    }
    log_end(log);
}

void report_request(struct service *service, const struct request *request, bool delivered,
                    nanoseconds now) {
    struct metrics *metrics = &service->metrics;
    const struct job *job = &request->task.job;
    metrics_count(metrics, request->route, request->status, now - request->started);
    metrics->shed += job->problem.code == PROBLEM_OVERLOADED;
    metrics->timed_out += request->connection->timed_out;
    metrics->cells += job->cells;
    if (log_wants(service->log, LOG_INFO)) {
        log_request(service->log, request, outcome_code(request, delivered),
                    now - request->started);
    }
}
