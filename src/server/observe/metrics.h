/* Counters and their Prometheus text. Each worker has a set of its own, so that counting takes no
 * lock and no shared cache line, and a scrape adds them up. */
#ifndef SERVER_OBSERVE_METRICS_H
#define SERVER_OBSERVE_METRICS_H

#include "base/buffer.h"
#include "base/clock.h"
#include "base/problem.h"

enum { METRIC_ROUTES = 9, STATUSES = 600, LATENCY_BUCKETS = 16 };

/* One thread adds to it, and any may read it. */
typedef _Atomic int64_t counter;

enum total {
    TOTAL_IN_FLIGHT,
    TOTAL_SHED,
    TOTAL_TIMED_OUT,
    TOTAL_CELLS,
    TOTAL_ITEMS_SOLVED,
    TOTAL_ITEMS_FAILED,
    TOTALS
};

struct metrics {
    counter totals[TOTALS];
    counter requests[METRIC_ROUTES][STATUSES]; /* status 0 is for those that got no answer */
    counter problems[HTTP_PROBLEM_COUNT];
    counter latencies[METRIC_ROUTES][LATENCY_BUCKETS + 1];
    counter latency_sums[METRIC_ROUTES];
};

void metrics_add(struct metrics *metrics, enum total total, int64_t more);
void metrics_count_status(struct metrics *metrics, size_t route, unsigned status);
void metrics_count_problem(struct metrics *metrics, enum problem_code code);
void metrics_time(struct metrics *metrics, size_t route, nanoseconds latency);

/* Adds a worker's counters to a sum that starts all zero. */
void metrics_gather(struct metrics *sum, const struct metrics *part);

/* What a scrape shows besides the counters. */
struct snapshot {
    struct {
        const char *name;
        bool solves;
    } routes[METRIC_ROUTES];
    const char *version;
    const char *kernel;
    time_t start_time;
    size_t waiting, queued;
    size_t connections, connections_limit, connections_evicted;
    size_t memory_used, memory_kept, memory_limit;
    uint64_t log_lines_dropped;
};

void metrics_write(const struct metrics *sum, const struct snapshot *snapshot, struct buffer *out);

#endif
