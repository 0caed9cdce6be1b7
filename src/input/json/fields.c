#include "input/json/fields.h"

#include "base/utf8.h"
#include "input/grid_fault.h"
#include "input/json/string.h"

static const struct {
    const char *name; /* in lower case */
    enum field field;
    bool in_request;
    bool in_batch;
} known[] = {
    {"dungeon", FIELD_CONTENT, true, false}, {"grid", FIELD_CONTENT, true, false},
    {"items", FIELD_CONTENT, false, true},   {"path", FIELD_PATH, true, true},
    {"table", FIELD_TABLE, true, true},      {"check", FIELD_CHECK, true, false},
    {"id", FIELD_ID, true, false},           {"rules", FIELD_RULES, true, true},
    {"start", FIELD_START, true, true},      {"exit", FIELD_EXIT, true, true},
    {"echo", FIELD_ECHO, true, true},
};

/* FIELDS if there is none of that name. The first letter spares most of the comparisons. */
static enum field field_named(const char *name, bool batch) {
    for (size_t k = 0; k < COUNT_OF(known); k++) {
        if ((batch ? known[k].in_batch : known[k].in_request) && (*name | 0x20) == *known[k].name &&
            strcasecmp(name, known[k].name) == 0) {
            return known[k].field;
        }
    }
    return FIELDS;
}

static bool fail_missing(const cJSON *unknown, bool batch, struct problem *problem) {
    const char *wanted = batch
                             ? "There is no `items` array. Write {\"items\": [GRID, GRID]}"
                             : "There is no `dungeon` field. Write {\"dungeon\": [[-2,-3],[-5,1]]}";
    if (!unknown) {
        return fail(problem, PROBLEM_MISSING_FIELD, "%s.", wanted);
    }
    struct excerpt name = excerpt_of(span_of(unknown->string));
    if (field_named(unknown->string, !batch) == FIELD_CONTENT) {
        fail(problem, PROBLEM_MISSING_FIELD, "%s. The field `%s` is for %s.", wanted, name.text,
             batch ? "a single grid" : "a batch");
        return with_hint(problem, batch ? HINT_ONE_GRID : HINT_SEVERAL_GRIDS);
    }
    return fail(problem, PROBLEM_MISSING_FIELD,
                "%s. The field `%s` is not known. " EXPORT_THE_LAYER ".", wanted, name.text);
}

static void warn_unknown(const cJSON *node, bool batch, struct warnings *warnings) {
    warn(warnings, "unknown_field", "The field `%s` was ignored. Known are %s.",
         excerpt_of(span_of(node->string)).text,
         batch ? "items, rules, start, exit, path, table and echo"
               : "dungeon, grid, rules, start, exit, path, table, echo, check and id");
}

/* A value of another kind is only warned of, since a caller may use these names for its own
 * data. */
static bool has_usable_kind(enum field field, const cJSON *node) {
    if (field == FIELD_START || field == FIELD_EXIT) {
        return cJSON_IsArray(node) || cJSON_IsObject(node);
    }
    return field != FIELD_RULES || cJSON_IsObject(node);
}

static void warn_of_kind(enum field field, const cJSON *node, struct warnings *warnings) {
    if (!cJSON_IsNull(node)) {
        warn(warnings, "unknown_field", "The field `%s` was ignored. It must be %s.", node->string,
             field == FIELD_RULES ? "an object, such as {\"walls\":[3]}"
                                  : "a row and a column, such as [1,1], or {\"tile\":5}");
    }
}

bool fields_find(const cJSON *node, bool batch, struct fields *fields, struct warnings *warnings,
                 struct problem *problem) {
    *fields = (struct fields){.of_batch = batch};
    if (!cJSON_IsObject(node)) {
        fields->nodes[FIELD_CONTENT] = node;
        return true;
    }
    const cJSON *unknown = NULL;
    const cJSON *twice = NULL;
    for (const cJSON *member = node->child; member; member = member->next) {
        enum field field = field_named(member->string, batch);
        if (field == FIELDS) {
            warn_unknown(member, batch, warnings);
            unknown = !unknown || cJSON_IsArray(member) ? member : unknown;
        } else if (!has_usable_kind(field, member)) {
            warn_of_kind(field, member, warnings);
        } else if (fields->nodes[field]) {
            twice = twice ? twice : member;
        } else {
            fields->nodes[field] = member;
        }
    }
    if (twice) {
        return fail(problem, PROBLEM_DUPLICATE_FIELD,
                    "A field is given twice, as `%s` and again as `%s`. Give it once.",
                    fields->nodes[field_named(twice->string, batch)]->string, twice->string);
    }
    const cJSON *content = fields->nodes[FIELD_CONTENT];
    return (content && (!batch || cJSON_IsArray(content))) || fail_missing(unknown, batch, problem);
}

static const cJSON *value_of(const struct fields *fields, enum field field) {
    const cJSON *node = fields->nodes[field];
    return node && !cJSON_IsNull(node) ? node : NULL;
}

bool fields_flag(const struct fields *fields, enum field field, bool *flag,
                 struct problem *problem) {
    const cJSON *node = value_of(fields, field);
    if (!node) {
        return true;
    }
    *flag = cJSON_IsTrue(node);
    return cJSON_IsBool(node) ||
           fail(problem, PROBLEM_INVALID_OPTION, "`%s` is %s. Use true or false, without quotes.",
                node->string, node_kind(node));
}

bool fields_moves(const struct fields *fields, struct span *moves, struct problem *problem) {
    const cJSON *node = value_of(fields, FIELD_CHECK);
    if (!node) {
        return true;
    }
    if (!cJSON_IsString(node)) {
        return fail(problem, PROBLEM_INVALID_OPTION,
                    "`check` is %s. Give the moves as one string, such as \"RRDD\".",
                    node_kind(node));
    }
    *moves = span_of(node->valuestring);
    return true;
}

bool fields_id(const struct fields *fields, struct id *id, struct problem *problem) {
    const cJSON *node = value_of(fields, FIELD_ID);
    if (!node) {
        return true;
    }
    if (node_number(node).kind == NUMBER_WHOLE) {
        id->kind = ID_NUMBER;
        id->number = node_number(node).value;
        return true;
    }
    if (cJSON_IsString(node) && strlen(node->valuestring) <= MAX_ID_SIZE &&
        !strstr(node->valuestring, NUL_STAND_IN)) {
        id->kind = ID_STRING;
        memcpy(id->string, node->valuestring, strlen(node->valuestring) + 1);
        return true;
    }
    return fail(problem, PROBLEM_INVALID_OPTION,
                "`id` must be a string of up to %d bytes without NUL, or an integer below 2^53 in "
                "size.",
                MAX_ID_SIZE);
}
