#include "server/observe/report.h"

#include "output/json.h"

#include <assert.h>
#include <sys/random.h>
#include <unistd.h>

void reporter_init(struct reporter *reporter, struct log *log) {
    reporter->log = log;
    if (getrandom(&reporter->id_prefix, sizeof reporter->id_prefix, GRND_NONBLOCK) < 0) {
        reporter->id_prefix = (uint64_t)clock_now() ^ (uint64_t)getpid() << 40;
    }
}

/* The reporter's random prefix and then a serial number, each as 16 hexadecimal digits. */
void reporter_make_id(struct reporter *reporter, char id[MAX_REQUEST_ID + 1]) {
    enum { DIGITS = 16 };
    uint64_t number = reporter->next_id++;
    for (size_t k = 0; k < DIGITS; k++) {
        id[k] = "0123456789abcdef"[reporter->id_prefix >> 4 * k & 15];
        id[2 * DIGITS - 1 - k] = "0123456789abcdef"[number >> 4 * k & 15];
    }
    id[(size_t)2 * DIGITS] = '\0';
}

static bool has_code(const struct record *record, const char *code) {
    return record->code && strcmp(record->code, code) == 0;
}

void report_start(struct reporter *reporter) {
    metrics_add(&reporter->metrics, TOTAL_IN_FLIGHT, 1);
}

void report_answer(struct reporter *reporter, const struct record *record,
                   enum problem_code problem) {
    struct metrics *metrics = &reporter->metrics;
    const struct tally *tally = &record->tally;
    assert(record->status > 0 && tally->items_failed <= tally->items);
    metrics_count_status(metrics, record->route, record->status);
    metrics_count_problem(metrics, problem);
    metrics_add(metrics, TOTAL_SHED, problem == PROBLEM_OVERLOADED);
    metrics_add(metrics, TOTAL_CELLS, (int64_t)tally->cells);
    metrics_add(metrics, TOTAL_ITEMS_SOLVED, (int64_t)(tally->items - tally->items_failed));
    metrics_add(metrics, TOTAL_ITEMS_FAILED, (int64_t)tally->items_failed);
}

static void put_tally(struct buffer *line, const struct tally *tally, bool has_items) {
    if (tally->rows > 0) {
        json_put_number_after(line, ",\"rows\":", (int64_t)tally->rows);
        json_put_number_after(line, ",\"cols\":", (int64_t)tally->cols);
    }
    if (tally->cells > 0) {
        json_put_number_after(line, ",\"cells\":", (int64_t)tally->cells);
    }
    if (has_items) {
        json_put_number_after(line, ",\"items\":", (int64_t)tally->items);
        json_put_number_after(line, ",\"items_failed\":", (int64_t)tally->items_failed);
    }
}

static void log_request(struct reporter *reporter, const struct record *record,
                        nanoseconds duration) {
    struct buffer *line = &reporter->line;
    json_put_string_after(line, ",\"request_id\":", record->id);
    json_put_string_after(line, ",\"method\":", record->method);
    json_put_string_after(line, ",\"route\":", record->route_name);
    json_put_number_after(line, ",\"status\":", record->status);
    if (record->code) {
        json_put_string_after(line, ",\"code\":", record->code);
    }
    if (record->refusal) {
        json_put_string_after(line, ",\"refusal\":", record->refusal);
    }
    json_put_number_after(line, ",\"duration_ms\":", duration / MILLISECOND);
    buffer_put_thousandths(line, (unsigned)(duration % MILLISECOND / 1000));
    json_put_number_after(line, ",\"bytes_in\":", (int64_t)record->bytes_in);
    json_put_number_after(line, ",\"bytes_out\":", (int64_t)record->bytes_out);
    put_tally(line, &record->tally, record->has_items);
    json_put_string_after(line, ",\"peer\":", record->peer);
    if (record->trace_id[0] != '\0') {
        json_put_string_after(line, ",\"trace_id\":", record->trace_id);
    }
    log_line(reporter->log, LOG_INFO, "request", line);
}

void report_end(struct reporter *reporter, const struct record *record, nanoseconds duration) {
    struct metrics *metrics = &reporter->metrics;
    if (record->status == 0) {
        metrics_count_status(metrics, record->route, 0);
    }
    metrics_add(metrics, TOTAL_TIMED_OUT, has_code(record, "timed_out"));
    metrics_add(metrics, TOTAL_SHED, has_code(record, "shed"));
    metrics_add(metrics, TOTAL_IN_FLIGHT, -1);
    metrics_time(metrics, record->route, duration);
    if (log_wants(reporter->log, LOG_INFO)) {
        log_request(reporter, record, duration);
    }
}
