#include "base/problem.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const struct problem_kind problem_kinds[PROBLEM_CODE_COUNT] = {
    [PROBLEM_NONE] = {NULL, 200, NULL},
    [PROBLEM_EMPTY_BODY] = {"empty_body", 400, "Empty body"},
    [PROBLEM_INVALID_JSON] = {"invalid_json", 400, "Invalid JSON"},
    [PROBLEM_INVALID_ENCODING] = {"invalid_encoding", 400, "Invalid encoding"},
    [PROBLEM_INVALID_FRAMING] = {"invalid_framing", 400, "Invalid framing"},
    [PROBLEM_NOT_FOUND] = {"not_found", 404, "Not found"},
    [PROBLEM_METHOD_NOT_ALLOWED] = {"method_not_allowed", 405, "Method not allowed"},
    [PROBLEM_TIMED_OUT] = {"timed_out", 408, "Timed out"},
    [PROBLEM_TOO_LARGE] = {"too_large", 413, "Too large"},
    [PROBLEM_UNSUPPORTED_MEDIA] = {"unsupported_media", 415, "Unsupported media"},
    [PROBLEM_MISSING_FIELD] = {"missing_field", 422, "Missing field"},
    [PROBLEM_DUPLICATE_FIELD] = {"duplicate_field", 422, "Duplicate field"},
    [PROBLEM_UNKNOWN_FIELD] = {"unknown_field", 422, "Unknown field"},
    [PROBLEM_NOT_A_GRID] = {"not_a_grid", 422, "Not a grid"},
    [PROBLEM_EMPTY_GRID] = {"empty_grid", 422, "Empty grid"},
    [PROBLEM_RAGGED_GRID] = {"ragged_grid", 422, "Ragged grid"},
    [PROBLEM_INVALID_CELL] = {"invalid_cell", 422, "Invalid cell"},
    [PROBLEM_AMBIGUOUS_LAYOUT] = {"ambiguous_layout", 422, "Ambiguous layout"},
    [PROBLEM_INVALID_OPTION] = {"invalid_option", 422, "Invalid option"},
    [PROBLEM_NO_ROUTE] = {"no_route", 422, "No route"},
    [PROBLEM_OVERLOADED] = {"overloaded", 503, "Overloaded"},
    [PROBLEM_DRAINING] = {"draining", 503, "Draining"},
    [PROBLEM_UNREADABLE_FILE] = {"unreadable_file", 400, "Unreadable file"},
};

const char *const hint_names[HINTS] = {
    [HINT_SEVERAL_GRIDS] = "several_grids",
    [HINT_CONTEST_CASES] = "contest_cases",
    [HINT_ONE_GRID] = "one_grid",
    [HINT_CHANGED_ON_THE_WAY] = "changed_on_the_way",
    [HINT_GZIP] = "gzip",
    [HINT_NOT_GZIP] = "not_gzip",
    [HINT_SHELL_QUOTES] = "shell_quotes",
    [HINT_NOT_JSON] = "not_json",
    [HINT_LABELS] = "labels",
    [HINT_CHOICES] = "choices",
    [HINT_OWN_NAMES] = "own_names",
    [HINT_QUERY_ONLY] = "query_only",
};

const char *const layout_option_names[LAYOUT_OPTIONS] = {"skip_rows", "skip_cols", "exit"};

static const struct place no_place = {NOWHERE, NOWHERE, NOWHERE};

/* Returns the length written. */
static int write_place(char *text, size_t size, struct place place) {
    char line[32] = "";
    if (place.line != NOWHERE) {
        snprintf(line, sizeof line, " (line %zu)", place.line);
    }
    if (place.col != NOWHERE) {
        return snprintf(text, size, "Row %zu, column %zu%s ", place.row, place.col, line);
    }
    return place.row == NOWHERE ? 0 : snprintf(text, size, "Row %zu%s ", place.row, line);
}

__attribute__((format(printf, 4, 0))) static void describe(struct problem *problem,
                                                           enum problem_code code,
                                                           struct place place, const char *format,
                                                           va_list arguments) {
    problem->code = code;
    problem->place = place;
    problem->offset = problem->length = problem->limit = problem->reason_size = NOWHERE;
    problem->hint = HINT_NONE;
    problem->fields = (struct span){NULL, NULL};
    problem->missing_count = 0;
    problem->limit_name = NULL;
    size_t used = (size_t)write_place(problem->detail, sizeof problem->detail, place);
    vsnprintf(problem->detail + used, sizeof problem->detail - used, format, arguments);
}

bool fail(struct problem *problem, enum problem_code code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    describe(problem, code, no_place, format, arguments);
    va_end(arguments);
    return false;
}

bool fail_at(struct problem *problem, enum problem_code code, struct place place,
             const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    describe(problem, code, place, format, arguments);
    va_end(arguments);
    return false;
}

bool fail_limit(struct problem *problem, const char *name, size_t limit, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    describe(problem, PROBLEM_TOO_LARGE, no_place, format, arguments);
    va_end(arguments);
    problem->limit_name = name;
    problem->limit = limit;
    return false;
}

void problem_add(struct problem *problem, const char *format, ...) {
    size_t used = at_most(strlen(problem->detail), sizeof problem->detail - 2);
    problem->detail[used++] = ' ';
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem->detail + used, sizeof problem->detail - used, format, arguments);
    va_end(arguments);
}

bool with_hint(struct problem *problem, enum hint hint) {
    problem->hint = hint;
    return false;
}

void problem_advise(struct problem *problem, const struct advice *advice) {
    bool has_choices = problem->code == PROBLEM_AMBIGUOUS_LAYOUT;
    if (problem->code == PROBLEM_NONE || (!advice->hints[problem->hint] && !has_choices)) {
        return;
    }
    problem->reason_size = strlen(problem->detail);
    if (advice->hints[problem->hint]) {
        problem_add(problem, "%s", advice->hints[problem->hint]);
    }
    const struct choices *choices = &problem->choices;
    if (has_choices && *choices->leave_out) {
        problem_add(problem, "To leave it out, add `%s%s`.",
                    advice->layout_options[choices->option], choices->leave_out);
    }
    if (has_choices && *choices->keep) {
        problem_add(problem, "To read every number as a room, add `%s%s`.",
                    advice->layout_options[choices->option], choices->keep);
    }
}

bool fail_no_memory(struct problem *problem) {
    return fail(problem, PROBLEM_OVERLOADED,
                "There is no memory for this request right now. Try again shortly.");
}

bool fail_never_fits(struct problem *problem, size_t max_memory) {
    return fail_limit(problem, "max-memory", max_memory,
                      "This request needs more memory than one may have of the server's %zu bytes. "
                      "Use a smaller grid, ask for less, or raise max-memory.",
                      max_memory);
}

void warn(struct warnings *warnings, const char *format, ...) {
    if (warnings->count < MAX_WARNINGS) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(warnings->details[warnings->count++], sizeof *warnings->details, format,
                  arguments);
        va_end(arguments);
    }
}
