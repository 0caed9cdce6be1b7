/* Reads options from a query or from flags. */
#include "input/options.h"

#include "base/utf8.h"

/* An option may be repeated with the same value. The values are compared as well as the texts,
 * since `path=1&path=true` agrees. */
bool query_reader_take(struct query_reader *reader, const struct option_row *option,
                       struct span name, struct span text, struct problem *problem) {
    const struct option_type *type = option->type;
    struct options before = *reader->options;
    void *value = option_value(option, reader->options);
    reader->draft.quote = text;
    reader->draft.fault = NULL;
    if (!type->from_text(&reader->draft, text, value)) {
        return fail_option(name, type->as_text, &reader->draft, problem);
    }
    struct span *earlier = &reader->earlier[option - option_table];
    bool agrees = !earlier->at || spans_match_any_case(*earlier, text) ||
                  memcmp(option_value(option, &before), value, type->size) == 0;
    *earlier = text;
    return agrees ||
           fail(problem, PROBLEM_INVALID_OPTION,
                "`%s` is given twice, with different values. Give it once.", excerpt_of(name).text);
}

bool query_reader_finish(struct query_reader *reader, struct problem *problem) {
    return draft_finish(&reader->draft, &reader->options->rules, &reader->options->ignore, problem);
}

struct query_pass {
    struct query_reader *reader;
    enum scope scope;
    struct problem *problem;
    bool has_others;
};

/* This keeps the first fault, but reads on. A fault in the body is reported first, and reading the
 * body needs every `ignore`. */
static void read_parameter(void *context, struct span name, struct span value) {
    struct query_pass *pass = context;
    const struct option_row *option = option_named(name, pass->scope);
    struct problem later;
    if (option) {
        query_reader_take(pass->reader, option, name, value,
                          pass->problem->code == PROBLEM_NONE ? pass->problem : &later);
    }
    pass->has_others |= !option;
}

bool query_read(const struct query *query, enum scope scope, struct query_reader *reader,
                struct problem *problem) {
    struct query_pass pass = {reader, scope, problem, false};
    problem->code = PROBLEM_NONE;
    if (query->each) {
        query->each(query->source, read_parameter, &pass);
    }
    struct problem of_lists;
    if (!query_reader_finish(reader, &of_lists) &&
        (problem->code == PROBLEM_NONE || of_lists.code == PROBLEM_OVERLOADED)) {
        *problem = of_lists;
    }
    return pass.has_others;
}

struct search {
    enum scope scope;
    struct names ignore;
    struct unknown unknown;
};

static void note_if_unknown(void *context, struct span name, struct span value) {
    struct search *search = context;
    bool stray_ampersand = span_size(name) == 0 && span_size(value) == 0;
    if (!stray_ampersand && !option_named(name, search->scope) &&
        !names_include(search->ignore, name)) {
        unknown_add(&search->unknown, name);
    }
}

bool query_check_names(const struct query *query, enum scope scope, struct names ignore,
                       struct unknown unknown, struct problem *problem) {
    struct search search = {scope, ignore, unknown};
    query->each(query->source, note_if_unknown, &search);
    return unknown_check(&search.unknown, scope, problem);
}
