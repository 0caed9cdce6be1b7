/* Prints the outcome of each grid for `solve`, on standard output and standard error. It also works
 * out the exit status. */
#ifndef CLI_RESULTS_H
#define CLI_RESULTS_H

#include "cli/options.h"
#include "cli/progress.h"

/* Where a grid came from. A number that it does not have is NOWHERE. */
struct origin {
    size_t index;
    size_t line;
};

/* What `solve` has found for one grid: a problem, or else an answer and its text. The question and
 * the answer are printed after their memory has been freed, so their pointers must not be used. */
struct outcome {
    struct problem problem;
    struct question question;
    struct answer answer;
    struct buffer response;
};

/* What becomes of a grid. The first three are the values of `verdict`. */
enum fate { FATE_WITHIN_BOUNDS, FATE_TOO_EASY, FATE_TOO_HARD, FATE_NO_ROUTE, FATE_REFUSED, FATES };

struct results {
    const struct solve_options *options;
    struct progress progress;
    struct buffer pending; /* not yet written to standard output */
    struct buffer name;    /* the current file's name, safe to print */
    struct buffer opening; /* how each line of JSON for that file starts */
    struct origin origin;  /* where the current grid is; the caller sets it */
    bool to_terminal;
    bool to_file;
    bool has_picture;
    size_t count;
    size_t count_in_file;

    int write_error; /* an errno, or 0 */
    bool misused;
    bool has_failed_strict; /* a grid had a warning under --strict */
    size_t fates[FATES];    /* how many grids have had each */
};

void results_start(struct results *results, const struct solve_options *options);

/* NULL stands for standard input. */
void results_set_file(struct results *results, const char *file);

/* Writes an answer as `solve` prints it. */
void results_write_answer(const struct results *results, struct buffer *out,
                          const struct question *question, const struct answer *answer);

/* Prints the outcome of one grid, and counts it. */
void results_add(struct results *results, const struct outcome *outcome);

/* Returns false if the format cannot show that many grids. The run then ends as wrong usage. */
bool results_can_show(struct results *results, size_t grids);

void results_flush(struct results *results);

static inline bool results_are_wanted(const struct results *results) {
    return results->write_error == 0 && !results->misused;
}

/* Returns the exit status. */
int results_finish(struct results *results);

#endif
