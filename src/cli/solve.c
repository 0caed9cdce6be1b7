/* The command `min-hp solve`. It opens each file, and hands it to the source_*.c for its kind. */
#include "cli/arguments.h"
#include "cli/rules_file.h"
#include "cli/runner.h"
#include "cli/settings.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static bool has_ending(const char *name, const char *ending) {
    size_t size = strlen(name);
    return size >= strlen(ending) && strcasecmp(name + size - strlen(ending), ending) == 0;
}

static bool is_named_for_lines(const char *name) {
    return has_ending(name, ".jsonl") || has_ending(name, ".jsonl.gz") ||
           has_ending(name, ".ndjson") || has_ending(name, ".ndjson.gz");
}

static enum media_type media_type_for(const char *name) {
    if (has_ending(name, ".csv") || has_ending(name, ".csv.gz")) {
        return MEDIA_CSV;
    }
    return has_ending(name, ".json") ? MEDIA_JSON : MEDIA_OTHER;
}

struct file_progress {
    struct results *results;
    size_t bytes_before; /* in earlier files */
};

/* Updates the progress line. Before a read that would block, it also prints the answers so far,
 * since the program that writes the input may be waiting for them. */
static bool before_read(void *context, size_t read_so_far, bool would_block) {
    struct file_progress *file = context;
    file->results->progress.bytes = file->bytes_before + read_so_far;
    if (would_block) {
        results_flush(file->results);
    }
    return results_are_wanted(file->results);
}

/* A file has no headers, so its name and its first bytes stand in for them. */
static void solve_descriptor(struct runner *runner, int fd, const char *name, bool lines) {
    struct file_progress file = {&runner->results, runner->results.progress.bytes};
    struct stream stream;
    stream_open(&stream, fd, (struct stream_watcher){before_read, &file});
    if (stream_starts(&stream, NPY_MAGIC)) {
        solve_array(runner, &stream);
    } else if (runner->results.options->cases) {
        solve_cases(runner, &stream);
    } else if (lines) {
        solve_lines(runner, &stream);
    } else {
        solve_text(runner, &stream, media_type_for(name));
    }
    stream_close(&stream);
}

static void solve_file(struct runner *runner, const char *name) {
    bool named = strcmp(name, "-") != 0;
    bool lines = runner->results.options->lines || is_named_for_lines(name);
    results_set_file(&runner->results, named ? name : NULL);
    bool many = lines || runner->results.options->cases;
    struct origin whole_file = {many ? 0 : NOWHERE, NOWHERE};
    int fd = named ? open(name, O_RDONLY | O_CLOEXEC | O_NOCTTY) : STDIN_FILENO;
    if (fd < 0) {
        fail(&runner->outcome.problem, PROBLEM_UNREADABLE_FILE, "%s.", strerror(errno));
        runner_report(runner, whole_file);
        return;
    }
    solve_descriptor(runner, fd, name, lines);
    if (runner->results.count_in_file == 0) {
        /* An exporter that has crashed must not pass a check of its levels. */
        fail(&runner->outcome.problem, PROBLEM_EMPTY_BODY, "The file holds no grid.");
        runner_report(runner, whole_file);
    }
    if (named) {
        close(fd);
    }
    results_flush(&runner->results); /* since opening the next file may block */
}

static int solve_files(const struct solve_options *options, const struct kernel *kernel) {
    struct runner runner;
    runner_start(&runner, options, kernel);
    if (options->file_count == 0) {
        solve_file(&runner, "-");
    }
    for (size_t k = 0; k < options->file_count && results_are_wanted(&runner.results); k++) {
        solve_file(&runner, options->files[k]);
    }
    return runner_finish(&runner);
}

int solve_command(int count, char **words) {
    struct solve_options options;
    struct server_config config;
    bool usable = options_read(count, words, &options) &&
                  settings_read(COMMAND_SOLVE, 0, NULL, &config) &&
                  (!options.rules_file || rules_file_read(&options, config.job.kernel));
    int status = usable ? solve_files(&options, config.job.kernel) : EXIT_USAGE;
    options_free(&options);
    return status;
}
