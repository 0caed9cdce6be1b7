/* Linked with the program's own objects, this lets a test hold a worker or fail an allocation.
 * It talks to the test through the socket RIG_FD. */
#include "support/rig.h"

#include "job/job.h"
#include "support/failing.h"

#include <stdlib.h>
#include <unistd.h>

void real_job_run(struct job *job, const struct job_settings *settings) __asm__("__real_job_run");
void held_job_run(struct job *job, const struct job_settings *settings) __asm__("__wrap_job_run");

void held_job_run(struct job *job, const struct job_settings *settings) {
    char byte = RIG_HELD;
    if (job->query.unknown_count > 0 && span_is_any_case(job->query.unknown[0], "hold") &&
        (write(RIG_FD, &byte, 1) != 1 || read(RIG_FD, &byte, 1) != 1)) {
        abort();
    }
    real_job_run(job, settings);
}

__attribute__((constructor)) static void arm(void) {
    const char *nth = getenv(RIG_FAILING_ALLOCATION);
    fail_allocation(nth ? strtoul(nth, NULL, 10) : 0);
}

__attribute__((destructor)) static void report(void) {
    if (allocation_failed() && write(RIG_FD, &(char){RIG_FAILED}, 1) != 1) {
        abort();
    }
}
