#include "cli/results.h"

#include "base/utf8.h"
#include "cli/arguments.h"
#include "output/json.h"

#include <assert.h>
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

/* Progress is hidden for a pipe too, since its reader may well write to the same terminal. */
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

/* As in `levels.jsonl[4], line 7`, for what follows the name. */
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

/* The id is whole, so that it can be searched for. */
static void put_id(struct buffer *out, const struct id *id) {
    if (id->kind == ID_NUMBER) {
        json_put_number_after(out, ", id ", id->number);
    } else if (id->kind == ID_STRING) {
        json_put_string_after(out, ", id ", id->string);
    }
}

/* Standard output goes first, so that a log of both streams is in order. */
PRINTF_LIKE(4)
static void remark(struct results *results, const struct job *job, struct origin origin,
                   const char *format, ...) {
    char text[sizeof(struct problem)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    results_flush(results);
    if (results_are_wanted(results)) {
        progress_hide(&results->progress);
        struct buffer id = {0};
        put_id(&id, &job->question.id);
        complain("%.*s%s%.*s: %s", (int)results->name.size, buffer_span(&results->name).at,
                 position_of(origin).text, (int)id.size, buffer_span(&id).at, text);
        buffer_free(&id);
        progress_resume(&results->progress);
    }
}

static bool is_alone(const struct results *results, struct origin origin) {
    return results->options->file_count <= 1 && origin.index == NOWHERE;
}

static void open_line(struct results *results, struct origin origin) {
    buffer_append(&results->pending, results->opening.data, results->opening.size);
    if (origin.index != NOWHERE) {
        json_put_number_after(&results->pending, "\"index\":", (int64_t)origin.index);
        buffer_put(&results->pending, ",");
    }
}

static void put_heading(struct results *results, struct origin origin) {
    buffer_put(&results->pending, results->has_picture ? "\n" : "");
    buffer_append(&results->pending, results->name.data, results->name.size);
    buffer_printf(&results->pending, "%s\n", position_of(origin).text);
    results->has_picture = true;
}

static void put_answer(struct results *results, struct span answer, struct origin origin) {
    if (!is_alone(results, origin) && !results->options->format->is_picture) {
        assert(span_starts(answer, "{"));
        open_line(results, origin);
        answer.at += strlen("{");
    } else if (!is_alone(results, origin) && results->options->format->may_repeat) {
        put_heading(results, origin);
    }
    put_last_part(results, answer);
}

static void put_failure(struct results *results, const struct job *job, struct origin origin) {
    struct buffer item = {0};
    json_put_failed_item(&item, &job->question, &job->problem);
    buffer_put(&item, "\n");
    if (item.failed) {
        results->write_error = ENOMEM;
    } else {
        put_answer(results, buffer_span(&item), origin);
    }
    buffer_free(&item);
}

static void add_warnings(struct results *results, const struct job *job, struct origin origin) {
    const struct warnings *warnings = &job->question.warnings;
    for (size_t k = 0; k < warnings->count; k++) {
        remark(results, job, origin, "warning: %s", warnings->details[k]);
        results->refused |= results->options->strict;
    }
}

static void add_failure(struct results *results, const struct job *job, struct origin origin) {
    const struct problem *problem = &job->problem;
    results->refused = true;
    if (!results->options->format->is_picture && !is_alone(results, origin)) {
        put_failure(results, job, origin);
    }
    if (is_alone(results, origin) && problem->code == PROBLEM_UNREADABLE_FILE) {
        remark(results, job, origin, "%s", problem->detail);
    } else {
        remark(results, job, origin, "%s: %s", problem_kinds[problem->code].name, problem->detail);
    }
    add_warnings(results, job, origin);
}

static void check_bounds(struct results *results, const struct job *job, struct origin origin) {
    struct verdict best = job->answer.best;
    const struct solve_options *options = results->options;
    if (best.min_hp < options->at_least) {
        results->out_of_bounds = true;
        remark(results, job, origin, "min_hp is %" PRId64 ", below --at-least %" PRId64 ".",
               best.min_hp, options->at_least);
    } else if (best.min_hp > options->at_most) {
        results->out_of_bounds = true;
        remark(results, job, origin,
               "min_hp is %" PRId64 ", above --at-most %" PRId64
               ". The knight is weakest at row %zu, column %zu.",
               best.min_hp, options->at_most, best.room.row, best.room.col);
    }
}

static void add_no_route(struct results *results, const struct job *job, struct origin origin) {
    results->refused = true;
    if (results->options->format->is_picture || !is_alone(results, origin)) {
        put_answer(results, buffer_span(&job->response), origin);
    }
    remark(results, job, origin, "no_route: %s", job->answer.why_no_route);
    add_warnings(results, job, origin);
}

static void add_answer(struct results *results, const struct job *job, struct origin origin) {
    add_warnings(results, job, origin);
    put_answer(results, buffer_span(&job->response), origin);
    check_bounds(results, job, origin);
}

bool results_have_room(struct results *results, size_t grids) {
    results->misused |= !results->options->format->may_repeat && grids > 1;
    return !results->misused;
}

void results_add(struct results *results, const struct job *job, struct origin origin) {
    if (!results_are_wanted(results) || !results_have_room(results, ++results->count)) {
        return;
    }
    results->count_in_file++;
    atomic_store_explicit(&results->progress.grids, results->count, memory_order_relaxed);
    if (job_found_no_route(job)) {
        add_no_route(results, job, origin);
    } else if (job->problem.code == PROBLEM_NONE) {
        add_answer(results, job, origin);
    } else {
        add_failure(results, job, origin);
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
    if (results->refused) {
        return EXIT_FAILURE;
    }
    return results->out_of_bounds ? EXIT_OUT_OF_BOUNDS : EXIT_SUCCESS;
}

int results_finish(struct results *results) {
    results_flush(results);
    progress_stop(&results->progress);
    buffer_free(&results->pending);
    buffer_free(&results->name);
    buffer_free(&results->opening);
    return exit_status(results);
}
