#include "input/options.h"

#include "base/utf8.h"

#include <assert.h>
#include <stdio.h>

#define AT(member) offsetof(struct options, member)

enum {
    IN_BODIES = IN_REQUEST | IN_BATCH,
    IN_QUERIES = IN_QUERY | IN_BATCH_QUERY,
    INHERITED = IN_BODIES | IN_QUERIES,
    RULE = IN_RULES | IN_QUERIES
};

const struct option_row option_table[] = {
    [OPTION_DUNGEON] = {.name = "dungeon", .scopes = IN_REQUEST},
    [OPTION_GRID] = {.name = "grid", .scopes = IN_REQUEST},
    [OPTION_ITEMS] = {.name = "items", .scopes = IN_BATCH},
    [OPTION_ID] = {.name = "id", .scopes = IN_REQUEST},
    [OPTION_RULES] = {.name = "rules", .scopes = IN_BODIES},
    {"path", INHERITED, &switch_type, AT(path), "add the path, its moves and the health along it"},
    {"table", INHERITED, &switch_type, AT(table), "add the health needed on entering each room"},
    {"echo", INHERITED, &switch_type, AT(echo),
     "add the grid, rules, start and exit as they were read"},
    {"check", IN_REQUEST | IN_QUERY, &moves_type, AT(check),
     "rate a route of your own, such as RRDD"},
    {"format", IN_QUERIES, &format_type, AT(format), "json (the default), text or svg"},
    {"start", INHERITED, &end_type, AT(start),
     "a row and a column, such as 1,1, or a tile, such as tile:5"},
    {"exit", INHERITED, &end_type, AT(exit), "the same; -1 is the last row or column"},
    {"walls", RULE, &walls_type, AT(rules.walls), "rooms that cannot be entered, such as 3,7"},
    {"legend", RULE, &legend_type, AT(rules.legend),
     "what each value does to health, such as 1:0,2:-10"},
    {"max_hp", RULE, &health_type, AT(rules.max_hp), "the most health that the knight can have"},
    {"ignore", IN_QUERIES, &names_type, AT(ignore),
     "your own fields, to pass over, such as name,seed"},
    {"skip_rows", IN_QUERIES, &skip_type, AT(skip_rows), "leave out the first N lines of a text"},
    {"skip_cols", IN_QUERIES, &skip_type, AT(skip_cols), "leave out the first N cells of each row"},
};

const size_t option_count = COUNT_OF(option_table);
static_assert(COUNT_OF(option_table) <= MAX_OPTIONS, "raise MAX_OPTIONS");

/* A batch looks up several names for each item, so this must be fast. Most rows are ruled out by
 * their first letter. An exact match then saves the slower comparison that ignores case. */
const struct option_row *option_named(struct span name, unsigned scopes) {
    int first = name.at < name.end && is_letter(*name.at) ? *name.at | 0x20 : 0;
    for (const struct option_row *row = option_table; row < option_table + option_count; row++) {
        if (row->scopes & scopes && (first == *row->name || first == 0) &&
            (span_is(name, row->name) || compare_names(name, span_of(row->name)) == 0)) {
            return row;
        }
    }
    return NULL;
}

bool fail_option(struct span name, const char *wanted, const struct draft *draft,
                 struct problem *problem) {
    struct excerpt shown = excerpt_of(name);
    if (draft->fault) {
        return fail(problem, PROBLEM_INVALID_OPTION, "`%s` %s.", shown.text, draft->fault);
    }
    if (draft->quote.at && span_size(draft->quote) == 0) {
        return fail(problem, PROBLEM_INVALID_OPTION, "`%s` has an empty value, but must be %s.",
                    shown.text, wanted);
    }
    if (draft->quote.at) {
        return fail(problem, PROBLEM_INVALID_OPTION, "`%s` holds `%s`, but must be %s.", shown.text,
                    excerpt_of(draft->quote).text, wanted);
    }
    return fail(problem, PROBLEM_INVALID_OPTION, "`%s` must be %s.", shown.text, wanted);
}

void unknown_add(struct unknown *unknown, struct span name) {
    if (unknown->count == 0) {
        buffer_free(unknown->names);
    }
    if (unknown->count++ >= MOST_LISTED) {
        return;
    }
    while (name.at) {
        struct span part = take_until(&name, '\0');
        buffer_append(unknown->names, part.at, span_size(part));
        buffer_append(unknown->names, name.at ? NUL_STAND_IN : "", 1);
    }
}

static const char *home_in_body(const struct option_row *option) {
    if (option <= &option_table[OPTION_GRID]) {
        return "in the body for one grid, or in an item of a batch";
    }
    if (option->scopes & IN_REQUEST) {
        return option->scopes & IN_BATCH ? "beside `dungeon`, or beside `items`"
                                         : "beside `dungeon`";
    }
    return "in the body of a batch";
}

static void say_where_it_belongs(const struct option_row *option, struct problem *problem) {
    if (option->scopes & IN_RULES) {
        problem_add(
            problem,
            "`%s` belongs inside `rules`. Write {\"dungeon\": GRID, \"rules\": {\"%s\": ...}}.",
            option->name, option->name);
    } else if (option->scopes & IN_BODIES) {
        problem_add(problem, "`%s` belongs %s.", option->name, home_in_body(option));
    } else {
        problem->hint = HINT_QUERY_ONLY;
        problem->reason_size = strlen(problem->detail);
        problem_add(problem, "`%s` belongs in the query, or among the flags.", option->name);
    }
}

/* If one of the names is an option in the wrong place, this says where it belongs and returns true.
 * The message must then not suggest `ignore`, which would also drop the option where it is
 * right. */
static bool say_where_one_belongs(struct span names, struct problem *problem) {
    for (const char *name = names.at; name < names.end; name += strlen(name) + 1) {
        const struct option_row *option = option_named(span_of(name), ~0U);
        if (option) {
            say_where_it_belongs(option, problem);
            return true;
        }
    }
    return false;
}

static void list_known(enum scope scope, struct problem *problem) {
    char list[MAX_OPTIONS * sizeof ", longest_name"] = "";
    for (const struct option_row *row = option_table; row < option_table + option_count; row++) {
        size_t used = strlen(list);
        if (row->scopes & scope) {
            snprintf(list + used, sizeof list - used, "%s%s", used > 0 ? ", " : "", row->name);
        }
    }
    problem_add(problem, "Known are: %s.", list);
}

bool unknown_check(const struct unknown *unknown, enum scope scope, struct problem *problem) {
    if (unknown->count == 0) {
        return true;
    }
    if (unknown->names->failed) {
        return fail_no_memory(problem);
    }
    struct span names = buffer_span(unknown->names);
    char others[48] = "";
    if (unknown->count > 1) {
        snprintf(others, sizeof others, " and %zu more", unknown->count - 1);
    }
    fail(problem, PROBLEM_UNKNOWN_FIELD, "The %s `%s`%s %s not known here.",
         scope & IN_QUERIES  ? "query parameter"
         : scope == IN_RULES ? "rule"
                             : "field",
         excerpt_of(span_of(names.at)).text, others, unknown->count > 1 ? "are" : "is");
    if (!say_where_one_belongs(names, problem)) {
        list_known(scope, problem);
        problem->hint = HINT_OWN_NAMES;
        problem->reason_size = strlen(problem->detail);
        problem_add(problem, "If a name is your own, list it in the option `ignore`: `ignore=NAME` "
                             "in the query, or `--ignore NAME`.");
    }
    problem->fields = names;
    return false;
}
