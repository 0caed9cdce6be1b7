#include "input/query.h"

#include "base/utf8.h"

static const char *const names[PARAMETERS] = {"format", "path", "table", "echo",   "check",
                                              "start",  "exit", "walls", "legend", "max_hp"};

/* Gives a flag's value one spelling, so that `path=1&path=true` is no conflict. */
static struct span meaning_of(enum parameter parameter, struct span value) {
    if (parameter != PARAMETER_PATH && parameter != PARAMETER_TABLE &&
        parameter != PARAMETER_ECHO) {
        return value;
    }
    if (span_size(value) == 0 || span_is_any_case(value, "1")) {
        return span_of("true");
    }
    return span_is_any_case(value, "0") ? span_of("false") : value;
}

void query_add(struct query *query, struct span name, struct span value) {
    for (size_t k = 0; k < PARAMETERS; k++) {
        if (span_is_any_case(name, names[k])) {
            value = meaning_of((enum parameter)k, value);
            struct span earlier = query->values[k];
            query->conflicts[k] |= earlier.at && !spans_match_any_case(value, earlier);
            query->values[k] = value;
            return;
        }
    }
    bool stray_ampersand = span_size(name) == 0 && span_size(value) == 0;
    if (!stray_ampersand && query->unknown_count < MAX_WARNINGS) {
        query->unknown[query->unknown_count++] = name;
    }
}

bool query_given_once(const struct query *query, enum parameter parameter,
                      struct problem *problem) {
    return !query->conflicts[parameter] ||
           fail(problem, PROBLEM_INVALID_OPTION,
                "`%s` is given twice, with different values. Give it once.", names[parameter]);
}

bool query_flag(const struct query *query, enum parameter parameter, bool *flag,
                struct problem *problem) {
    struct span value = query->values[parameter];
    if (!value.at) {
        return true;
    }
    *flag = span_is_any_case(value, "true");
    if (!*flag && !span_is_any_case(value, "false")) {
        return fail(problem, PROBLEM_INVALID_OPTION,
                    "The option `%s` is `%s`. Use true, false, 1 or 0.", names[parameter],
                    excerpt_of(value).text);
    }
    return query_given_once(query, parameter, problem);
}

bool query_moves(const struct query *query, struct span *moves, struct problem *problem) {
    if (query->values[PARAMETER_CHECK].at) {
        *moves = query->values[PARAMETER_CHECK];
    }
    return query_given_once(query, PARAMETER_CHECK, problem);
}

void query_warn(const struct query *query, bool batch, struct warnings *warnings) {
    if (batch && query->values[PARAMETER_CHECK].at) {
        warn(warnings, "unknown_field",
             "The query parameter `check` was ignored. In a batch it belongs in an item.");
    }
    for (size_t k = 0; k < query->unknown_count; k++) {
        warn(warnings, "unknown_field", "The query parameter `%s` was ignored. Known are %s.",
             excerpt_of(query->unknown[k]).text,
             batch ? "path, table, echo, start, exit, walls, legend and max_hp"
                   : "path, table, echo, check, format, start, exit, walls, legend and max_hp");
    }
}
