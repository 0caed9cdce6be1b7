#include "input/json/fields.h"

#include "base/utf8.h"
#include "input/grid_fault.h"

#include <cjson/cJSON.h>

static bool fail_twice(const cJSON *first, const cJSON *second, struct problem *problem) {
    return fail(problem, PROBLEM_DUPLICATE_FIELD,
                "A field is given twice, as `%s` and again as `%s`. Give it once.",
                excerpt_of(span_of(first->string)).text, excerpt_of(span_of(second->string)).text);
}

/* `suspect` is the unknown field that most likely holds the grid or the items, or NULL. */
static bool fail_missing(const cJSON *suspect, bool batch, struct problem *problem) {
    fail(problem, PROBLEM_MISSING_FIELD, "%s",
         batch ? "There is no `items` array. Write {\"items\": [GRID, GRID]}."
               : "There is no `dungeon` field. Write {\"dungeon\": [[-2,-3],[-5,1]]}.");
    if (!suspect) {
        return false;
    }
    struct span name = span_of(suspect->string);
    const struct option_row *option = option_named(name, ~0U);
    if (option && option <= &option_table[OPTION_ITEMS]) {
        problem_add(problem, "The field `%s` is for %s.", option->name,
                    batch ? "a single grid" : "a batch");
        return with_hint(problem, batch ? HINT_ONE_GRID : HINT_SEVERAL_GRIDS);
    }
    problem_add(problem, "The field `%s` is not known. " EXPORT_THE_LAYER ".",
                excerpt_of(name).text);
    return false;
}

/* What is wrong with an object's names. */
struct name_faults {
    struct unknown unknown;
    const cJSON *suspect;
    const cJSON *first; /* of a field that is given twice */
    const cJSON *second;
};

static void take_member(struct fields *fields, const cJSON *member, struct name_faults *faults) {
    struct span name = span_of(member->string);
    if (names_include(fields->ignore, name)) {
        return;
    }
    const struct option_row *option = option_named(name, fields->scope);
    if (!option) {
        unknown_add(&faults->unknown, name);
        faults->suspect = !faults->suspect || cJSON_IsArray(member) ? member : faults->suspect;
        return;
    }
    if (cJSON_IsNull(member)) {
        return;
    }
    ptrdiff_t row = option - option_table;
    const cJSON **node = row <= OPTION_ITEMS ? &fields->content : &fields->nodes[row];
    if (!*node) {
        *node = member;
    } else if (!faults->first) {
        faults->first = *node;
        faults->second = member;
    }
}

bool fields_find(struct fields *fields, const cJSON *node, struct problem *problem) {
    fields->content = cJSON_IsObject(node) ? NULL : node;
    if (fields->content) {
        return true;
    }
    struct name_faults faults = {.unknown.names = fields->unknown_names};
    for (const cJSON *member = node->child; member; member = member->next) {
        take_member(fields, member, &faults);
    }
    if (faults.first) {
        return fail_twice(faults.first, faults.second, problem);
    }
    bool batch = fields->scope == IN_BATCH;
    if (fields->scope != IN_RULES && (batch ? !cJSON_IsArray(fields->content) : !fields->content)) {
        return fail_missing(faults.suspect, batch, problem);
    }
    return unknown_check(&faults.unknown, fields->scope, problem);
}

static bool read_values(const struct fields *fields, struct draft *draft, struct options *options,
                        struct problem *problem) {
    draft->literal = fields->scope == IN_BATCH;
    for (size_t row = OPTION_RULES + 1; row < option_count; row++) {
        const struct option_row *option = &option_table[row];
        const cJSON *node = fields->nodes[row];
        draft->quote.at = NULL;
        if (node && !option->type->from_json(draft, node, option_value(option, options))) {
            return fail_option(span_of(node->string), option->type->as_json, draft, problem);
        }
    }
    return true;
}

/* PHP writes an empty object as []. */
static bool read_rules(const struct fields *outer, struct draft *draft, struct options *options,
                       struct problem *problem) {
    const cJSON *node = outer->nodes[OPTION_RULES];
    if (!node || (cJSON_IsArray(node) && !node->child)) {
        return true;
    }
    if (!cJSON_IsObject(node)) {
        return fail_option(span_of(node->string), "an object, such as {\"walls\":[3]}", draft,
                           problem);
    }
    struct fields rules = {.document = outer->document,
                           .scope = IN_RULES,
                           .ignore = outer->ignore,
                           .unknown_names = outer->unknown_names};
    return fields_find(&rules, node, problem) && read_values(&rules, draft, options, problem);
}

bool fields_read(const struct fields *fields, struct buffer *tiles, struct options *options,
                 struct problem *problem) {
    struct draft draft = {.tiles = tiles, .document = fields->document, .ignore = fields->ignore};
    tiles->size = 0;
    return read_rules(fields, &draft, options, problem) &&
           read_values(fields, &draft, options, problem) &&
           draft_finish(&draft, &options->rules, &options->ignore, problem);
}

bool fields_read_id(const struct fields *fields, struct id *id, struct problem *problem) {
    const cJSON *node = fields->nodes[OPTION_ID];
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
                "`%s` must be a string of up to %d bytes without NUL, or an integer below 2^53 in "
                "size.",
                excerpt_of(span_of(node->string)).text, MAX_ID_SIZE);
}
