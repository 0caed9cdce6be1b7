/* Contest input. It guesses nothing: the numbers are taken in order, whatever white space divides
 * them, and only the first line's end has a meaning. The other line ends can only refuse a case. */
#include "cli/sources.h"
#include "input/grid_fault.h"
#include "input/text/cell.h"

struct word {
    char text[64];
    size_t size; /* 0 at the end of the input */
    size_t line;
};

struct contest {
    struct runner *runner;
    struct stream *stream;
    size_t line;
    bool after_return; /* the last byte was a \r, so a \n after it ends no further line */
    struct word ahead; /* a word that was read too early, unless its size is 0 */
    size_t index;      /* of the next case */
};

static struct span span_of_word(const struct word *word) {
    return (struct span){word->text, word->text + word->size};
}

static void skip_white_space(struct contest *contest) {
    struct stream *stream = contest->stream;
    for (; stream_has(stream, 1) && isspace((unsigned char)*stream->ahead.at); stream->ahead.at++) {
        char byte = *stream->ahead.at;
        contest->line += byte == '\r' || (byte == '\n' && !contest->after_return);
        contest->after_return = byte == '\r';
    }
    contest->after_return = false;
}

/* A word that fills its text is cut off there, and ends the reading. */
static struct word next_word(struct contest *contest) {
    struct word word = contest->ahead;
    contest->ahead.size = 0;
    if (word.size > 0) {
        return word;
    }
    struct stream *stream = contest->stream;
    skip_white_space(contest);
    word.line = contest->line;
    while (word.size < sizeof word.text && stream_has(stream, 1) &&
           !isspace((unsigned char)*stream->ahead.at)) {
        word.text[word.size++] = *stream->ahead.at++;
    }
    return word;
}

static bool read_whole(const struct word *word, int32_t *value) {
    return word->size > 0 && word->size < sizeof word->text &&
           text_cell_read(span_of_word(word), value) == NULL;
}

static bool read_count(const struct word *word, const char *what, size_t *count,
                       struct problem *problem) {
    int32_t value = 0;
    if (word->size == 0) {
        return fail(problem, PROBLEM_NOT_A_GRID, "The input ends where %s is due.", what);
    }
    if (!read_whole(word, &value) || value < 0) {
        fail(problem, PROBLEM_NOT_A_GRID, "`%s` stands where %s is due.",
             excerpt_of(span_of_word(word)).text, what);
        problem->place.line = word->line;
        return false;
    }
    *count = (size_t)value;
    return true;
}

/* A bad cell fails only its own case. Returns false if the next case cannot be found either. */
static bool read_cells(struct contest *contest, const struct npy_grid *grid, struct buffer *cells,
                       struct problem *problem) {
    size_t count = grid->rows * grid->cols;
    bool swapped = grid->rows > 1 && grid->cols > 1 && grid->rows != grid->cols;
    for (size_t k = 0, line = 0; k < count; k++) {
        struct word word = next_word(contest);
        swapped = swapped && (word.line != line) == (k % grid->rows == 0);
        line = word.line;
        int32_t value = 0;
        if (word.size == 0) {
            return fail(problem, PROBLEM_RAGGED_GRID,
                        "The input ends after %zu of the %zu cells of a case of %zu by %zu.", k,
                        count, grid->rows, grid->cols);
        }
        if (!read_whole(&word, &value) && problem->code == PROBLEM_NONE) {
            fail_at(problem, PROBLEM_INVALID_CELL,
                    (struct place){k / grid->cols, k % grid->cols, word.line},
                    "is `%s`, but a cell must be a whole number from -2147483648 to 2147483647.",
                    excerpt_of(span_of_word(&word)).text);
        }
        if (word.size == sizeof word.text) {
            return false;
        }
        if (!cells->failed) {
            buffer_append(cells, &value, sizeof value);
        }
    }
    if (swapped && problem->code == PROBLEM_NONE) {
        fail(problem, PROBLEM_RAGGED_GRID,
             "The case says %zu rows of %zu, but its cells stand in %zu lines of %zu. Give the "
             "number of rows first.",
             grid->rows, grid->cols, grid->cols, grid->rows);
    }
    return true;
}

static bool read_size(struct contest *contest, const struct word *first, struct npy_grid *grid,
                      struct problem *problem) {
    if (!read_count(first, "a case's number of rows", &grid->rows, problem)) {
        return false;
    }
    struct word second = next_word(contest);
    return read_count(&second, "a case's number of columns", &grid->cols, problem) &&
           (grid->rows <= MINHP_MAX_SIDE || fail_side(problem, "rows")) &&
           (grid->cols <= MINHP_MAX_SIDE || fail_side(problem, "columns"));
}

/* If a fault has ended the stream, that is reported instead, and this returns false. */
static bool report(struct contest *contest, size_t line) {
    bool sound = !pass_on_fault(contest->stream, &contest->runner->job);
    runner_answer(contest->runner, (struct origin){contest->index++, line});
    return sound;
}

/* Returns whether a next case can be read. */
static bool solve_case(struct contest *contest, struct word first) {
    struct job *job = &contest->runner->job;
    struct npy_grid grid = {.type = NPY_INT32, .col_stride = sizeof(int32_t)};
    struct buffer cells = runner_lasting_buffer(contest->runner);
    bool goes_on = read_size(contest, &first, &grid, &job->problem) &&
                   read_cells(contest, &grid, &cells, &job->problem);
    if (goes_on && grid.rows * grid.cols == 0) {
        fail(&job->problem, PROBLEM_EMPTY_GRID, "The case is %zu by %zu, so it has no rooms.",
             grid.rows, grid.cols);
    }
    grid.data = cells.data;
    grid.row_stride = grid.cols * sizeof(int32_t);
    job->body.array = &grid;
    job->body.bytes.failed = cells.failed && job->problem.code == PROBLEM_NONE;
    goes_on = report(contest, first.line) && goes_on;
    buffer_free(&cells);
    return goes_on && results_are_wanted(&contest->runner->results);
}

static void check_end(struct contest *contest) {
    struct job *job = &contest->runner->job;
    struct word more = next_word(contest);
    if (more.size > 0) {
        fail(&job->problem, PROBLEM_NOT_A_GRID,
             "`%s` follows the last case. Check the sizes, and the number of cases, which must "
             "stand alone on the first line.",
             excerpt_of(span_of_word(&more)).text);
    }
    if (more.size > 0 || pass_on_fault(contest->stream, job)) {
        report(contest, more.line);
    }
}

void solve_cases(struct runner *runner, struct stream *stream) {
    struct contest contest = {.runner = runner, .stream = stream, .line = 1};
    if (stream_starts(stream, UTF8_BYTE_ORDER_MARK)) {
        stream->ahead.at += strlen(UTF8_BYTE_ORDER_MARK);
    }
    struct word first = next_word(&contest);
    contest.ahead = next_word(&contest);
    bool is_counted = contest.ahead.size == 0 || contest.ahead.line > first.line;
    size_t count = first.size > 0;
    if (count > 0 && is_counted &&
        !read_count(&first, "the number of cases", &count, &runner->job.problem)) {
        report(&contest, first.line);
        return;
    }
    bool goes_on = results_have_room(&runner->results, count);
    for (size_t k = 0; k < count && goes_on; k++) {
        goes_on = solve_case(&contest, is_counted ? next_word(&contest) : first);
    }
    if (goes_on) {
        check_end(&contest);
    }
}
