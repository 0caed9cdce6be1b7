/* Linked with the program's own objects, this lets a test hold a thread or fail an allocation.
 * It talks to the test through the socket RIG_FD. */
#include "support/rig.h"

#include "job/job.h"
#include "server/http/cutoff.h"
#include "support/failing.h"

#include <dlfcn.h>
#include <microhttpd.h>
#include <stdlib.h>
#include <unistd.h>

#define WRAPPER(name)                                                                              \
    __typeof__(name) real_##name __asm__("__real_" #name);                                         \
    __typeof__(name) rigged_##name __asm__("__wrap_" #name)

WRAPPER(job_run);
WRAPPER(is_cheap_to_answer);
WRAPPER(cutoff_stalled);

static atomic_bool holds_resume;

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

enum job_status rigged_job_run(struct job *job, const struct job_settings *settings) {
    bool runs_again = job_account(job)->refused > 0;
    if (!runs_again && (asks_to(job, "hold") || asks_to(job, "block"))) {
        hold();
    }
    return real_job_run(job, settings);
}

static void keep_on_pace(struct connection *connection) {
    struct request *request = request_on(connection);
    if (asks_to(&request->job, "steady")) {
        pace_restart(&request->pace);
    }
}

nanoseconds rigged_cutoff_stalled(struct connections *all) {
    connections_visit(all, STATE_UPLOADING, keep_on_pace);
    return real_cutoff_stalled(all);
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
    const char *nth = getenv(RIG_FAILING_ALLOCATION);
    fail_allocation(nth ? strtoul(nth, NULL, 10) : 0);
    holds_resume = getenv(RIG_HOLD_RESUME) != NULL;
}

__attribute__((destructor)) static void report(void) {
    if (allocation_failed() && write(RIG_FD, &(char){RIG_FAILED}, 1) != 1) {
        abort();
    }
}
