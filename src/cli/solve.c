#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/settings.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

static bool take_option(struct flag *flag, char ***word, struct query *query) {
    bool takes_value = flag_is(flag, "check") || flag_is(flag, "format");
    if (!takes_value && !flag_is(flag, "path") && !flag_is(flag, "table")) {
        return complain_of_word(**word, "solve");
    }
    if (takes_value && !flag_take_value(flag, word)) {
        return false;
    }
    query_add(query, flag->name, span_of(flag->value ? flag->value : ""));
    return true;
}

/* A bad value is wrong usage, and is worth knowing before waiting for standard input. */
static bool check_options(const struct query *query) {
    struct problem problem;
    enum format format = FORMAT_JSON;
    bool flag = false;
    return (query_format(query, &format, &problem) &&
            query_moves(query, &(struct span){0}, &problem) &&
            query_flag(query, PARAMETER_PATH, &flag, &problem) &&
            query_flag(query, PARAMETER_TABLE, &flag, &problem)) ||
           complain("%s", problem.detail);
}

/* *file stays NULL for standard input. */
static bool read_words(char **word, const char **file, struct query *query) {
    bool named = false;
    bool options = true;
    for (; *word; word++) {
        struct flag flag;
        if (options && strcmp(*word, "--") == 0) {
            options = false;
        } else if (options && flag_parse(*word, &flag)) {
            if (!take_option(&flag, &word, query)) {
                return false;
            }
        } else if (named) {
            return complain("solve takes one file. See min-hp --help.");
        } else if (options && (*word)[0] == '-' && (*word)[1] != '\0') {
            return complain_of_word(*word, "solve");
        } else {
            named = true;
            *file = strcmp(*word, "-") == 0 ? NULL : *word;
        }
    }
    return check_options(query);
}

/* Sets errno on failure. */
static bool read_all(const char *file, struct buffer *bytes) {
    FILE *stream = file ? fopen(file, "rbe") : stdin;
    if (!stream) {
        return false;
    }
    while (!feof(stream) && !ferror(stream) && buffer_reserve(bytes, 1)) {
        bytes->size += fread(bytes->data + bytes->size, 1, bytes->capacity - bytes->size, stream);
    }
    bool whole = feof(stream);
    int error = bytes->failed ? ENOMEM : errno;
    if (file) {
        fclose(stream);
    }
    errno = error;
    return whole;
}

static bool solve_file(const char *file, struct job *job, const struct job_settings *settings) {
    const char *name = file ? file : "standard input";
    if (!read_all(file, &job->body.bytes)) {
        return complain("%s: %s.", name, strerror(errno));
    }
    /* A file has no headers, so its name and its first bytes stand in for them. */
    const char *extension = strrchr(name, '.');
    job->body.label = extension && strcasecmp(extension, ".json") == 0 ? LABEL_JSON : LABEL_OTHER;
    job->body.gzip = span_starts(buffer_span(&job->body.bytes), GZIP_MAGIC);
    job_run(job, settings);
    if (job->problem.code != PROBLEM_NONE) {
        return complain("%s: %s: %s", name, problem_kinds[job->problem.code].name,
                        job->problem.detail);
    }
    for (size_t k = 0; k < job->question.warnings.count; k++) {
        complain("%s: warning: %s", name, job->question.warnings.list[k].detail);
    }
    fwrite(job->response.data, 1, job->response.size, stdout);
    return output_arrived();
}

int solve_command(char **words) {
    struct budget budget;
    budget_init(&budget, SIZE_MAX / 2);
    struct account account = {.budget = &budget};
    struct job job;
    job_start(&job, &account);
    struct server_config config;
    const char *file = NULL;
    if (!read_words(words, &file, &job.query) ||
        !settings_read(COMMAND_SOLVE, (char *[]){NULL}, &config)) {
        return EXIT_USAGE;
    }
    config.job.max_body = SIZE_MAX;
    bool solved = solve_file(file, &job, &config.job);
    job_free(&job);
    budget_trim(&budget);
    return solved ? EXIT_SUCCESS : EXIT_FAILURE;
}
