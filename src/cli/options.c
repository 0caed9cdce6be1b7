#include "cli/options.h"

#include "base/utf8.h"
#include "cli/arguments.h"
#include "cli/container.h"
#include "cli/values.h"

#include <stdio.h>
#include <unistd.h>

/* An option's name as a flag, which has `-` for `_`. */
struct flag_name {
    char text[32];
};

static struct flag_name flag_name_of(const struct option_row *option) {
    struct flag_name name = {""};
    for (size_t k = 0; option->name[k] != '\0' && k + 1 < sizeof name.text; k++) {
        name.text[k] = (char)(option->name[k] == '_' ? '-' : option->name[k]);
    }
    return name;
}

void options_print_help(void) {
    for (const struct option_row *row = option_table; row < option_table + OPTIONS; row++) {
        if (row->scopes & IN_QUERY) {
            struct flag_name name = flag_name_of(row);
            printf("  --%s %-*s %s\n", name.text, 15 - (int)strlen(name.text),
                   row->form->placeholder ? row->form->placeholder : "", row->help);
        }
    }
}

static bool take_parameter(struct flag *flag, char ***word, const struct option_row *option,
                           struct query_reader *reader) {
    struct span name = {**word, flag->name.end};
    if (option->form->placeholder && !flag_take_value(flag, word)) {
        return false;
    }
    struct problem problem;
    return query_reader_take(reader, option, name, span_of(flag->value ? flag->value : ""),
                             &problem) ||
           complain("%s", problem.detail);
}

static bool take_value(struct flag *flag, char ***word, const struct value_kind *kind,
                       void *value) {
    return flag_take_value(flag, word) &&
           (kind->parse(flag->value, value) ||
            complain("--%s is `%s`, but must be %s.", excerpt_of(flag->name).text,
                     excerpt_of(span_of(flag->value)).text, kind->expected));
}

/* If the last one won, a second bound could let through what the first was meant to stop. */
static bool take_bound(struct flag *flag, char ***word, int64_t unset, int64_t *bound) {
    int64_t earlier = *bound;
    return take_value(flag, word, &bound_value, bound) &&
           (earlier == unset || earlier == *bound ||
            complain("--%s is given twice, with different values. Give it once.",
                     excerpt_of(flag->name).text));
}

static bool take_option(struct flag *flag, char ***word, struct solve_options *options,
                        struct query_reader *reader) {
    const struct option_row *option = option_named(flag->name, IN_QUERY);
    if (option && flag_is(flag, flag_name_of(option).text)) {
        return take_parameter(flag, word, option, reader);
    }
    if (flag_is(flag, "at-least")) {
        return take_bound(flag, word, 0, &options->at_least);
    }
    if (flag_is(flag, "at-most")) {
        return take_bound(flag, word, INT64_MAX, &options->at_most);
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

static bool read_words(char **word, struct solve_options *options, struct query_reader *reader) {
    bool flags = true;
    for (; *word; word++) {
        struct flag flag;
        if (flags && strcmp(*word, "--") == 0) {
            flags = false;
        } else if (flags && flag_parse(*word, &flag)) {
            if (!take_option(&flag, &word, options, reader)) {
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

bool complain_of_several_pictures(void) {
    return complain("--format svg takes one grid. For several, use text or json.");
}

static bool check_combination(const struct solve_options *options) {
    if (!options->format->may_repeat && options->file_count > 1) {
        return complain_of_several_pictures();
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
    struct query_reader reader = {.options = &options->flags,
                                  .draft = {.tiles = &options->tiles, .names = &options->names}};
    struct problem problem;
    if (!read_words(words, options, &reader) ||
        !(query_reader_finish(&reader, &problem) || complain("%s", problem.detail))) {
        return false;
    }
    options->format = &formats[options->flags.format];
    if (!check_combination(options)) {
        return false;
    }
    if (options->max_memory == 0) {
        options->max_memory = default_max_memory();
    }
    return true;
}

void options_free(struct solve_options *options) {
    buffer_free(&options->tiles);
    buffer_free(&options->names);
    buffer_free(&options->file_tiles);
}
