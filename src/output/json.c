#include "output/json.h"

#include "base/digits.h"
#include "base/utf8.h"
#include "base/walk.h"

static bool is_simple(char byte) {
    return ((unsigned char)byte >= ' ' && (unsigned char)byte < 0x7F) || byte == '\n';
}

/* Writes a stretch of simple bytes, and returns where it ends. A picture is full of quotes, so the
 * loop escapes them without a branch. */
static const char *put_simple(struct buffer *out, struct span text) {
    enum { STRETCH = 1024 };
    const char *end = text.at + at_most(span_size(text), STRETCH);
    if (!buffer_reserve(out, 2 * (size_t)(end - text.at))) {
        return text.end;
    }
    char *to = buffer_end(out);
    for (; text.at < end && is_simple(*text.at); text.at++) {
        char byte = *text.at;
        *to = '\\';
        to += (byte == '"') | (byte == '\\') | (byte == '\n');
        *to++ = (char)(byte == '\n' ? 'n' : byte);
    }
    buffer_end_at(out, to);
    return text.at;
}

/* Writes the first character, escaped if need be, and returns where it ends. */
static const char *put_special(struct buffer *out, struct span text) {
    uint32_t code_point = 0;
    size_t length = utf8_decode(text, &code_point);
    if (length == 0) {
        buffer_put(out, UTF8_REPLACEMENT);
    } else if (code_point < 0xA0 || code_point == 0x2028 || code_point == 0x2029) {
        buffer_printf(out, "\\u%04x", (unsigned)code_point); /* controls and line separators */
    } else {
        buffer_append(out, text.at, length);
    }
    return text.at + (length ? length : 1);
}

void json_put_string(struct buffer *out, struct span text) {
    const char *start = text.at; /* Most strings need no escapes, and are copied in one piece. */
    while (text.at < text.end && is_simple(*text.at) && *text.at > '"' && *text.at != '\\') {
        text.at++;
    }
    buffer_put(out, "\"");
    buffer_append(out, start, (size_t)(text.at - start));
    while (text.at < text.end) {
        text.at = is_simple(*text.at) ? put_simple(out, text) : put_special(out, text);
    }
    buffer_put(out, "\"");
}

static void put_position(struct buffer *out, const char *before, size_t value) {
    if (value != NOWHERE) {
        json_put_number_after(out, before, (int64_t)value);
    }
}

/* The id is an object's first member, so its comma comes after it. */
static void put_id(struct buffer *out, const struct id *id) {
    if (id->kind == ID_NUMBER) {
        json_put_number_after(out, "\"id\":", id->number);
    } else if (id->kind == ID_STRING) {
        json_put_string_after(out, "\"id\":", id->string);
    }
    buffer_append(out, ",", id->kind != ID_NONE);
}

static void put_warnings(struct buffer *out, const struct warnings *warnings) {
    for (size_t k = 0; k < warnings->count; k++) {
        buffer_put(out, k == 0 ? ",\"warnings\":[" : ",");
        json_put_string_after(out, "{\"code\":\"skipped_line\",\"detail\":", warnings->details[k]);
        buffer_put(out, k + 1 == warnings->count ? "}]" : "}");
    }
}

static void put_room(struct buffer *out, const char *before, struct room room) {
    buffer_put(out, before);
    if (room.row == NOWHERE) {
        buffer_put(out, "null");
        return;
    }
    json_put_number_after(out, "[", (int64_t)room.row);
    json_put_number_after(out, ",", (int64_t)room.col);
    buffer_put(out, "]");
}

static void put_hp_after(struct buffer *out, struct walk walk) {
    json_put_number_after(out, ",\"hp_after\":[", walk.health);
    while (walk_on(&walk)) {
        json_put_number_after(out, ",", walk.health);
    }
    buffer_put(out, "]");
}

static void put_path(struct buffer *out, const struct question *question,
                     const struct answer *answer) {
    struct walk walk = walk_best(question, answer);
    put_room(out, ",\"path\":[", walk.room);
    while (walk_on(&walk)) {
        put_room(out, ",", walk.room);
    }
    buffer_put(out, "],\"moves\":\"");
    buffer_put(out, answer->moves);
    buffer_put(out, "\"");
    put_hp_after(out, walk_best(question, answer));
    put_room(out, ",\"weakest\":", answer->best.room);
}

/* Writes a need and a comma. Most needs of a large table have four to six digits. */
static inline char *write_need(char *at, int64_t need) {
    if (__builtin_expect(digits_has_two_groups((uint64_t)need), 1)) {
        return digits_put_two_groups(at, (uint64_t)need) + 1;
    }
    at = need == MINHP_NO_NEED ? mempcpy(at, "null", strlen("null"))
                               : digits_put_unsigned(at, (uint64_t)need);
    *at = ',';
    return at + 1;
}

/* Four needs are loaded before any is written, which is faster than taking turns. */
static char *write_needs(char *at, const int64_t *needs, size_t count) {
    for (; count >= 4; count -= 4, needs += 4) {
        int64_t four[] = {needs[0], needs[1], needs[2], needs[3]};
#pragma GCC unroll 4
        for (size_t k = 0; k < 4; k++) {
            at = write_need(at, four[k]);
        }
    }
    for (size_t k = 0; k < count; k++) {
        at = write_need(at, needs[k]);
    }
    return at;
}

/* Space is reserved for the longest possible numbers, and the request is charged for it. So it is
 * reserved for only a few needs at a time. */
static void put_needs(struct buffer *out, const int64_t *needs, size_t cols) {
    enum { STRETCH = 256 };
    for (size_t col = 0; col < cols; col += STRETCH) {
        size_t count = cols - col < STRETCH ? cols - col : STRETCH;
        if (!buffer_reserve(out, count * (DIGITS_SPACE + 1))) {
            return;
        }
        buffer_end_at(out, write_needs(buffer_end(out), needs + col, count));
    }
}

/* Turns the comma behind an array's last element into its closing bracket. */
static void close_array(struct buffer *out) {
    if (!out->failed) {
        buffer_end(out)[-1] = ']';
    }
}

static void put_nulls(struct buffer *out, size_t count) {
    for (; count > 0 && !out->failed; count--) {
        buffer_put(out, "null,");
    }
}

static void put_table(struct buffer *out, const struct question *question, const int64_t *table) {
    size_t cols = cols_between(question);
    buffer_put(out, ",\"table\":[");
    for (size_t row = 0; row < question->grid.rows && !out->failed; row++) {
        buffer_put(out, "[");
        if (row < question->start.row || row > question->exit.row) {
            put_nulls(out, question->grid.cols);
        } else {
            put_nulls(out, question->start.col);
            put_needs(out, table + (row - question->start.row) * cols, cols);
            put_nulls(out, question->grid.cols - 1 - question->exit.col);
        }
        close_array(out);
        buffer_put(out, ",");
    }
    close_array(out);
}

/* Writes an array of cells. `count` must not be 0. */
static void put_cells(struct buffer *out, const char *before, const int32_t *cells, size_t count) {
    buffer_put(out, before);
    for (size_t k = 0; k < count && !out->failed; k++) {
        json_put_number_after(out, k == 0 ? "[" : ",", cells[k]);
    }
    buffer_put(out, "]");
}

static void put_walls(struct buffer *out, struct tiles walls) {
    for (size_t k = 0; k < walls.count; k++) {
        json_put_number_after(out, k == 0 ? "\"walls\":[" : ",", walls.list[k].stored);
    }
    buffer_put(out, walls.count > 0 ? "]," : "");
}

/* A tile that is also a wall is left out, since its legend entry has no effect. */
static void put_legend(struct buffer *out, const struct rules *rules) {
    size_t written = 0;
    for (size_t k = 0; k < rules->legend.count; k++) {
        struct tile tile = rules->legend.list[k];
        if (!tiles_find(rules->walls, tile.stored)) {
            json_put_number_after(out, written++ == 0 ? "\"legend\":{\"" : ",\"", tile.stored);
            json_put_number_after(out, "\":", tile.value);
        }
    }
    buffer_put(out, written > 0 ? "}," : "");
}

/* Each rule is written with a comma behind it, and the last comma becomes the closing brace. */
static void put_rules(struct buffer *out, const struct rules *rules) {
    buffer_put(out, ",\"rules\":{");
    put_walls(out, rules->walls);
    put_legend(out, rules);
    if (rules->max_hp > 0) {
        json_put_number_after(out, "\"max_hp\":", rules->max_hp);
        buffer_put(out, ",");
    }
    out->size -= !out->failed;
    buffer_put(out, "}");
}

static void put_tile_of(struct buffer *out, const char *before, struct end end) {
    if (end.kind == END_AT_TILE) {
        json_put_number_after(out, before, end.tile);
    }
}

static void put_echo(struct buffer *out, const struct question *question) {
    const minhp_grid *grid = &question->grid;
    for (size_t row = 0; row < grid->rows && !out->failed; row++) {
        put_cells(out, row == 0 ? ",\"dungeon\":[" : ",", grid->cells + row * grid->cols,
                  grid->cols);
    }
    buffer_put(out, "]");
    if (tile_count(&question->options.rules) > 0 || question->options.rules.max_hp > 0) {
        put_rules(out, &question->options.rules);
    }
    put_room(out, ",\"start\":", question->start);
    put_room(out, ",\"exit\":", question->exit);
    put_tile_of(out, ",\"start_tile\":", question->options.start);
    put_tile_of(out, ",\"exit_tile\":", question->options.exit);
}

/* The members that an answer and a `no_route` have in common. */
static void put_findings(struct buffer *out, const struct question *question,
                         const struct answer *answer) {
    json_put_number_after(out, ",\"rows\":", (int64_t)question->grid.rows);
    json_put_number_after(out, ",\"cols\":", (int64_t)question->grid.cols);
    if (question->options.path && has_route(answer)) {
        put_path(out, question, answer);
    }
    if (question->options.table) {
        put_table(out, question, answer->table);
    }
    if (question->options.echo) {
        put_echo(out, question);
    }
}

static void put_check(struct buffer *out, const struct question *question,
                      const struct answer *answer) {
    if (answer->check.min_hp == MINHP_NO_NEED) {
        put_room(out, ",\"check\":{\"min_hp\":null,\"optimal\":false,\"blocked_at\":",
                 answer->check.room);
    } else {
        json_put_number_after(out, ",\"check\":{\"min_hp\":", answer->check.min_hp);
        buffer_put(out, answer->check.min_hp == answer->best.min_hp ? ",\"optimal\":true"
                                                                    : ",\"optimal\":false");
        put_room(out, ",\"weakest\":", answer->check.room);
        if (question->options.path) {
            put_hp_after(out, walk_checked(question, answer));
        }
    }
    if (question->options.echo) {
        json_put_string_after(out, ",\"moves\":", question->options.check);
    }
    buffer_put(out, "}");
}

static void put_kind(struct buffer *out, enum problem_code code, const char *detail) {
    const struct problem_kind *kind = &problem_kinds[code];
    buffer_printf(out, "\"type\":\"urn:min-hp:%s\"", kind->name);
    json_put_string_after(out, ",\"title\":", kind->title);
    json_put_number_after(out, ",\"status\":", kind->status);
    json_put_string_after(out, ",\"code\":", kind->name);
    json_put_string_after(out, ",\"detail\":", detail);
}

static void put_remedy(struct buffer *out, const struct question *question,
                       const struct answer *answer) {
    const struct remedy *remedy = &answer->remedy;
    json_put_string_after(out, ",\"remedy\":{\"moves\":", remedy->moves);
    if (answer->is_sealed) {
        buffer_put(out, ",\"open\":[");
        struct walk walk = walk_remedy(question, answer);
        for (size_t listed = 0; listed < remedy->walls_to_open; walk_on(&walk)) {
            if (walk_is_at_wall(&walk)) {
                put_room(out, listed++ > 0 ? "," : "", walk.room);
            }
        }
        buffer_put(out, "]");
    } else {
        json_put_number_after(out, ",\"max_hp\":", remedy->max_hp);
        put_room(out, ",\"blocked_at\":", remedy->blocked_at);
    }
    buffer_put(out, "}");
}

static void put_no_route(struct buffer *out, const struct question *question,
                         const struct answer *answer, size_t line) {
    put_kind(out, PROBLEM_NO_ROUTE, answer->why_no_route);
    put_position(out, ",\"line\":", line);
    json_put_string_after(out, ",\"cause\":", answer->is_sealed ? "walls" : "max_hp");
    put_room(out, ",\"furthest\":", answer->best.room);
    if (question->options.path) {
        put_remedy(out, question, answer);
    }
    put_findings(out, question, answer);
    if (question->options.check && question->options.echo) {
        put_check(out, question, answer);
    }
}

void json_put_answer_members(struct buffer *out, const struct question *question,
                             const struct answer *answer, size_t line) {
    put_id(out, &question->id);
    if (has_route(answer)) {
        json_put_number_after(out, "\"min_hp\":", answer->best.min_hp);
        put_findings(out, question, answer);
        if (question->options.check) {
            put_check(out, question, answer);
        }
    } else {
        buffer_put(out, "\"error\":{");
        put_no_route(out, question, answer, line);
        buffer_put(out, "}");
    }
    put_warnings(out, &question->warnings);
}

void json_put_answer(struct buffer *out, const struct question *question,
                     const struct answer *answer) {
    buffer_put(out, "{");
    json_put_answer_members(out, question, answer, NOWHERE);
    buffer_put(out, "}");
}

void json_put_no_route(struct buffer *out, const struct question *question,
                       const struct answer *answer, struct span picture) {
    buffer_put(out, "{");
    put_id(out, &question->id);
    put_no_route(out, question, answer, NOWHERE);
    if (span_size(picture) > 0) {
        buffer_put(out, ",\"picture\":");
        json_put_string(out, picture);
    }
    put_warnings(out, &question->warnings);
    buffer_put(out, "}");
}

static void put_names(struct buffer *out, struct span names) {
    for (const char *name = names.at; name < names.end; name += strlen(name) + 1) {
        json_put_string_after(out, name == names.at ? ",\"fields\":[" : ",", name);
    }
    buffer_put(out, "]");
}

static void put_choices(struct buffer *out, const struct choices *choices) {
    const char *option = layout_option_names[choices->option];
    buffer_put(out, ",\"choices\":{");
    if (*choices->leave_out) {
        buffer_printf(out, "\"leave_out\":\"%s=%s\"%s", option, choices->leave_out,
                      *choices->keep ? "," : "");
    }
    if (*choices->keep) {
        buffer_printf(out, "\"keep\":\"%s=%s\"", option, choices->keep);
    }
    buffer_put(out, "}");
}

static void put_problem_members(struct buffer *out, const struct problem *problem) {
    put_kind(out, problem->code, problem->detail);
    if (problem->reason_size != NOWHERE) {
        buffer_put(out, ",\"reason\":");
        json_put_string(out,
                        (struct span){problem->detail, problem->detail + problem->reason_size});
        json_put_string_after(out, ",\"hint\":", hint_names[problem->hint]);
    }
    put_position(out, ",\"row\":", problem->place.row);
    put_position(out, ",\"col\":", problem->place.col);
    put_position(out, ",\"line\":", problem->place.line);
    put_position(out, ",\"offset\":", problem->offset);
    put_position(out, ",\"length\":", problem->length);
    put_position(out, ",\"limit\":", problem->limit);
    if (problem->limit_name) {
        json_put_string_after(out, ",\"limit_name\":", problem->limit_name);
    }
    if (problem->code == PROBLEM_AMBIGUOUS_LAYOUT) {
        put_choices(out, &problem->choices);
    }
    if (problem->fields.at) {
        put_names(out, problem->fields);
    }
    if (problem->missing_count > 0) {
        put_cells(out, ",\"missing\":", problem->missing, problem->missing_count);
    }
}

void json_put_problem(struct buffer *out, const struct problem *problem, const struct id *id) {
    buffer_put(out, "{");
    put_id(out, id);
    put_problem_members(out, problem);
    buffer_put(out, "}");
}

void json_put_failure_members(struct buffer *out, const struct question *question,
                              const struct problem *problem) {
    put_id(out, &question->id);
    buffer_put(out, "\"error\":{");
    put_problem_members(out, problem);
    buffer_put(out, "}");
    put_warnings(out, &question->warnings);
}
