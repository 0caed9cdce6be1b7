/* One job after another, each through the code that answers the server's requests. */
#ifndef CLI_RUNNER_H
#define CLI_RUNNER_H

#include "cli/results.h"

#include <stdalign.h>

struct runner {
    struct job job; /* always started, and waiting for its body */
    struct job_settings settings;
    struct budget budget;
    struct account account;
    struct results results;
    alignas(max_align_t) char pocket[64 * 1024];
};

void runner_start(struct runner *runner, const struct solve_options *options,
                  const struct kernel *kernel);

/* An empty buffer that is charged as the job's are, but outlasts it. */
struct buffer runner_lasting_buffer(struct runner *runner);

/* Runs the job, unless the caller has given it a problem or its body did not fit. */
void runner_solve(struct runner *runner, struct origin origin);

/* Each ends the job and starts the next. Only the first prints its outcome. */
void runner_report(struct runner *runner, struct origin origin);
void runner_drop(struct runner *runner);

/* Solves and reports. */
void runner_answer(struct runner *runner, struct origin origin);

/* Returns the exit status. */
int runner_finish(struct runner *runner);

#endif
