/* The kinds of file that `solve` reads. Each function answers every grid of its stream. */
#ifndef CLI_SOURCES_H
#define CLI_SOURCES_H

#include "cli/runner.h"
#include "input/stream.h"

void solve_text(struct runner *runner, struct stream *stream, enum label label);
void solve_lines(struct runner *runner, struct stream *stream);

/* Contest input: perhaps a number of cases, and then each case's size and cells. */
void solve_cases(struct runner *runner, struct stream *stream);

/* A .npy file, of one grid or a stack. */
void solve_array(struct runner *runner, struct stream *stream);

/* If an error ended the stream, makes it the problem of the job and returns true. */
static inline bool pass_on_fault(const struct stream *stream, struct job *job) {
    if (!stream->ended || stream->problem.code == PROBLEM_NONE) {
        return false;
    }
    job->problem = stream->problem;
    return true;
}

#endif
