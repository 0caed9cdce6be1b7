#include "input/rules.h"

#include "base/utf8.h"
#include "input/cells/number.h"

#include <assert.h>
#include <stdlib.h>

#define CELL_RANGE "whole numbers from -2147483648 to 2147483647"

static const struct rule_kind {
    enum parameter parameter;
    const char *name;
    const char *in_json; /* what the rule must be, for a message */
    const char *in_query;
} kinds[] = {
    {PARAMETER_WALLS, "walls", "an array of " CELL_RANGE ", such as [3,7]",
     CELL_RANGE " with commas between them, such as 3,7"},
    {PARAMETER_LEGEND, "legend",
     "an object whose keys and values are " CELL_RANGE ", such as {\"1\":0,\"2\":-10}",
     "pairs of " CELL_RANGE ", such as 1:0,2:-10"},
    {PARAMETER_MAX_HP, "max_hp", "a whole number from 1 to 2^53 - 1",
     "a whole number from 1 to 2^53 - 1"},
};

/* Rules as they are being read. */
struct draft {
    struct buffer *tiles;
    struct rules rules;
    size_t entries;    /* how many the current rule has so far */
    struct span entry; /* the latest of them, for a message; only set for a query */
};

static struct draft start_draft(struct buffer *storage) {
    storage->size = 0;
    return (struct draft){.tiles = storage};
}

/* False once the rule has too many entries. A lack of memory is left for finish() to report. */
static bool add_tile(struct draft *draft, struct tile tile) {
    draft->rules.has_legend |= !tile.is_wall;
    buffer_append(draft->tiles, &tile, sizeof tile);
    return ++draft->entries <= MAX_RULE_ENTRIES;
}

static bool set_max_hp(struct draft *draft, struct number number) {
    draft->rules.max_hp = number.value;
    return number.kind == NUMBER_WHOLE && number.value >= 1;
}

static bool fail_rule(const struct draft *draft, const char *name, const char *wanted,
                      struct problem *problem) {
    if (draft->entries > MAX_RULE_ENTRIES) {
        return fail(problem, PROBLEM_INVALID_OPTION, "The rule `%s` has more than %d entries.",
                    name, MAX_RULE_ENTRIES);
    }
    if (draft->entry.at) {
        return fail(problem, PROBLEM_INVALID_OPTION, "The rule `%s` must be %s, but holds `%s`.",
                    name, wanted, excerpt_of(draft->entry).text);
    }
    return fail(problem, PROBLEM_INVALID_OPTION, "The rule `%s` must be %s.", name, wanted);
}

/* Among the tiles of one stored value, a wall comes first. */
static int compare_tiles(const void *one, const void *other) {
    const struct tile *first = one;
    const struct tile *second = other;
    if (first->stored != second->stored) {
        return first->stored < second->stored ? -1 : 1;
    }
    return second->is_wall - first->is_wall;
}

/* Sorts the tiles, and keeps one for each stored value. */
static bool finish(struct draft *draft, struct rules *rules, struct problem *problem) {
    struct tile *tiles = (struct tile *)(void *)draft->tiles->data;
    size_t count = draft->tiles->size / sizeof *tiles;
    if (draft->tiles->failed) {
        return fail_no_memory(problem);
    }
    if (count > 1) {
        qsort(tiles, count, sizeof *tiles, compare_tiles);
    }
    size_t kept = 0;
    for (size_t k = 0; k < count; k++) {
        const struct tile *last = kept > 0 ? &tiles[kept - 1] : NULL;
        if (!last || last->stored != tiles[k].stored) {
            draft->rules.wall_count += tiles[k].is_wall;
            tiles[kept++] = tiles[k];
        } else if (!last->is_wall && last->value != tiles[k].value) {
            return fail(problem, PROBLEM_INVALID_OPTION,
                        "The rule `legend` gives %d two meanings. Give it one.", (int)last->stored);
        }
    }
    *rules = draft->rules;
    rules->tiles = tiles;
    rules->tile_count = kept;
    return true;
}

static bool read_listed_tile(struct draft *draft, struct span entry, bool is_wall) {
    struct number stored = number_in(take_until(&entry, ':'));
    if (is_wall != (entry.at == NULL)) {
        return false;
    }
    struct number value = is_wall ? stored : number_in(entry);
    return number_is_cell(stored) && number_is_cell(value) &&
           add_tile(draft, (struct tile){(int32_t)stored.value, (int32_t)value.value, is_wall});
}

static bool read_text_rule(struct draft *draft, enum parameter rule, struct span text) {
    if (rule == PARAMETER_MAX_HP) {
        draft->entry = text;
        return set_max_hp(draft, number_in(text));
    }
    for (bool empty = span_size(text) == 0; !empty && text.at;) {
        draft->entry = take_until(&text, ',');
        if (!read_listed_tile(draft, draft->entry, rule == PARAMETER_WALLS)) {
            return false;
        }
    }
    return true;
}

static bool read_json_walls(struct draft *draft, const struct document *document,
                            const cJSON *node) {
    const int32_t *walls = NULL;
    size_t count = 0;
    bool good = node_cells(document, node, &walls, &count);
    for (size_t k = 0; good && k < count; k++) {
        good = add_tile(draft, (struct tile){walls[k], walls[k], true});
    }
    return good;
}

static bool read_json_legend(struct draft *draft, const cJSON *node) {
    bool good = cJSON_IsObject(node);
    for (const cJSON *member = node->child; good && member; member = member->next) {
        struct number stored = number_in(span_of(member->string));
        struct number value = node_number(member);
        good = number_is_cell(stored) && number_is_cell(value) &&
               add_tile(draft, (struct tile){(int32_t)stored.value, (int32_t)value.value, false});
    }
    return good;
}

static bool read_json_rule(struct draft *draft, const struct document *document,
                           enum parameter rule, const cJSON *node) {
    draft->entries = 0;
    if (cJSON_IsNull(node)) {
        return true;
    }
    if (rule == PARAMETER_MAX_HP) {
        return set_max_hp(draft, node_number(node));
    }
    return rule == PARAMETER_WALLS ? read_json_walls(draft, document, node)
                                   : read_json_legend(draft, node);
}

static const struct rule_kind *kind_named(const char *name) {
    for (size_t k = 0; k < COUNT_OF(kinds); k++) {
        if (strcasecmp(name, kinds[k].name) == 0) {
            return &kinds[k];
        }
    }
    return NULL;
}

/* Leaves out the rules that `replacing` gives, if that is not NULL. */
static bool read_object(struct draft *draft, const struct document *document, const cJSON *object,
                        const struct query *replacing, struct warnings *warnings,
                        struct problem *problem) {
    assert(cJSON_IsObject(object));
    bool seen[PARAMETERS] = {false};
    for (const cJSON *member = object->child; member; member = member->next) {
        const struct rule_kind *kind = kind_named(member->string);
        if (!kind) {
            warn(warnings, "unknown_field",
                 "The rule `%s` was ignored. Known are walls, legend and max_hp.",
                 excerpt_of(span_of(member->string)).text);
            continue;
        }
        if (seen[kind->parameter]) {
            return fail(problem, PROBLEM_DUPLICATE_FIELD,
                        "The rule `%s` is given twice. Give it once.", kind->name);
        }
        seen[kind->parameter] = true;
        bool replaced = replacing && replacing->values[kind->parameter].at;
        if (!replaced && !read_json_rule(draft, document, kind->parameter, member)) {
            return fail_rule(draft, kind->name, kind->in_json, problem);
        }
    }
    return true;
}

bool rules_from_json(const struct document *document, const cJSON *object, struct buffer *storage,
                     struct rules *rules, struct warnings *warnings, struct problem *problem) {
    struct draft draft = start_draft(storage);
    return read_object(&draft, document, object, NULL, warnings, problem) &&
           finish(&draft, rules, problem);
}

bool rules_from_query(const struct query *query, struct buffer *storage, struct rules *rules,
                      struct warnings *warnings, struct problem *problem) {
    struct draft draft = start_draft(storage);
    const struct document *file = query->rules_file;
    if (file && !read_object(&draft, file, file->root, query, warnings, problem)) {
        return false;
    }
    for (const struct rule_kind *kind = kinds; kind < kinds + COUNT_OF(kinds); kind++) {
        struct span text = query->values[kind->parameter];
        draft.entries = 0;
        if (text.at && !read_text_rule(&draft, kind->parameter, text)) {
            return fail_rule(&draft, kind->name, kind->in_query, problem);
        }
        if (text.at && !query_given_once(query, kind->parameter, problem)) {
            return false;
        }
    }
    return finish(&draft, rules, problem);
}

static bool gives(const cJSON *object, const struct rule_kind *kind) {
    const cJSON *member = cJSON_GetObjectItem(object, kind->name);
    return member && !cJSON_IsNull(member);
}

bool rules_are_named_in(const cJSON *object) {
    bool named = false;
    for (const cJSON *member = object->child; member; member = member->next) {
        named |= kind_named(member->string) != NULL;
    }
    return named;
}

void rules_warn_of_query(const struct query *query, struct warnings *warnings) {
    for (const struct rule_kind *kind = kinds; kind < kinds + COUNT_OF(kinds); kind++) {
        if (query->values[kind->parameter].at ||
            (query->rules_file && gives(query->rules_file->root, kind))) {
            warn(warnings, "unknown_field",
                 "The option `%s` was ignored, since the JSON has `rules`, which are taken whole.",
                 kind->name);
        }
    }
}

void rules_warn_of_batch(const struct rules *batch, const cJSON *object,
                         struct warnings *warnings) {
    const bool in_use[COUNT_OF(kinds)] = {batch->wall_count > 0, batch->has_legend,
                                          batch->max_hp > 0};
    for (size_t k = 0; k < COUNT_OF(kinds); k++) {
        if (in_use[k] && !gives(object, &kinds[k])) {
            warn(warnings, "unknown_field",
                 "The batch's `%s` was ignored, since the item has `rules`, which are taken whole. "
                 "Repeat it there.",
                 kinds[k].name);
        }
    }
}
