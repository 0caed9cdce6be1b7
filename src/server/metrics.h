/* Counters and their Prometheus text. For the network thread only. */
#ifndef SERVER_METRICS_H
#define SERVER_METRICS_H

#include "base/buffer.h"
#include "server/clock.h"
#include "server/routes.h"

enum { STATUSES = 600, LATENCY_BUCKETS = 16 };

struct metrics {
    uint64_t requests[ROUTES][STATUSES];
    uint64_t latencies[ROUTES][LATENCY_BUCKETS + 1];
    nanoseconds latency_sums[ROUTES];
    uint64_t shed;
    uint64_t timed_out;
    uint64_t cells;
    size_t in_flight;
};

/* What other parts count for themselves. */
struct readings {
    const char *kernel;
    size_t queue_depth;
    size_t connections;
    size_t memory_used;
    size_t memory_kept;
    size_t memory_limit;
    uint64_t log_dropped;
};

/* Status 0 stands for a request that ended without a response from the service. */
void metrics_count(struct metrics *metrics, enum route route, unsigned status, nanoseconds latency);

void metrics_write(const struct metrics *metrics, const struct readings *readings,
                   struct buffer *out);

#endif
