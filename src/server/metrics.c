#include "server/metrics.h"

#include "minhp.h"

#include <inttypes.h>

static const nanoseconds bucket_bounds[LATENCY_BUCKETS] = {
    MILLISECOND / 10,  MILLISECOND / 4,   MILLISECOND / 2,  MILLISECOND,      5 * MILLISECOND / 2,
    5 * MILLISECOND,   10 * MILLISECOND,  25 * MILLISECOND, 50 * MILLISECOND, 100 * MILLISECOND,
    250 * MILLISECOND, 500 * MILLISECOND, SECOND,           5 * SECOND / 2,   10 * SECOND,
    30 * SECOND,
};

void metrics_count(struct metrics *metrics, enum route route, unsigned status,
                   nanoseconds latency) {
    size_t bucket = 0;
    while (bucket < LATENCY_BUCKETS && latency > bucket_bounds[bucket]) {
        bucket++;
    }
    metrics->requests[route][status]++;
    metrics->latencies[route][bucket]++;
    metrics->latency_sums[route] += latency;
}

static void put_family(struct buffer *out, const char *name, const char *type, const char *help) {
    buffer_printf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void put_requests(const struct metrics *metrics, struct buffer *out) {
    const char *name = "minhp_requests_total";
    put_family(out, name, "counter", "Requests that have ended; status 0 if unanswered.");
    for (size_t route = 0; route < ROUTES; route++) {
        for (size_t status = 0; status < STATUSES; status++) {
            uint64_t count = metrics->requests[route][status];
            if (count > 0 || (status == 200 && route_kinds[route].post)) {
                buffer_printf(out, "%s{route=\"%s\",status=\"%zu\"} %" PRIu64 "\n", name,
                              route_kinds[route].path, status, count);
            }
        }
    }
}

static void put_latencies(const struct metrics *metrics, struct buffer *out) {
    const char *name = "minhp_request_duration_seconds";
    put_family(out, name, "histogram", "From the request line to the end of the response.");
    for (size_t route = 0; route < ROUTES; route++) {
        const char *path = route_kinds[route].path;
        if (metrics->latency_sums[route] == 0 && !route_kinds[route].post) {
            continue;
        }
        uint64_t count = 0;
        for (size_t bucket = 0; bucket < LATENCY_BUCKETS; bucket++) {
            count += metrics->latencies[route][bucket];
            buffer_printf(out, "%s_bucket{route=\"%s\",le=\"%g\"} %" PRIu64 "\n", name, path,
                          (double)bucket_bounds[bucket] / SECOND, count);
        }
        count += metrics->latencies[route][LATENCY_BUCKETS];
        buffer_printf(out, "%s_bucket{route=\"%s\",le=\"+Inf\"} %" PRIu64 "\n", name, path, count);
        buffer_printf(out, "%s_sum{route=\"%s\"} %.6f\n", name, path,
                      (double)metrics->latency_sums[route] / SECOND);
        buffer_printf(out, "%s_count{route=\"%s\"} %" PRIu64 "\n", name, path, count);
    }
}

void metrics_write(const struct metrics *metrics, const struct readings *readings,
                   struct buffer *out) {
    const struct {
        const char *name, *type, *help;
        uint64_t value;
    } singles[] = {
        {"minhp_requests_in_flight", "gauge", "Requests begun and not ended.", metrics->in_flight},
        {"minhp_queue_depth", "gauge", "Requests waiting for a worker.", readings->queue_depth},
        {"minhp_connections", "gauge", "Open connections.", readings->connections},
        {"minhp_memory_used_bytes", "gauge", "Held by requests.", readings->memory_used},
        {"minhp_memory_kept_bytes", "gauge", "Kept for reuse.", readings->memory_kept},
        {"minhp_memory_limit_bytes", "gauge", "The max-memory setting.", readings->memory_limit},
        {"minhp_requests_shed_total", "counter", "Requests refused as overloaded.", metrics->shed},
        {"minhp_requests_timed_out_total", "counter", "Requests cut off at request-timeout.",
         metrics->timed_out},
        {"minhp_cells_solved_total", "counter", "Rooms in solved grids.", metrics->cells},
        {"minhp_log_lines_dropped_total", "counter", "Lines that standard error did not take.",
         readings->log_dropped},
    };
    put_family(out, "minhp_build_info", "gauge", "The version and the kernel in use.");
    buffer_printf(out, "minhp_build_info{version=\"%s\",kernel=\"%s\"} 1\n", minhp_version(),
                  readings->kernel);
    for (size_t k = 0; k < COUNT_OF(singles); k++) {
        put_family(out, singles[k].name, singles[k].type, singles[k].help);
        buffer_printf(out, "%s %" PRIu64 "\n", singles[k].name, singles[k].value);
    }
    put_requests(metrics, out);
    put_latencies(metrics, out);
}
