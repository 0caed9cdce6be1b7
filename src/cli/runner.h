/* One job after another, each through the code that answers the server's requests. */
#ifndef CLI_RUNNER_H
#define CLI_RUNNER_H

#include "cli/results.h"
#include "input/stream.h"

struct runner {
    struct job job; /* always started, and waiting for its body */
    struct job_settings settings;
    struct budget budget;
    struct account account;
    struct results results;
};

void runner_start(struct runner *runner, const struct solve_options *options,
                  const struct kernel *kernel);

/* Runs the job, unless the caller has given it a problem or its body did not fit. */
void runner_solve(struct runner *runner, struct origin origin);

/* Each ends the job and starts the next. Only the first prints its outcome. */
void runner_report(struct runner *runner, struct origin origin);
void runner_drop(struct runner *runner);

/* Solves and reports. */
void runner_answer(struct runner *runner, struct origin origin);

/* Returns the exit status. */
int runner_finish(struct runner *runner);

/* source_*.c: the kinds of file that `solve` reads. Each answers every grid of its stream. */
void solve_text(struct runner *runner, struct stream *stream, enum label label);
void solve_lines(struct runner *runner, struct stream *stream);

/* Contest input: perhaps a number of cases, and then each case's size and cells. */
void solve_cases(struct runner *runner, struct stream *stream);

/* A .npy file, of one grid or a stack. */
void solve_array(struct runner *runner, struct stream *stream);

/* If an error ended the stream, makes it the problem of the job and returns true. */
bool runner_take_fault(struct runner *runner, const struct stream *stream);

/* Damaged gzip may yield garbage long before its checksum says so. Call this on giving up a file
 * for what it holds, so that the damage is found and reported in place of the garbage. */
static inline void look_for_damage(struct stream *stream) {
    enum { FAR_ENOUGH = 64 * 1024 * 1024 };
    stream_take(stream, stream->is_gzip ? FAR_ENOUGH : 0, NULL);
}

#endif
