/* Reads, solves and prints one grid after another for `solve`. A source_*.c file finds the next
 * grid in its stream, calls one runner_solve_* function, and then calls runner_report. */
#ifndef CLI_RUNNER_H
#define CLI_RUNNER_H

#include "cli/results.h"
#include "input/input.h"
#include "input/stream.h"

struct runner {
    const struct kernel *kernel;
    struct budget budget;
    struct account account;
    struct results results;

    /* The current grid. Its source fills in the body, or sets the outcome's problem. */
    struct body body;
    struct input input;
    struct buffer unknown_names; /* which the problem may point to */
    struct outcome outcome;
};

void runner_start(struct runner *runner, const struct solve_options *options,
                  const struct kernel *kernel);

/* Each solves the grid, unless the outcome has a problem already or the body did not fit in memory.
 * The grid is the whole body, or a contest's case whose cells are the body, or one that the caller
 * has read. */
void runner_solve_body(struct runner *runner, struct origin origin);
void runner_solve_case(struct runner *runner, struct origin origin, struct grid_size size);
void runner_solve_grid(struct runner *runner, struct origin origin, minhp_grid grid);

/* Prints the outcome, and gets ready for the next grid. */
void runner_report(struct runner *runner, struct origin origin);

/* Gets ready for the next grid, and prints nothing. */
void runner_drop(struct runner *runner);

/* Returns the exit status. */
int runner_finish(struct runner *runner);

/* source_*.c: the kinds of file that `solve` reads. Each answers every grid of its stream. */
void solve_text(struct runner *runner, struct stream *stream, enum media_type media_type);
void solve_lines(struct runner *runner, struct stream *stream);

/* Contest input: perhaps a number of cases, and then each case's size and cells. */
void solve_cases(struct runner *runner, struct stream *stream);

/* A .npy file, of one grid or a stack. */
void solve_array(struct runner *runner, struct stream *stream);

/* If an error ended the stream, makes it the problem of the outcome and returns true. */
bool runner_take_fault(struct runner *runner, const struct stream *stream);

/* Damaged gzip may yield garbage long before its checksum shows the damage. Call this before you
 * give up on a file for its content. The user is then told of the damage, and not of the
 * garbage. */
static inline void look_for_damage(struct stream *stream) {
    enum { FAR_ENOUGH = 64 * 1024 * 1024 };
    stream_take(stream, stream->is_gzip ? FAR_ENOUGH : 0, NULL);
}

#endif
