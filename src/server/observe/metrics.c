#include "server/observe/metrics.h"

#include <assert.h>
#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { UNKNOWN = -1 };

/* Each is negative if the system will not say, as happens where /proc is not mounted. */
static double usage_cpu_seconds(void) {
    struct timespec used;
    if (clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used) != 0) {
        return UNKNOWN;
    }
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

/* The file is a line of numbers, of which the second counts the resident pages. */
static double usage_resident_bytes(void) {
    int fd = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    if (fd < 0) {
        return UNKNOWN;
    }
    char line[128] = "";
    const char *second = read(fd, line, sizeof line - 1) > 0 ? strchr(line, ' ') : NULL;
    close(fd);
    return second ? strtod(second, NULL) * (double)sysconf(_SC_PAGESIZE) : UNKNOWN;
}

/* Since Linux 6.2 the folder's size is the count. On older kernels the folder must be listed, which
 * takes a microsecond or two for each descriptor. */
static double usage_open_descriptors(void) {
    struct stat status;
    if (stat("/proc/self/fd", &status) == 0 && status.st_size > 0) {
        return (double)status.st_size;
    }
    DIR *folder = opendir("/proc/self/fd");
    if (!folder) {
        return UNKNOWN;
    }
    size_t count = 0;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        count += entry->d_name[0] != '.';
    }
    closedir(folder);
    return (double)count - 1; /* the folder's own was among them */
}

static double usage_most_descriptors(void) {
    struct rlimit files;
    return getrlimit(RLIMIT_NOFILE, &files) == 0 ? (double)files.rlim_cur : UNKNOWN;
}

static const nanoseconds bucket_bounds[LATENCY_BUCKETS] = {
    MILLISECOND / 10,  MILLISECOND / 4,   MILLISECOND / 2,  MILLISECOND,      5 * MILLISECOND / 2,
    5 * MILLISECOND,   10 * MILLISECOND,  25 * MILLISECOND, 50 * MILLISECOND, 100 * MILLISECOND,
    250 * MILLISECOND, 500 * MILLISECOND, SECOND,           5 * SECOND / 2,   10 * SECOND,
    30 * SECOND,
};

static int64_t counter_read(const counter *count) {
    return atomic_load_explicit(count, memory_order_relaxed);
}

static void counter_add(counter *count, int64_t more) {
    atomic_store_explicit(count, counter_read(count) + more, memory_order_relaxed);
}

void metrics_add(struct metrics *metrics, enum total total, int64_t more) {
    counter_add(&metrics->totals[total], more);
}

void metrics_count_status(struct metrics *metrics, size_t route, unsigned status) {
    assert(route < METRIC_ROUTES && status < STATUSES);
    counter_add(&metrics->requests[route][status], 1);
}

void metrics_count_problem(struct metrics *metrics, enum problem_code code) {
    assert(code < HTTP_PROBLEM_COUNT);
    counter_add(&metrics->problems[code], code != PROBLEM_NONE);
}

void metrics_time(struct metrics *metrics, size_t route, nanoseconds latency) {
    size_t bucket = 0;
    while (bucket < LATENCY_BUCKETS && latency > bucket_bounds[bucket]) {
        bucket++;
    }
    counter_add(&metrics->latencies[route][bucket], 1);
    counter_add(&metrics->latency_sums[route], latency);
}

static void add_counters(counter *sums, const counter *parts, size_t count) {
    for (size_t k = 0; k < count; k++) {
        counter_add(&sums[k], counter_read(&parts[k]));
    }
}

void metrics_gather(struct metrics *sum, const struct metrics *part) {
    add_counters(sum->totals, part->totals, TOTALS);
    add_counters(sum->problems, part->problems, HTTP_PROBLEM_COUNT);
    add_counters(sum->latency_sums, part->latency_sums, METRIC_ROUTES);
    for (size_t route = 0; route < METRIC_ROUTES; route++) {
        add_counters(sum->requests[route], part->requests[route], STATUSES);
        add_counters(sum->latencies[route], part->latencies[route], LATENCY_BUCKETS + 1);
    }
}

static void put_family(struct buffer *out, const char *name, const char *type, const char *help) {
    buffer_printf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

/* Prometheus sees no increase in a series whose first sample is 1. So every status that a solving
 * route can have is reported from 0, and an alert notices the first failure. */
static bool starts_at_zero(size_t status) {
    static const size_t statuses[] = {0, 200, 400, 405, 408, 413, 415, 422, 503};
    for (size_t k = 0; k < COUNT_OF(statuses); k++) {
        if (statuses[k] == status) {
            return true;
        }
    }
    return false;
}

static void put_requests(const struct metrics *metrics, const struct snapshot *snapshot,
                         struct buffer *out) {
    const char *name = "minhp_requests_total";
    put_family(out, name, "counter", "Requests by their answer; status 0 if there was none.");
    for (size_t route = 0; route < METRIC_ROUTES; route++) {
        for (size_t status = 0; status < STATUSES; status++) {
            int64_t count = metrics->requests[route][status];
            if (count > 0 || (snapshot->routes[route].solves && starts_at_zero(status))) {
                buffer_printf(out, "%s{route=\"%s\",status=\"%zu\"} %" PRId64 "\n", name,
                              snapshot->routes[route].name, status, count);
            }
        }
    }
}

static void put_problems(const struct metrics *metrics, struct buffer *out) {
    const char *name = "minhp_problems_total";
    put_family(out, name, "counter", "Error responses by their code.");
    for (size_t code = PROBLEM_NONE + 1; code < HTTP_PROBLEM_COUNT; code++) {
        buffer_printf(out, "%s{code=\"%s\"} %" PRId64 "\n", name, problem_kinds[code].name,
                      counter_read(&metrics->problems[code]));
    }
}

static void put_latencies(const struct metrics *metrics, const struct snapshot *snapshot,
                          struct buffer *out) {
    const char *name = "minhp_request_duration_seconds";
    put_family(out, name, "histogram", "From the request line to the end of the response.");
    for (size_t route = 0; route < METRIC_ROUTES; route++) {
        const char *path = snapshot->routes[route].name;
        if (metrics->latency_sums[route] == 0 && !snapshot->routes[route].solves) {
            continue;
        }
        int64_t count = 0;
        for (size_t bucket = 0; bucket < LATENCY_BUCKETS; bucket++) {
            count += metrics->latencies[route][bucket];
            buffer_printf(out, "%s_bucket{route=\"%s\",le=\"%g\"} %" PRId64 "\n", name, path,
                          (double)bucket_bounds[bucket] / SECOND, count);
        }
        count += metrics->latencies[route][LATENCY_BUCKETS];
        buffer_printf(out, "%s_bucket{route=\"%s\",le=\"+Inf\"} %" PRId64 "\n", name, path, count);
        buffer_printf(out, "%s_sum{route=\"%s\"} %.6f\n", name, path,
                      (double)metrics->latency_sums[route] / SECOND);
        buffer_printf(out, "%s_count{route=\"%s\"} %" PRId64 "\n", name, path, count);
    }
}

static void put_singles(const struct snapshot *snapshot, const counter *totals,
                        struct buffer *out) {
    const struct {
        const char *name, *type, *help;
        double value;
    } singles[] = {
        {"minhp_requests_in_flight", "gauge", "Requests begun and not ended.",
         (double)totals[TOTAL_IN_FLIGHT]},
        {"minhp_requests_waiting", "gauge", "Requests waiting for memory.",
         (double)snapshot->waiting},
        {"minhp_queue_depth", "gauge", "Requests waiting for a job thread.",
         (double)snapshot->queued},
        {"minhp_connections", "gauge", "Open connections on the main port.",
         (double)snapshot->connections},
        {"minhp_connections_limit", "gauge", "The max-connections setting in use.",
         (double)snapshot->connections_limit},
        {"minhp_connections_evicted_total", "counter", "Idle connections closed for new ones.",
         (double)snapshot->connections_evicted},
        {"minhp_memory_used_bytes", "gauge", "Held by requests.", (double)snapshot->memory_used},
        {"minhp_memory_kept_bytes", "gauge", "Kept for reuse.", (double)snapshot->memory_kept},
        {"minhp_memory_limit_bytes", "gauge", "The max-memory setting.",
         (double)snapshot->memory_limit},
        {"minhp_requests_shed_total", "counter", "Requests refused or cut off for overload.",
         (double)totals[TOTAL_SHED]},
        {"minhp_requests_timed_out_total", "counter", "Requests cut off at request-timeout.",
         (double)totals[TOTAL_TIMED_OUT]},
        {"minhp_cells_solved_total", "counter", "Rooms in solved grids.",
         (double)totals[TOTAL_CELLS]},
        {"minhp_log_lines_dropped_total", "counter", "Lines that standard error did not take.",
         (double)snapshot->log_lines_dropped},
        {"process_cpu_seconds_total", "counter", "Processor time of all threads.",
         usage_cpu_seconds()},
        {"process_resident_memory_bytes", "gauge", "Resident memory.", usage_resident_bytes()},
        {"process_open_fds", "gauge", "Open file descriptors.", usage_open_descriptors()},
        {"process_max_fds", "gauge", "The limit on file descriptors.", usage_most_descriptors()},
        {"process_start_time_seconds", "gauge", "When it started, in Unix time.",
         (double)snapshot->start_time},
    };
    for (size_t k = 0; k < COUNT_OF(singles); k++) {
        if (singles[k].value >= 0) {
            put_family(out, singles[k].name, singles[k].type, singles[k].help);
            buffer_printf(out, "%s %.15g\n", singles[k].name, singles[k].value);
        }
    }
}

static void put_items(const counter *totals, struct buffer *out) {
    const char *name = "minhp_batch_items_total";
    put_family(out, name, "counter", "Items of batches that were answered.");
    buffer_printf(out, "%s{outcome=\"solved\"} %" PRId64 "\n", name,
                  counter_read(&totals[TOTAL_ITEMS_SOLVED]));
    buffer_printf(out, "%s{outcome=\"failed\"} %" PRId64 "\n", name,
                  counter_read(&totals[TOTAL_ITEMS_FAILED]));
}

void metrics_write(const struct metrics *sum, const struct snapshot *snapshot, struct buffer *out) {
    put_family(out, "minhp_build_info", "gauge", "The version and the kernel in use.");
    buffer_printf(out, "minhp_build_info{version=\"%s\",kernel=\"%s\"} 1\n", snapshot->version,
                  snapshot->kernel);
    put_singles(snapshot, sum->totals, out);
    put_items(sum->totals, out);
    put_requests(sum, snapshot, out);
    put_problems(sum, out);
    put_latencies(sum, snapshot, out);
}
