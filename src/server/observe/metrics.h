/* Counters and their Prometheus text. Each worker has a set of its own, so that counting takes no
 * lock and no shared cache line, and a scrape adds them up. */
#ifndef SERVER_OBSERVE_METRICS_H
#define SERVER_OBSERVE_METRICS_H

#include "base/buffer.h"
#include "base/clock.h"
#include "server/http/routes.h"

enum { STATUSES = 600, LATENCY_BUCKETS = 16 };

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
    counter requests[ROUTES][STATUSES]; /* status 0 is for those that got no answer */
    counter latencies[ROUTES][LATENCY_BUCKETS + 1];
    counter latency_sums[ROUTES];
};

static inline int64_t counter_read(const counter *count) {
    return atomic_load_explicit(count, memory_order_relaxed);
}

static inline void counter_add(counter *count, int64_t more) {
    atomic_store_explicit(count, counter_read(count) + more, memory_order_relaxed);
}

void metrics_time(struct metrics *metrics, enum route route, nanoseconds latency);

struct service;

void metrics_write(const struct service *service, struct buffer *out);

#endif
