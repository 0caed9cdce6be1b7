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

/* The whole text as one number. A query may have turned its plus sign into a space. */
static struct number number_in(struct span text) {
    text = span_trim(text);
    text.at += span_starts(text, "+") && !span_starts(text, "+-");
    struct number number = number_read_json(text);
    number.kind = number.end == text.end ? number.kind : NUMBER_INVALID;
    return number;
}

/* Returns what precedes the mark, and moves the text past it. With no mark it returns the whole
 * text, and sets text->at to NULL. */
static struct span take_until(struct span *text, char mark) {
    const char *found = memchr(text->at, mark, span_size(*text));
    struct span part = {text->at, found ? found : text->end};
    text->at = found ? found + 1 : NULL;
    return part;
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

bool rules_from_query(const struct query *query, struct buffer *storage, struct rules *rules,
                      struct problem *problem) {
    struct draft draft = start_draft(storage);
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

/* The skeleton has made every number that is not whole, or not below 2^53, into 0.5. */
static struct number number_at(const cJSON *node) {
    bool whole = cJSON_IsNumber(node) && (double)(int64_t)node->valuedouble == node->valuedouble;
    return (struct number){whole ? NUMBER_WHOLE : NUMBER_INVALID,
                           whole ? (int64_t)node->valuedouble : 0, NULL};
}

/* An array of nothing but numbers has become one run. */
static bool read_json_walls(struct draft *draft, const struct skeleton *skeleton,
                            const cJSON *node) {
    if (!cJSON_IsArray(node) || !node->child) {
        return cJSON_IsArray(node);
    }
    if (!cJSON_IsNumber(node->child) || node->child->next) {
        return false;
    }
    const struct run *run = skeleton_run(skeleton, (size_t)node->child->valueint);
    const int32_t *walls = skeleton_cells(skeleton, run);
    bool good = !run->bad;
    for (size_t k = 0; good && k < run->last_size; k++) {
        good = add_tile(draft, (struct tile){walls[k], walls[k], true});
    }
    return good;
}

static bool read_json_legend(struct draft *draft, const cJSON *node) {
    bool good = cJSON_IsObject(node);
    for (const cJSON *member = node->child; good && member; member = member->next) {
        struct number stored = number_in(span_of(member->string));
        struct number value = number_at(member);
        good = number_is_cell(stored) && number_is_cell(value) &&
               add_tile(draft, (struct tile){(int32_t)stored.value, (int32_t)value.value, false});
    }
    return good;
}

static bool read_json_rule(struct draft *draft, const struct skeleton *skeleton,
                           enum parameter rule, const cJSON *node) {
    draft->entries = 0;
    if (cJSON_IsNull(node)) {
        return true;
    }
    if (rule == PARAMETER_MAX_HP) {
        return set_max_hp(draft, number_at(node));
    }
    return rule == PARAMETER_WALLS ? read_json_walls(draft, skeleton, node)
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

bool rules_from_json(const struct document *document, const cJSON *object, struct buffer *storage,
                     struct rules *rules, struct warnings *warnings, struct problem *problem) {
    assert(cJSON_IsObject(object));
    struct draft draft = start_draft(storage);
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
        if (!read_json_rule(&draft, &document->skeleton, kind->parameter, member)) {
            return fail_rule(&draft, kind->name, kind->in_json, problem);
        }
    }
    return finish(&draft, rules, problem);
}

void rules_warn_of_query(const struct query *query, struct warnings *warnings) {
    for (size_t k = 0; k < COUNT_OF(kinds); k++) {
        if (query->values[kinds[k].parameter].at) {
            warn(warnings, "unknown_field",
                 "The option `%s` was ignored, since the JSON has `rules`, which are taken whole.",
                 kinds[k].name);
        }
    }
}
