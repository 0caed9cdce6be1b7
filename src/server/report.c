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

static void log_request(struct log *log, const struct request *request, const char *code,
                        nanoseconds duration) {
    const struct job *job = &request->task.job;
    struct buffer *line = log_begin(log, LOG_INFO, "request");
    json_put_string_after(line, ",\"request_id\":", request->id);
    json_put_string_after(line, ",\"method\":", request->method);
    json_put_string_after(line, ",\"route\":", route_kinds[request->route].path);
    json_put_number_after(line, ",\"status\":", request->status);
    if (code) {
        json_put_string_after(line, ",\"code\":", code);
    }
    json_put_number_after(line, ",\"duration_ms\":", duration / MILLISECOND);
    buffer_put_thousandths(line, (unsigned)(duration % MILLISECOND / 1000));
    json_put_number_after(line, ",\"bytes_in\":", (int64_t)request->upload.size);
    json_put_number_after(line, ",\"bytes_out\":", (int64_t)request->response_size);
    if (job->rows > 0) {
        json_put_number_after(line, ",\"rows\":", (int64_t)job->rows);
        json_put_number_after(line, ",\"cols\":", (int64_t)job->cols);
    }
    if (job->cells > 0) {
        json_put_number_after(line, ",\"cells\":", (int64_t)job->cells);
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
