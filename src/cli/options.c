#include "cli/options.h"

#include "base/utf8.h"
#include "cli/arguments.h"
#include "cli/container.h"
#include "cli/settings.h"

#include <stdio.h>
#include <unistd.h>

/* An option's name as a flag: `max_hp` becomes `--max-hp`. */
struct flag_name {
    char text[32];
};

static struct flag_name flag_name_of(const struct option_row *option) {
    struct flag_name name = {"--"};
    for (size_t k = 0; option->name[k] != '\0' && k + 3 < sizeof name.text; k++) {
        name.text[k + 2] = (char)(option->name[k] == '_' ? '-' : option->name[k]);
    }
    return name;
}

void options_print_help(void) {
    for (const struct option_row *row = option_table; row < option_table + option_count; row++) {
        if (row->scopes & IN_QUERY) {
            struct flag_name name = flag_name_of(row);
            printf("  %s %-*s %s\n", name.text, 17 - (int)strlen(name.text),
                   row->type->placeholder ? row->type->placeholder : "", row->help);
        }
    }
}

/* The numbers of the flags that only `solve` has. The flags from option_table follow, from
 * FIRST_SHARED on. */
enum { AT_LEAST = FIRST_FLAG, AT_MOST, MAX_MEMORY, RULES, LINES, CASES, STRICT, FIRST_SHARED };

struct flags {
    struct option list[FIRST_SHARED - FIRST_FLAG + MAX_OPTIONS + 1];
    struct flag_name names[MAX_OPTIONS];
};

static void list_flags(struct flags *flags) {
    *flags = (struct flags){.list = {{"at-least", required_argument, NULL, AT_LEAST},
                                     {"at-most", required_argument, NULL, AT_MOST},
                                     {"max-memory", required_argument, NULL, MAX_MEMORY},
                                     {"rules", required_argument, NULL, RULES},
                                     {"lines", no_argument, NULL, LINES},
                                     {"cases", no_argument, NULL, CASES},
                                     {"strict", no_argument, NULL, STRICT}}};
    int next = FIRST_SHARED;
    for (const struct option_row *row = option_table; row < option_table + option_count; row++) {
        if (row->scopes & IN_QUERY) {
            struct flag_name *name = &flags->names[next - FIRST_SHARED];
            *name = flag_name_of(row);
            int has_value = row->type->placeholder ? required_argument : optional_argument;
            flags->list[next - FIRST_FLAG] = (struct option){name->text + 2, has_value, NULL, next};
            next++;
        }
    }
}

static bool take_shared(const struct flag_name *flag, struct query_reader *reader) {
    struct span name = span_of(flag->text);
    struct problem problem;
    return query_reader_take(reader, option_named(name, IN_QUERY), name,
                             span_of(optarg ? optarg : ""), &problem) ||
           complain("%s", problem.detail);
}

static bool take_value(const char *name, const struct value_kind *kind, void *value) {
    return kind->parse(optarg, value) || complain("--%s is `%s`, but must be %s.", name,
                                                  excerpt_of(span_of(optarg)).text, kind->expected);
}

/* A bound may be given only once. If the last one won, a second bound could pass a level that the
 * first was meant to stop. */
static bool take_bound(const char *name, int64_t unset, int64_t *bound) {
    int64_t earlier = *bound;
    return take_value(name, &bound_value, bound) &&
           (earlier == unset || earlier == *bound ||
            complain("--%s is given twice, with different values. Give it once.", name));
}

static bool take_own(int flag, const char *name, struct solve_options *options) {
    options->lines |= flag == LINES;
    options->cases |= flag == CASES;
    options->strict |= flag == STRICT;
    options->has_bounds |= flag == AT_LEAST || flag == AT_MOST;
    switch (flag) {
    case AT_LEAST:
        return take_bound(name, 0, &options->at_least);
    case AT_MOST:
        return take_bound(name, INT64_MAX, &options->at_most);
    case MAX_MEMORY:
        return take_value(name, &size_value, &options->max_memory);
    case RULES:
        if (options->rules_file) {
            return complain("--rules is given twice. Give it once.");
        }
        options->rules_file = optarg;
        return true;
    default:
        return true;
    }
}

static bool take_argument(int found, const struct flags *flags, struct solve_options *options,
                          struct query_reader *reader) {
    if (found == OPERAND) {
        options->files[options->file_count++] = optarg;
        return true;
    }
    if (found >= FIRST_SHARED) {
        return take_shared(&flags->names[found - FIRST_SHARED], reader);
    }
    return found != BAD_ARGUMENT && take_own(found, flags->list[found - FIRST_FLAG].name, options);
}

static bool read_words(int count, char **words, struct solve_options *options,
                       struct query_reader *reader) {
    struct flags flags;
    list_flags(&flags);
    struct arguments arguments = {count, words, flags.list};
    for (int found; (found = next_argument(arguments)) != ARGUMENTS_END;) {
        if (!take_argument(found, &flags, options, reader)) {
            return false;
        }
    }
    while (optind < count) { /* those after `--` */
        options->files[options->file_count++] = words[optind++];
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

bool options_read(int count, char **words, struct solve_options *options) {
    *options = (struct solve_options){.files = words + 1, .at_most = INT64_MAX};
    struct query_reader reader = {.options = &options->flags,
                                  .draft = {.tiles = &options->tiles, .names = &options->names}};
    struct problem problem;
    if (!read_words(count, words, options, &reader) ||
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
