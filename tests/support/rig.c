/* Linked with the program's own objects, this lets a test hold a thread, fail an allocation or
 * skip time. It talks to the test through the socket RIG_FD. */
#include "support/rig.h"

#include "job/job.h"
#include "server/http/cutoff.h"
#include "server/net/sockets.h"
#include "support/failing.h"

#include <dlfcn.h>
#include <microhttpd.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#define WRAPPER(name)                                                                              \
    __typeof__(name) real_##name __asm__("__real_" #name);                                         \
    __typeof__(name) rigged_##name __asm__("__wrap_" #name)

WRAPPER(job_run);
WRAPPER(is_cheap_to_answer);
WRAPPER(cutoff_stalled);
WRAPPER(socket_since_received);
WRAPPER(clock_gettime);
WRAPPER(poll);

static atomic_bool holds_resume;
static struct rig_clock *shared_clock;

/* The two parts of the time, as this thread last read it. */
static _Thread_local nanoseconds real_time;
static _Thread_local nanoseconds skipped_time;

static void hold(void) {
    char byte = RIG_HELD;
    if (write(RIG_FD, &byte, 1) != 1 || read(RIG_FD, &byte, 1) != 1) {
        abort();
    }
}

static void note_value(void *last, struct span name, struct span value) {
    (void)name;
    *(struct span *)last = value;
}

static bool asks_to(const struct job *job, const char *word) {
    struct span last = span_of("");
    job->query.each(job->query.source, note_value, &last);
    return span_is(last, word);
}

bool rigged_is_cheap_to_answer(const struct job *job) {
    return !asks_to(job, "hold") && real_is_cheap_to_answer(job);
}

void rigged_job_run(struct job *job, const struct job_settings *settings) {
    bool runs_again = job->problem.code == PROBLEM_OVERLOADED;
    if (!runs_again && (asks_to(job, "hold") || asks_to(job, "block"))) {
        hold();
    }
    real_job_run(job, settings);
}

int rigged_clock_gettime(clockid_t id, struct timespec *time) {
    int status = real_clock_gettime(id, time);
    if (id == CLOCK_MONOTONIC) {
        real_time = time->tv_sec * SECOND + time->tv_nsec;
        skipped_time = shared_clock->skipped;
        nanoseconds now = real_time + skipped_time;
        *time = (struct timespec){now / SECOND, now % SECOND};
    }
    return status;
}

/* Waits in short slices, so that a skip ends the wait. */
int rigged_poll(struct pollfd *sources, nfds_t count, int timeout) {
    enum { SLICE = 10 };
    for (; timeout > SLICE; timeout -= SLICE) {
        int ready = real_poll(sources, count, SLICE);
        if (ready != 0 || shared_clock->skipped != skipped_time) {
            return ready;
        }
    }
    return real_poll(sources, count, timeout);
}

nanoseconds rigged_socket_since_received(int fd) {
    (void)fd;
    return 0;
}

/* The real time at the end of this worker's previous round. */
static _Thread_local nanoseconds previous_round;

static void discount_real_time(struct connection *connection) {
    struct request *request = request_on(connection);
    if (asks_to(&request->job, "steady")) {
        pace_restart(&request->pace);
    } else if (request->pace.since != NEVER) {
        request->pace.since += real_time - previous_round;
    }
}

nanoseconds rigged_cutoff_stalled(struct connections *all) {
    static _Thread_local nanoseconds noticed_skip;
    connections_visit(all, STATE_UPLOADING, discount_real_time);
    connections_visit(all, STATE_SENDING, discount_real_time);
    previous_round = real_time;
    nanoseconds next = real_cutoff_stalled(all);
    shared_clock->noticed += noticed_skip != skipped_time;
    noticed_skip = skipped_time;
    return next;
}

/* The program's calls come here, since a definition of its own wins over a shared library's. */
void MHD_resume_connection(struct MHD_Connection *connection) {
    union {
        void *symbol;
        void (*call)(struct MHD_Connection *connection);
    } real = {dlsym(RTLD_NEXT, "MHD_resume_connection")};
    if (atomic_exchange(&holds_resume, false)) {
        hold();
    }
    real.call(connection);
}

__attribute__((constructor)) static void arm(void) {
    shared_clock =
        mmap(NULL, sizeof *shared_clock, PROT_READ | PROT_WRITE, MAP_SHARED, RIG_CLOCK_FD, 0);
    if (shared_clock == MAP_FAILED) {
        abort();
    }
    const char *nth = getenv(RIG_FAILING_ALLOCATION);
    fail_allocation(nth ? strtoul(nth, NULL, 10) : 0);
    holds_resume = getenv(RIG_HOLD_RESUME) != NULL;
}

__attribute__((destructor)) static void report(void) {
    if (allocation_failed() && write(RIG_FD, &(char){RIG_FAILED}, 1) != 1) {
        abort();
    }
}
