/* Linked with the program's own objects, this lets a test hold a solver or fail an allocation.
 * It talks to the test through the socket RIG_FD. */
#include "support/rig.h"

#include "job/job.h"
#include "support/failing.h"

#include <stdlib.h>
#include <unistd.h>

typedef enum job_status job_runner(struct job *job, const struct job_settings *settings);

job_runner real_job_run __asm__("__real_job_run");
job_runner held_job_run __asm__("__wrap_job_run");

/* A job with ?hold counts as costly, so it is always a solver that is held. */
enum job_status held_job_run(struct job *job, const struct job_settings *settings) {
    if (job->query.unknown_count == 0 || !span_is_any_case(job->query.unknown[0], "hold")) {
        return real_job_run(job, settings);
    }
    if (!job->body.bytes.account->costly) {
        return JOB_COSTLY;
    }
    char byte = RIG_HELD;
    if (write(RIG_FD, &byte, 1) != 1 || read(RIG_FD, &byte, 1) != 1) {
        abort();
    }
    return real_job_run(job, settings);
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
