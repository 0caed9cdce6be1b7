#include "output/json.h"

#include "base/digits.h"
#include "base/utf8.h"
#include "output/walk.h"

static bool is_plain(char byte) {
    return (unsigned char)byte >= ' ' && (unsigned char)byte < 0x7F && byte != '"' && byte != '\\';
}

/* Writes the first character, escaped if need be, and returns its length in the text. */
static size_t put_special(struct buffer *out, struct span text) {
    uint32_t code_point = 0;
    size_t length = utf8_decode(text, &code_point);
    if (length == 0) {
        buffer_put(out, UTF8_REPLACEMENT);
    } else if (code_point == '"' || code_point == '\\') {
        buffer_printf(out, "\\%c", *text.at);
    } else if (code_point < 0xA0 || code_point == 0x2028 || code_point == 0x2029) {
        buffer_printf(out, "\\u%04x", (unsigned)code_point); /* controls and line separators */
    } else {
        buffer_append(out, text.at, length);
    }
    return length ? length : 1;
}

void json_put_string(struct buffer *out, struct span text) {
    buffer_put(out, "\"");
    while (text.at < text.end) {
        const char *plain = text.at;
        while (text.at < text.end && is_plain(*text.at)) {
            text.at++;
        }
        buffer_append(out, plain, (size_t)(text.at - plain));
        text.at += text.at < text.end ? put_special(out, text) : 0;
    }
    buffer_put(out, "\"");
}

static void put_position(struct buffer *out, const char *before, size_t value) {
    if (value != NOWHERE) {
        json_put_number_after(out, before, (int64_t)value);
    }
}

static void open_with_id(struct buffer *out, const struct id *id) {
    if (id->kind == ID_NUMBER) {
        json_put_number_after(out, "{\"id\":", id->number);
    } else if (id->kind == ID_STRING) {
        json_put_string_after(out, "{\"id\":", id->string);
    }
    buffer_append(out, id->kind == ID_NONE ? "{" : ",", 1);
}

static void close_with_warnings(struct buffer *out, const struct warnings *warnings) {
    for (size_t k = 0; k < warnings->count; k++) {
        buffer_put(out, k == 0 ? ",\"warnings\":[" : ",");
        json_put_string_after(out, "{\"code\":", warnings->list[k].code);
        json_put_string_after(out, ",\"detail\":", warnings->list[k].detail);
        buffer_put(out, k + 1 == warnings->count ? "}]" : "}");
    }
    buffer_put(out, "}");
}

static int64_t health_after(const struct level *level, int64_t health, size_t row, size_t col) {
    health += level->grid.cells[row * level->grid.cols + col];
    return level->max_hp > 0 && health > level->max_hp ? level->max_hp : health;
}

static void put_path(struct buffer *out, const struct answer *answer) {
    buffer_put(out, ",\"path\":[[0,0");
    for (struct walk walk = walk_start(answer); walk_on(&walk);) {
        json_put_number_after(out, "],[", (int64_t)walk.row);
        json_put_number_after(out, ",", (int64_t)walk.col);
    }
    buffer_put(out, "]],\"moves\":\"");
    buffer_put(out, answer->moves);
    int64_t health = health_after(&answer->level, answer->min_hp, 0, 0);
    json_put_number_after(out, "\",\"hp_after\":[", health);
    for (struct walk walk = walk_start(answer); walk_on(&walk);) {
        health = health_after(&answer->level, health, walk.row, walk.col);
        json_put_number_after(out, ",", health);
    }
    buffer_put(out, "]");
}

static inline char *write_need(char *at, int64_t need) {
    if (__builtin_expect(need == MINHP_NO_NEED, 0)) {
        return (char *)memcpy(at, "null", sizeof "null") + strlen("null");
    }
    return digits_put_unsigned(at, (uint64_t)need);
}

/* Writes a comma after each. */
static char *write_needs(char *at, const int64_t *needs, size_t count) {
#pragma GCC unroll 4
    for (size_t k = 0; k < count; k++) {
        at = write_need(at, needs[k]);
        *at++ = ',';
    }
    return at;
}

/* Reserved room is charged to the request, and most needs are far shorter than the longest, so room
 * is reserved for a short stretch at a time. */
static void put_table_row(struct buffer *out, const int64_t *needs, size_t cols) {
    enum { STRETCH = 64 };
    for (size_t col = 0; col < cols; col += STRETCH) {
        size_t count = cols - col < STRETCH ? cols - col : STRETCH;
        if (!buffer_reserve(out, count * (DIGITS_ROOM + 1))) {
            return;
        }
        buffer_end_at(out, write_needs(buffer_end(out), needs + col, count));
    }
    buffer_end(out)[-1] = ']';
}

static void put_table(struct buffer *out, const minhp_grid *grid, const int64_t *table) {
    buffer_put(out, ",\"table\":[[");
    put_table_row(out, table, grid->cols);
    for (size_t row = 1; row < grid->rows && !out->failed; row++) {
        buffer_put(out, ",[");
        put_table_row(out, table + row * grid->cols, grid->cols);
    }
    buffer_put(out, "]");
}

void json_put_answer(struct buffer *out, const struct question *question,
                     const struct answer *answer) {
    open_with_id(out, &question->id);
    json_put_number_after(out, "\"min_hp\":", answer->min_hp);
    json_put_number_after(out, ",\"rows\":", (int64_t)question->grid.rows);
    json_put_number_after(out, ",\"cols\":", (int64_t)question->grid.cols);
    if (answer->moves) {
        put_path(out, answer);
    }
    if (answer->table) {
        put_table(out, &question->grid, answer->table);
    }
    if (question->check && answer->check_min_hp == MINHP_NO_NEED) {
        buffer_put(out, ",\"check\":{\"min_hp\":null,\"optimal\":false}");
    } else if (question->check) {
        json_put_number_after(out, ",\"check\":{\"min_hp\":", answer->check_min_hp);
        buffer_put(out, answer->check_min_hp == answer->min_hp ? ",\"optimal\":true}"
                                                               : ",\"optimal\":false}");
    }
    close_with_warnings(out, &question->warnings);
}

static void put_problem_members(struct buffer *out, const struct problem *problem) {
    const struct problem_kind *kind = &problem_kinds[problem->code];
    json_put_string_after(out, "\"title\":", kind->title);
    json_put_number_after(out, ",\"status\":", kind->status);
    json_put_string_after(out, ",\"code\":", kind->name);
    json_put_string_after(out, ",\"detail\":", problem->detail);
    put_position(out, ",\"row\":", problem->place.row);
    put_position(out, ",\"col\":", problem->place.col);
    put_position(out, ",\"line\":", problem->place.line);
    put_position(out, ",\"offset\":", problem->offset);
    put_position(out, ",\"limit\":", problem->limit);
    if (problem->limit_name) {
        json_put_string_after(out, ",\"limit_name\":", problem->limit_name);
    }
}

void json_put_problem(struct buffer *out, const struct problem *problem, const struct id *id) {
    open_with_id(out, id);
    put_problem_members(out, problem);
    buffer_put(out, "}");
}

void json_put_batch_start(struct buffer *out) {
    buffer_put(out, "{\"results\":[");
}

void json_put_failed_item(struct buffer *out, const struct question *question,
                          const struct problem *problem) {
    open_with_id(out, &question->id);
    buffer_put(out, "\"error\":{");
    put_problem_members(out, problem);
    buffer_put(out, "}");
    close_with_warnings(out, &question->warnings);
}

void json_put_batch_end(struct buffer *out, size_t failed, const struct warnings *warnings) {
    json_put_number_after(out, "],\"failed\":", (int64_t)failed);
    close_with_warnings(out, warnings);
}
