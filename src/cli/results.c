#include "cli/results.h"

#include "base/utf8.h"
#include "cli/arguments.h"
#include "output/json.h"

#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* A closed output gets the status that a shell reports for a program killed by SIGPIPE. */
enum { EXIT_OUT_OF_BOUNDS = 3, EXIT_CLOSED_OUTPUT = 128 + SIGPIPE };

enum { MOST_PENDING = 64 * 1024 };

/* Progress would overwrite a grid that is being typed. */
static bool reads_the_keyboard(const struct solve_options *options) {
    bool reads_input = options->file_count == 0;
    for (size_t k = 0; k < options->file_count; k++) {
        reads_input |= strcmp(options->files[k], "-") == 0;
    }
    return reads_input && isatty(STDIN_FILENO);
}

void results_start(struct results *results, const struct solve_options *options) {
    struct stat output;
    *results = (struct results){
        .options = options,
        .to_terminal = isatty(STDOUT_FILENO),
        .to_file = fstat(STDOUT_FILENO, &output) == 0 && S_ISREG(output.st_mode),
    };
    progress_start(&results->progress, isatty(STDERR_FILENO) && !reads_the_keyboard(options));
}

static void write_fully(struct results *results, struct span bytes) {
    while (bytes.at < bytes.end && results->write_error == 0) {
        ssize_t size = write(STDOUT_FILENO, bytes.at, span_size(bytes));
        if (size >= 0) {
            bytes.at += size;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){.fd = STDOUT_FILENO, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            results->write_error = errno;
        }
    }
}

/* Writes the pending output, and then `rest`. The progress line is hidden even for a pipe, since
 * the pipe's reader may print to the same terminal. */
static void flush_with(struct results *results, struct span rest) {
    if (results->pending.failed || results->name.failed || results->opening.failed) {
        results->write_error = ENOMEM;
    }
    bool may_be_seen = !results->to_file && results->pending.size + span_size(rest) > 0;
    if (may_be_seen) {
        progress_hide(&results->progress);
    }
    write_fully(results, buffer_span(&results->pending));
    write_fully(results, rest);
    results->pending.size = 0;
    if (may_be_seen) {
        progress_resume(&results->progress);
    }
}

void results_flush(struct results *results) {
    flush_with(results, span_of(""));
}

/* A long answer is not copied, so that it takes its memory only once. */
static void put_last_part(struct results *results, struct span part) {
    if (results->to_terminal || results->pending.size + span_size(part) > MOST_PENDING) {
        flush_with(results, part);
    } else {
        buffer_append(&results->pending, part.at, span_size(part));
    }
}

static void put_printable(struct buffer *out, struct span text) {
    while (text.at < text.end) {
        uint32_t code_point = 0;
        size_t length = utf8_decode(text, &code_point);
        if (length > 0 && is_printable(code_point)) {
            buffer_append(out, text.at, length);
        } else {
            buffer_put(out, UTF8_REPLACEMENT);
        }
        text.at += length ? length : 1;
    }
}

void results_set_file(struct results *results, const char *file) {
    results->name.size = results->opening.size = results->count_in_file = 0;
    put_printable(&results->name, span_of(file ? file : "standard input"));
    buffer_put(&results->opening, "{");
    if (file) {
        json_put_string_after(&results->opening, "\"file\":", file);
        buffer_put(&results->opening, ",");
    }
}

/* The part of a message that follows the file's name, such as `[4], line 7`. */
struct position {
    char text[64];
};

static struct position position_of(struct origin origin) {
    struct position position = {""};
    if (origin.line != NOWHERE) {
        snprintf(position.text, sizeof position.text, "[%zu], line %zu", origin.index, origin.line);
    } else if (origin.index != NOWHERE) {
        snprintf(position.text, sizeof position.text, "[%zu]", origin.index);
    }
    return position;
}

/* The id is never shortened, so that a user can search for it. */
static void put_id(struct buffer *out, const struct id *id) {
    if (id->kind == ID_NUMBER) {
        json_put_number_after(out, ", id ", id->number);
    } else if (id->kind == ID_STRING) {
        json_put_string_after(out, ", id ", id->string);
    }
}

/* Prints a line about the current grid on standard error. It flushes standard output first, so that
 * a log of both streams is in order. */
PRINTF_LIKE(3)
static void remark(struct results *results, const struct outcome *outcome, const char *format,
                   ...) {
    char text[sizeof(struct problem)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    results_flush(results);
    if (results_are_wanted(results)) {
        progress_hide(&results->progress);
        struct buffer id = {0};
        put_id(&id, &outcome->question.id);
        complain("%.*s%s%.*s: %s", (int)results->name.size, buffer_span(&results->name).at,
                 position_of(results->origin).text, (int)id.size, buffer_span(&id).at, text);
        buffer_free(&id);
        progress_resume(&results->progress);
    }
}

static bool is_alone(const struct results *results) {
    return results->options->file_count <= 1 && results->origin.index == NOWHERE;
}

/* Opens a JSON object. If there are several grids, it starts with the file and the index. */
static void open_line(const struct results *results, struct buffer *out) {
    if (is_alone(results)) {
        buffer_put(out, "{");
        return;
    }
    buffer_append(out, results->opening.data, results->opening.size);
    if (results->origin.index != NOWHERE) {
        json_put_number_after(out, "\"index\":", (int64_t)results->origin.index);
        buffer_put(out, ",");
    }
}

static enum fate fate_of(const struct solve_options *options, const struct answer *answer) {
    if (!has_route(answer)) {
        return FATE_NO_ROUTE;
    }
    if (answer->best.min_hp < options->at_least) {
        return FATE_TOO_EASY;
    }
    return answer->best.min_hp > options->at_most ? FATE_TOO_HARD : FATE_WITHIN_BOUNDS;
}

/* NULL without bounds, and for a level that has no route. */
static const char *verdict_on(const struct solve_options *options, const struct answer *answer) {
    static const char *const names[FATES] = {[FATE_WITHIN_BOUNDS] = "within_bounds",
                                             [FATE_TOO_EASY] = "too_easy",
                                             [FATE_TOO_HARD] = "too_hard"};
    return options->has_bounds ? names[fate_of(options, answer)] : NULL;
}

void results_write_answer(const struct results *results, struct buffer *out,
                          const struct question *question, const struct answer *answer) {
    const char *verdict = verdict_on(results->options, answer);
    if (question->options.format == FORMAT_JSON) {
        open_line(results, out);
        json_put_answer_members(out, question, answer, results->origin.line);
        if (verdict) {
            json_put_string_after(out, ",\"verdict\":", verdict);
        }
        buffer_put(out, "}\n");
        return;
    }
    formats[question->options.format].put(out, question, answer);
    if (verdict && question->options.format == FORMAT_TEXT) {
        buffer_printf(out, "verdict: %s\n", verdict);
    }
}

static void put_heading(struct results *results) {
    buffer_put(&results->pending, results->has_picture ? "\n" : "");
    buffer_append(&results->pending, results->name.data, results->name.size);
    buffer_printf(&results->pending, "%s\n", position_of(results->origin).text);
    results->has_picture = true;
}

static void put_response_of(struct results *results, const struct outcome *outcome) {
    if (!is_alone(results) && results->options->flags.format == FORMAT_TEXT) {
        put_heading(results);
    }
    put_last_part(results, buffer_span(&outcome->response));
}

static void add_warnings(struct results *results, const struct outcome *outcome) {
    const struct warnings *warnings = &outcome->question.warnings;
    for (size_t k = 0; k < warnings->count; k++) {
        remark(results, outcome, "warning: %s", warnings->details[k]);
    }
}

static void add_failure(struct results *results, const struct outcome *outcome) {
    const struct problem *problem = &outcome->problem;
    if (!results->options->format->is_picture && !is_alone(results)) {
        open_line(results, &results->pending);
        json_put_failure_members(&results->pending, &outcome->question, problem);
        buffer_put(&results->pending, "}\n");
    }
    if (is_alone(results) && problem->code == PROBLEM_UNREADABLE_FILE) {
        remark(results, outcome, "%s", problem->detail);
    } else {
        remark(results, outcome, "%s: %s", problem_kinds[problem->code].name, problem->detail);
    }
    add_warnings(results, outcome);
}

static void add_no_route(struct results *results, const struct outcome *outcome) {
    if (results->options->format->is_picture || !is_alone(results)) {
        put_response_of(results, outcome);
    }
    remark(results, outcome, "no_route: %s", outcome->answer.why_no_route);
    add_warnings(results, outcome);
}

static void add_answer(struct results *results, const struct outcome *outcome, enum fate fate) {
    struct rating best = outcome->answer.best;
    add_warnings(results, outcome);
    put_response_of(results, outcome);
    if (fate == FATE_TOO_EASY) {
        remark(results, outcome, "min_hp is %" PRId64 ", below --at-least %" PRId64 ".",
               best.min_hp, results->options->at_least);
    } else if (fate == FATE_TOO_HARD) {
        remark(results, outcome,
               "min_hp is %" PRId64 ", above --at-most %" PRId64
               ". The knight is weakest at row %zu, column %zu.",
               best.min_hp, results->options->at_most, best.room.row, best.room.col);
    }
}

bool results_can_show(struct results *results, size_t grids) {
    results->misused |= !results->options->format->may_repeat && grids > 1;
    return !results->misused;
}

void results_add(struct results *results, const struct outcome *outcome) {
    if (!results_are_wanted(results) || !results_can_show(results, ++results->count)) {
        return;
    }
    results->count_in_file++;
    atomic_store_explicit(&results->progress.grids, results->count, memory_order_relaxed);
    enum fate fate = outcome->problem.code == PROBLEM_NONE
                         ? fate_of(results->options, &outcome->answer)
                         : FATE_REFUSED;
    if (fate == FATE_REFUSED) {
        add_failure(results, outcome);
    } else if (fate == FATE_NO_ROUTE) {
        add_no_route(results, outcome);
    } else {
        add_answer(results, outcome, fate);
        bool fails_strict = results->options->strict && outcome->question.warnings.count > 0;
        results->has_failed_strict |= fails_strict;
        fate = fails_strict && fate == FATE_WITHIN_BOUNDS ? FATE_REFUSED : fate;
    }
    results->fates[fate]++;
}

static void sum_up(const struct results *results) {
    const size_t *fates = results->fates;
    if (results->options->has_bounds && results_are_wanted(results) && results->count > 1 &&
        fates[FATE_WITHIN_BOUNDS] < results->count) {
        complain("%zu grids: %zu too easy, %zu too hard, %zu without a route, %zu refused.",
                 results->count, fates[FATE_TOO_EASY], fates[FATE_TOO_HARD], fates[FATE_NO_ROUTE],
                 fates[FATE_REFUSED]);
    }
}

static int exit_status(const struct results *results) {
    if (results->misused) {
        complain_of_several_pictures();
        return EXIT_USAGE;
    }
    if (results->write_error == EPIPE) {
        return EXIT_CLOSED_OUTPUT;
    }
    if (results->write_error != 0) {
        complain("cannot write the output: %s.", strerror(results->write_error));
        return EXIT_FAILURE;
    }
    if (results->has_failed_strict ||
        results->fates[FATE_REFUSED] + results->fates[FATE_NO_ROUTE] > 0) {
        return EXIT_FAILURE;
    }
    return results->fates[FATE_WITHIN_BOUNDS] < results->count ? EXIT_OUT_OF_BOUNDS : EXIT_SUCCESS;
}

int results_finish(struct results *results) {
    results_flush(results);
    progress_stop(&results->progress);
    sum_up(results);
    buffer_free(&results->pending);
    buffer_free(&results->name);
    buffer_free(&results->opening);
    return exit_status(results);
}
