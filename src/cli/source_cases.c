/* Cuts contest input into its cases for `solve --cases`. The reader of text grids then reads the
 * cells of each. Words are taken in order, however they are spread over lines. The one exception is
 * a number that is alone on the first line, which is the number of cases. */
#include "cli/runner.h"
#include "input/grid_fault.h"
#include "input/text/line.h"

struct contest {
    struct runner *runner;
    struct stream *stream;
    size_t line;
    bool after_return; /* the last byte was a \r, so a \n after it ends no further line */
    size_t index;      /* of the next case */
};

/* Moves to the next word, and returns false if there is none. If `text` is not NULL, the skipped
 * white space is appended to it as spaces and newlines. */
static bool find_word(struct contest *contest, struct buffer *text) {
    struct stream *stream = contest->stream;
    for (; stream_has(stream, 1) && isspace((unsigned char)*stream->ahead.at); stream->ahead.at++) {
        char byte = *stream->ahead.at;
        bool ends_line = byte == '\r' || (byte == '\n' && !contest->after_return);
        if (text && (ends_line || byte != '\n')) {
            buffer_append(text, ends_line ? "\n" : " ", 1);
        }
        contest->line += ends_line;
        contest->after_return = byte == '\r';
    }
    contest->after_return = false;
    return span_size(stream->ahead) > 0;
}

/* No number has 64 bytes. A word that long may be binary data, so it ends the reading. */
struct word {
    char text[64];
    size_t size;
    size_t line;
};

static struct word take_word(struct contest *contest) {
    struct stream *stream = contest->stream;
    struct word word = {.line = contest->line};
    while (word.size < sizeof word.text && stream_has(stream, 1) &&
           !isspace((unsigned char)*stream->ahead.at)) {
        word.text[word.size++] = *stream->ahead.at++;
    }
    return word;
}

static struct word next_word(struct contest *contest) {
    find_word(contest, NULL);
    return take_word(contest);
}

static struct span span_of_word(const struct word *word) {
    return (struct span){word->text, word->text + word->size};
}

static bool fail_word(const struct word *word, const char *what, struct problem *problem) {
    if (word->size == 0) {
        return fail(problem, PROBLEM_NOT_A_GRID, "The input ends where %s is due.", what);
    }
    fail(problem, PROBLEM_NOT_A_GRID, "`%s` stands where %s is due.",
         excerpt_of(span_of_word(word)).text, what);
    problem->place.line = word->line;
    return false;
}

static bool read_count(struct word word, const char *what, size_t *count, struct problem *problem) {
    int32_t value = -1;
    bool is_count =
        word.size < sizeof word.text && !text_cell_read(span_of_word(&word), &value) && value >= 0;
    *count = is_count ? (size_t)value : 0;
    return is_count || fail_word(&word, what, problem);
}

static bool read_size(struct contest *contest, struct word first, struct grid_size *size,
                      struct problem *problem) {
    return read_count(first, "a case's number of rows", &size->rows, problem) &&
           read_count(next_word(contest), "a case's number of columns", &size->cols, problem) &&
           (size->rows <= MINHP_MAX_SIDE || fail_side(problem, "rows")) &&
           (size->cols <= MINHP_MAX_SIDE || fail_side(problem, "columns"));
}

/* Copies the words of a case into the body. Returns false if the next case cannot be found. */
static bool gather_cells(struct contest *contest, uint64_t count) {
    struct runner *runner = contest->runner;
    struct buffer *text = &runner->body.bytes;
    runner->body.lines_before = contest->line - 1;
    for (; count > 0 && find_word(contest, text); count--) {
        struct word word = take_word(contest);
        if (word.size == sizeof word.text) {
            return fail_word(&word, "a cell", &runner->outcome.problem);
        }
        buffer_append(text, word.text, word.size);
    }
    return count == 0;
}

static void report(struct contest *contest, size_t line) {
    runner_report(contest->runner, (struct origin){contest->index++, line});
}

/* Returns whether a next case can be read. A bad cell fails only its own case. */
static bool solve_case(struct contest *contest, struct word first) {
    struct runner *runner = contest->runner;
    struct grid_size size = {0};
    bool goes_on = read_size(contest, first, &size, &runner->outcome.problem) &&
                   gather_cells(contest, (uint64_t)size.rows * size.cols);
    if (!goes_on) {
        look_for_damage(contest->stream);
    }
    if (goes_on && (size.rows == 0 || size.cols == 0)) {
        fail(&runner->outcome.problem, PROBLEM_EMPTY_GRID,
             "The case is %zu by %zu, so it has no rooms.", size.rows, size.cols);
    }
    bool has_failed = runner_take_fault(runner, contest->stream);
    runner_solve_case(runner, (struct origin){contest->index, first.line}, size);
    report(contest, first.line);
    return goes_on && !has_failed && results_are_wanted(&runner->results);
}

static void check_end(struct contest *contest) {
    struct runner *runner = contest->runner;
    struct word more = next_word(contest);
    if (more.size > 0) {
        look_for_damage(contest->stream);
        fail(&runner->outcome.problem, PROBLEM_NOT_A_GRID,
             "`%s` follows the last case. Check the sizes, and the number of cases, which must "
             "stand alone on the first line.",
             excerpt_of(span_of_word(&more)).text);
    }
    if (runner_take_fault(runner, contest->stream) || more.size > 0) {
        report(contest, more.line);
    }
}

void solve_cases(struct runner *runner, struct stream *stream) {
    struct contest contest = {.runner = runner, .stream = stream, .line = 1};
    if (stream_starts(stream, UTF8_BYTE_ORDER_MARK)) {
        stream->ahead.at += strlen(UTF8_BYTE_ORDER_MARK);
    }
    struct word first = next_word(&contest);
    bool is_counted = !find_word(&contest, NULL) || contest.line > first.line;
    size_t count = first.size > 0 ? 1 : 0;
    if (count > 0 && is_counted &&
        !read_count(first, "the number of cases", &count, &runner->outcome.problem)) {
        runner_take_fault(runner, stream);
        report(&contest, first.line);
        return;
    }
    bool goes_on = results_can_show(&runner->results, count);
    for (size_t k = 0; k < count && goes_on; k++) {
        goes_on = solve_case(&contest, is_counted ? next_word(&contest) : first);
    }
    if (goes_on) {
        check_end(&contest);
    }
}
