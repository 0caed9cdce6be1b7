#include "input/option_types.h"

#include "base/utf8.h"

#include <assert.h>
#include <cjson/cJSON.h>
#include <inttypes.h>
#include <stdlib.h>

#define CELL_RANGE "whole numbers from -2147483648 to 2147483647"

static bool switch_from_text(struct draft *draft, struct span text, void *value) {
    (void)draft;
    bool on = span_size(text) == 0 || span_is(text, "1") || span_is_any_case(text, "true");
    *(bool *)value = on;
    return on || span_is(text, "0") || span_is_any_case(text, "false");
}

static bool switch_from_json(struct draft *draft, const cJSON *node, void *value) {
    *(bool *)value = cJSON_IsTrue(node);
    draft->fault = cJSON_IsString(node) ? "must be true or false, without quotes" : NULL;
    return cJSON_IsBool(node);
}

const struct option_type switch_type = {
    .from_text = switch_from_text,
    .from_json = switch_from_json,
    .size = sizeof(bool),
    .as_text = "true, false, 1 or 0",
    .as_json = "true or false",
};

/* An error message quotes the route from its start. If the bad letter lies too far in for that, the
 * quote starts at the letter. */
static bool moves_from_text(struct draft *draft, struct span text, void *value) {
    size_t good = strspn(text.at, "RDrd \t\r\n");
    *(const char **)value = text.at;
    draft->quote =
        (struct span){text.at + (good > sizeof(struct excerpt) / 2 ? good : 0), text.end};
    return good == span_size(text);
}

static bool moves_from_json(struct draft *draft, const cJSON *node, void *value) {
    return cJSON_IsString(node) && moves_from_text(draft, span_of(node->valuestring), value);
}

const struct option_type moves_type = {
    .from_text = moves_from_text,
    .from_json = moves_from_json,
    .size = sizeof(const char *),
    .placeholder = "MOVES",
    .as_text = "only the letters R and D, such as RRDD",
    .as_json = "one string of only the letters R and D, such as \"RRDD\"",
};

static bool format_from_text(struct draft *draft, struct span text, void *value) {
    static const char *const names[FORMATS] = {
        [FORMAT_JSON] = "json", [FORMAT_TEXT] = "text", [FORMAT_SVG] = "svg"};
    (void)draft;
    for (enum format_id format = FORMAT_JSON; format < FORMATS; format++) {
        if (span_is_any_case(text, names[format])) {
            *(enum format_id *)value = format;
            return true;
        }
    }
    return false;
}

const struct option_type format_type = {
    .from_text = format_from_text,
    .size = sizeof(enum format_id),
    .placeholder = "FORMAT",
    .as_text = "json, text or svg",
};

static bool set_place(struct end *end, struct number row, struct number col) {
    *end = (struct end){.kind = END_AT_PLACE, .row = (int32_t)row.value, .col = (int32_t)col.value};
    return number_is_cell(row) && number_is_cell(col);
}

static bool set_tile(struct end *end, struct number tile) {
    *end = (struct end){.kind = END_AT_TILE, .tile = (int32_t)tile.value};
    return number_is_cell(tile);
}

static bool end_from_text(struct draft *draft, struct span text, void *value) {
    (void)draft;
    if (span_starts_any_case(text, "tile:")) {
        return set_tile(value, number_in((struct span){text.at + strlen("tile:"), text.end}));
    }
    struct span row = take_until(&text, ',');
    return text.at && set_place(value, number_in(row), number_in(text));
}

/* Returns whether a member of a `start` or `exit` object is read. `ignore` can drop the caller's
 * own names there, but not ours. Otherwise `ignore=x`, meant for a field of the level, would break
 * {"x":2,"y":1}. */
static bool counts_in_end(const cJSON *member, struct names ignore) {
    static const char *const ours[] = {"row", "col", "x", "y", "tile"};
    struct span name = span_of(member->string);
    bool is_ours = false;
    for (size_t k = 0; k < COUNT_OF(ours) && !starts_with_underscore(name); k++) {
        is_ours |= compare_names(name, span_of(ours[k])) == 0;
    }
    return !cJSON_IsNull(member) && (is_ours || !names_include(ignore, name));
}

static struct number member_named(const cJSON *object, struct names ignore, const char *name) {
    const cJSON *member = object->child;
    while (member && (compare_names(span_of(member->string), span_of(name)) != 0 ||
                      !counts_in_end(member, ignore))) {
        member = member->next;
    }
    return node_number(member);
}

static bool end_from_object(const cJSON *object, struct names ignore, struct end *end) {
    size_t given = 0;
    for (const cJSON *member = object->child; member; member = member->next) {
        given += counts_in_end(member, ignore);
    }
    if (given == 1) {
        return set_tile(end, member_named(object, ignore, "tile"));
    }
    return given == 2 &&
           (set_place(end, member_named(object, ignore, "row"),
                      member_named(object, ignore, "col")) ||
            set_place(end, member_named(object, ignore, "y"), member_named(object, ignore, "x")));
}

static bool end_from_json(struct draft *draft, const cJSON *node, void *value) {
    if (cJSON_IsObject(node)) {
        return end_from_object(node, draft->ignore, value);
    }
    if (draft->literal) {
        return cJSON_GetArraySize(node) == 2 &&
               set_place(value, node_number(node->child), node_number(node->child->next));
    }
    const int32_t *pair = NULL;
    size_t count = 0;
    if (!node_cells(draft->document, node, &pair, &count) || count != 2) {
        return false;
    }
    *(struct end *)value = (struct end){.kind = END_AT_PLACE, .row = pair[0], .col = pair[1]};
    return true;
}

const struct option_type end_type = {
    .from_text = end_from_text,
    .from_json = end_from_json,
    .size = sizeof(struct end),
    .placeholder = "ROOM",
    .as_text = "a row and a column, such as 1,2, or a tile, such as tile:5",
    .as_json = "a room, such as [1,2], {\"row\":1,\"col\":2} or {\"x\":2,\"y\":1}, or a tile, such "
               "as {\"tile\":5}",
};

static bool health_from_number(struct number number, int64_t *health) {
    *health = number.value;
    return number.kind == NUMBER_WHOLE && number.value >= 1;
}

static bool health_from_text(struct draft *draft, struct span text, void *value) {
    (void)draft;
    return health_from_number(number_in(text), value);
}

static bool health_from_json(struct draft *draft, const cJSON *node, void *value) {
    (void)draft;
    return health_from_number(node_number(node), value);
}

const struct option_type health_type = {
    .from_text = health_from_text,
    .from_json = health_from_json,
    .size = sizeof(int64_t),
    .placeholder = "N",
    .as_text = "a whole number from 1 to 2^53 - 1",
    .as_json = "a whole number from 1 to 2^53 - 1",
};

static bool skip_from_text(struct draft *draft, struct span text, void *value) {
    (void)draft;
    struct skip *skip = value;
    struct number number = number_in(text);
    skip->count = number_is_cell(number) && number.value >= 0 ? (size_t)number.value : NOWHERE;
    skip->given = true;
    return skip->count != NOWHERE;
}

const struct option_type skip_type = {
    .from_text = skip_from_text,
    .size = sizeof(size_t),
    .placeholder = "N",
    .as_text = "a whole number from 0 to 2147483647",
};

static bool refuse(struct draft *draft, const char *fault) {
    draft->fault = fault;
    return false;
}

static bool may_add_entry(struct draft *draft, size_t count) {
    static_assert(MAX_LIST_ENTRIES == 4096, "the message names the limit");
    return count < MAX_LIST_ENTRIES || refuse(draft, "has more than 4096 entries");
}

/* A lack of memory is left for draft_finish to report. */
static bool add_tile(struct draft *draft, struct tile tile) {
    size_t *count = tile.is_wall ? &draft->wall_count : &draft->legend_count;
    if (!may_add_entry(draft, *count)) {
        return false;
    }
    buffer_append(draft->tiles, &tile, sizeof tile);
    ++*count;
    return true;
}

static bool add_meaning(struct draft *draft, struct number stored, struct number value) {
    return number_is_cell(stored) && number_is_cell(value) &&
           add_tile(draft, (struct tile){(int32_t)stored.value, (int32_t)value.value, false});
}

/* An empty list may not replace an inherited one. It is usually just the default value in the
 * caller's class, and not a wish to drop the rule. */
static bool may_be_empty(struct draft *draft, const struct tiles *inherited) {
    return inherited->count == 0 ||
           refuse(draft, "is empty, which would set aside the rule that it inherits. To keep that, "
                         "leave it out or make it null. To spare a grid a rule, give the rule only "
                         "to the others");
}

/* Reads the entries between a text's commas. */
static bool read_entries(struct draft *draft, struct span text,
                         bool (*read_entry)(struct draft *draft, struct span entry)) {
    bool good = true;
    while (good && text.at) {
        draft->quote = take_until(&text, ',');
        good = read_entry(draft, draft->quote);
    }
    return good;
}

static bool read_wall(struct draft *draft, struct span entry) {
    struct number wall = number_in(entry);
    return number_is_cell(wall) && add_tile(draft, (struct tile){(int32_t)wall.value, 0, true});
}

static bool walls_from_text(struct draft *draft, struct span text, void *value) {
    (void)value;
    return read_entries(draft, text, read_wall);
}

static bool walls_from_json(struct draft *draft, const cJSON *node, void *value) {
    const int32_t *walls = NULL;
    size_t count = 0;
    bool good = node_cells(draft->document, node, &walls, &count);
    for (size_t k = 0; good && k < count; k++) {
        good = add_tile(draft, (struct tile){walls[k], 0, true});
    }
    return good && (count > 0 || may_be_empty(draft, value));
}

const struct option_type walls_type = {
    .from_text = walls_from_text,
    .from_json = walls_from_json,
    .placeholder = "VALUES",
    .as_text = CELL_RANGE " with commas between them, such as 3,7",
    .as_json = "an array of " CELL_RANGE ", such as [3,7]",
};

static bool read_meaning(struct draft *draft, struct span entry) {
    struct span stored = take_until(&entry, ':');
    return entry.at && add_meaning(draft, number_in(stored), number_in(entry));
}

static bool legend_from_text(struct draft *draft, struct span text, void *value) {
    (void)value;
    return read_entries(draft, text, read_meaning);
}

static bool legend_from_json(struct draft *draft, const cJSON *node, void *value) {
    bool good = cJSON_IsObject(node);
    for (const cJSON *member = node->child; good && member; member = member->next) {
        good = add_meaning(draft, number_in(span_of(member->string)), node_number(member));
    }
    return good && (node->child || may_be_empty(draft, value));
}

const struct option_type legend_type = {
    .from_text = legend_from_text,
    .from_json = legend_from_json,
    .placeholder = "PAIRS",
    .as_text = "pairs of " CELL_RANGE ", such as 1:0,2:-10",
    .as_json = "an object whose keys and values are " CELL_RANGE ", such as {\"1\":0,\"2\":-10}",
};

/* Each field of a body is compared with several of these names, so their length is bounded. */
static bool read_name(struct draft *draft, struct span entry) {
    enum { LONGEST_NAME = 256 };
    if (span_size(entry) > LONGEST_NAME ||
        !may_add_entry(draft, draft->names->size / sizeof entry)) {
        return false;
    }
    entry = span_trim(entry);
    buffer_append(draft->names, &entry, sizeof entry);
    return true;
}

static bool names_from_text(struct draft *draft, struct span text, void *value) {
    (void)value;
    return read_entries(draft, text, read_name);
}

const struct option_type names_type = {
    .from_text = names_from_text,
    .placeholder = "NAMES",
    .as_text = "names of at most 256 bytes with commas between them, such as name,seed",
};

/* Sorts the walls before the legend, and each of them by stored value. */
static int compare_tiles(const void *one, const void *other) {
    const struct tile *first = one;
    const struct tile *second = other;
    if (first->is_wall != second->is_wall) {
        return second->is_wall - first->is_wall;
    }
    return (first->stored > second->stored) - (first->stored < second->stored);
}

/* Makes a rule from sorted tiles, without duplicates. If there are no tiles, the inherited rule
 * stays. */
static bool make_rule(struct tile *tiles, size_t count, struct tiles *rule,
                      struct problem *problem) {
    size_t kept = 0;
    for (size_t k = 0; k < count; k++) {
        if (kept == 0 || tiles[kept - 1].stored != tiles[k].stored) {
            tiles[kept++] = tiles[k];
        } else if (tiles[kept - 1].value != tiles[k].value) {
            return fail(problem, PROBLEM_INVALID_OPTION,
                        "`legend` gives %" PRId32 " two meanings. Give it one.", tiles[k].stored);
        }
    }
    *rule = kept > 0 ? (struct tiles){tiles, kept} : *rule;
    return true;
}

bool draft_finish(struct draft *draft, struct rules *rules, struct names *names,
                  struct problem *problem) {
    if (draft->tiles->failed || (draft->names && draft->names->failed)) {
        return fail_no_memory(problem);
    }
    if (draft->names && draft->names->size > 0) {
        struct span *list = (struct span *)(void *)draft->names->data;
        *names = names_sort(list, draft->names->size / sizeof *list);
    }
    if (draft->tiles->size == 0) {
        return true;
    }
    if (uses_memo(draft->wall_count, draft->legend_count + rules->legend.count)) {
        if (!buffer_reserve(draft->tiles, sizeof *rules->memo)) {
            return fail_no_memory(problem);
        }
        rules->memo = (struct tile_memo *)(void *)buffer_end(draft->tiles);
        rules->memo->is_ready = false;
    }
    struct tile *tiles = (struct tile *)(void *)draft->tiles->data;
    qsort(tiles, draft->wall_count + draft->legend_count, sizeof *tiles, compare_tiles);
    return make_rule(tiles, draft->wall_count, &rules->walls, problem) &&
           make_rule(tiles + draft->wall_count, draft->legend_count, &rules->legend, problem);
}
