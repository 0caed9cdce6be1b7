#include "cli/options.h"

#include "base/utf8.h"
#include "cli/arguments.h"
#include "cli/container.h"
#include "cli/values.h"
#include "input/options.h"

#include <unistd.h>

/* The flags that stand for parameters of the query. */
static const struct query_option {
    const char *flag;
    const char *parameter;
    bool takes_value;
} query_options[] = {
    {"path", "path", false},    {"table", "table", false}, {"check", "check", true},
    {"format", "format", true}, {"walls", "walls", true},  {"legend", "legend", true},
    {"max-hp", "max_hp", true}, {"start", "start", true},  {"exit", "exit", true},
    {"echo", "echo", false},
};

static bool take_parameter(struct flag *flag, char ***word, const struct query_option *option,
                           struct query *query) {
    if (option->takes_value && !flag_take_value(flag, word)) {
        return false;
    }
    query_add(query, span_of(option->parameter), span_of(flag->value ? flag->value : ""));
    return true;
}

static bool take_value(struct flag *flag, char ***word, const struct value_kind *kind,
                       void *value) {
    return flag_take_value(flag, word) &&
           (kind->parse(flag->value, value) ||
            complain("--%s is `%s`, but must be %s.", excerpt_of(flag->name).text,
                     excerpt_of(span_of(flag->value)).text, kind->expected));
}

static bool take_option(struct flag *flag, char ***word, struct solve_options *options) {
    for (size_t k = 0; k < COUNT_OF(query_options); k++) {
        if (flag_is(flag, query_options[k].flag)) {
            return take_parameter(flag, word, &query_options[k], &options->query);
        }
    }
    if (flag_is(flag, "at-least")) {
        return take_value(flag, word, &bound_value, &options->at_least);
    }
    if (flag_is(flag, "at-most")) {
        return take_value(flag, word, &bound_value, &options->at_most);
    }
    if (flag_is(flag, "max-memory")) {
        return take_value(flag, word, &size_value, &options->max_memory);
    }
    if (flag_is(flag, "rules")) {
        bool first = !options->rules_file || complain("--rules is given twice. Give it once.");
        bool taken = first && flag_take_value(flag, word);
        options->rules_file = flag->value;
        return taken;
    }
    bool *mode = flag_is(flag, "lines")    ? &options->lines
                 : flag_is(flag, "cases")  ? &options->cases
                 : flag_is(flag, "strict") ? &options->strict
                                           : NULL;
    if (!mode || flag->value) {
        return complain_of_word(**word, "solve");
    }
    *mode = true;
    return true;
}

static bool read_words(char **word, struct solve_options *options) {
    bool flags = true;
    for (; *word; word++) {
        struct flag flag;
        if (flags && strcmp(*word, "--") == 0) {
            flags = false;
        } else if (flags && flag_parse(*word, &flag)) {
            if (!take_option(&flag, &word, options)) {
                return false;
            }
        } else if (flags && (*word)[0] == '-' && (*word)[1] != '\0') {
            return complain_of_word(*word, "solve");
        } else {
            options->files[options->file_count++] = *word;
        }
    }
    return true;
}

bool complain_of_several_pictures(const struct format *format) {
    return complain("--format %s takes one grid. For several, use text or json.", format->name);
}

/* An empty one is most likely a shell variable that was never set. */
static bool check_list_is_filled(struct span list, const char *flag) {
    return !list.at || span_size(list) > 0 ||
           complain("--%s is empty. Give it a value, or leave it out.", flag);
}

/* A bad value is wrong usage, and is worth knowing before waiting for standard input. */
static bool check_query(struct solve_options *options) {
    const struct query *query = &options->query;
    struct problem problem;
    options->format = format_named(query->values[PARAMETER_FORMAT]);
    return ((options->format || fail_format(query->values[PARAMETER_FORMAT], &problem)) &&
            query_given_once(query, PARAMETER_FORMAT, &problem) &&
            query_moves(query, &(struct span){0}, &problem) &&
            options_from_query(query, false, &(struct options){0}, &problem)) ||
           complain("%s", problem.detail);
}

static bool check_combination(const struct solve_options *options) {
    if (!options->format->may_repeat && options->file_count > 1) {
        return complain_of_several_pictures(options->format);
    }
    if (options->lines && options->cases) {
        return complain("--lines and --cases are two ways to read a file. Give one of them.");
    }
    return options->at_least <= options->at_most ||
           complain("--at-least is above --at-most, so no grid could pass.");
}

static size_t default_max_memory(void) {
    size_t memory = container_memory();
    long pages = sysconf(_SC_PHYS_PAGES);
    size_t page_size = (size_t)sysconf(_SC_PAGESIZE);
    if (pages > 0 && (size_t)pages < memory / page_size) {
        memory = (size_t)pages * page_size;
    }
    return (memory < SIZE_MAX / 2 ? memory : SIZE_MAX / 2) / 4 * 3;
}

bool options_read(char **words, struct solve_options *options) {
    *options = (struct solve_options){.files = words, .at_most = INT64_MAX};
    if (!read_words(words, options) || !check_query(options) ||
        !check_list_is_filled(options->query.values[PARAMETER_WALLS], "walls") ||
        !check_list_is_filled(options->query.values[PARAMETER_LEGEND], "legend") ||
        !check_combination(options)) {
        return false;
    }
    if (options->max_memory == 0) {
        options->max_memory = default_max_memory();
    }
    return true;
}
