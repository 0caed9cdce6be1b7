/* The state that the event loop and the request handlers share. All of it is the network thread's,
 * except that workers charge the budget and have a request's task and account while it is solved.
 */
#ifndef SERVER_SERVICE_H
#define SERVER_SERVICE_H

#include "server/config.h"
#include "server/connections.h"
#include "server/head.h"
#include "server/metrics.h"
#include "server/pool.h"
#include "server/uploads.h"

struct service {
    const struct server_config *config;
    struct budget budget;
    struct uploads uploads;
    struct connections connections;
    struct metrics metrics;
    struct pool *pool;
    struct log *log;
    nanoseconds now;        /* as of the last wake-up or request; good enough for deadlines */
    struct link to_submit;  /* the tasks that the pool has yet to get */
    bool tiny_came;         /* during this run */
    unsigned runs_gathered; /* for how many runs tiny ones have waited in that list */
    size_t solving;         /* requests handed over and not yet taken back */
    bool resumed;           /* the daemon must run without waiting for an event */
    uint64_t calls;         /* from the daemon, as a sign that it is getting somewhere */
    bool draining;
    bool out_of_time; /* drain-timeout has passed, so no new task starts */
    uint64_t id_prefix;
    uint64_t id_count;
};

enum stage {
    STAGE_NONE, /* between requests */
    STAGE_HEAD,
    STAGE_BODY,
    STAGE_COMPLETE, /* the body is; no worker has it yet */
    STAGE_SOLVING,
    STAGE_SOLVED, /* or refused by the queue */
    STAGE_ANSWERED,
    STAGE_DROPPED
};

/* Attached to its connection, and reused for each request on it. */
struct request {
    struct connection *connection;
    enum stage stage;
    bool suspended;
    nanoseconds started;
    char id[MAX_REQUEST_ID + 1];
    char method[16];
    enum route route;
    const struct asset *asset;
    bool nul_in_path;
    bool preflight;
    unsigned status; /* 0 until a response is queued */
    size_t response_size;
    struct account account;
    struct upload upload;
    struct task
        task; /* its job also holds the problem and the response when no worker is involved */
};

static inline struct request *request_on(struct connection *connection) {
    return (struct request *)(void *)connection->attached;
}

static inline const char *kernel_name(minhp_kernel kernel) {
    return kernel == MINHP_KERNEL_AVX2 ? "avx2" : "portable";
}

#endif
