#include "input/ends.h"

#include "base/utf8.h"

#include <inttypes.h>

static bool set_place(struct end *end, struct number row, struct number col) {
    *end = (struct end){.kind = END_AT_PLACE, .row = (int32_t)row.value, .col = (int32_t)col.value};
    return number_is_cell(row) && number_is_cell(col);
}

static bool set_tile(struct end *end, struct number tile) {
    *end = (struct end){.kind = END_AT_TILE, .tile = (int32_t)tile.value};
    return number_is_cell(tile);
}

static bool read_text_end(struct span text, struct end *end) {
    if (span_starts_any_case(text, "tile:")) {
        return set_tile(end, number_in((struct span){text.at + strlen("tile:"), text.end}));
    }
    struct span row = take_until(&text, ',');
    return text.at && set_place(end, number_in(row), number_in(text));
}

static bool end_from_query(const struct query *query, enum parameter parameter, const char *name,
                           struct end *end, struct problem *problem) {
    struct span text = query->values[parameter];
    if (text.at && !read_text_end(text, end)) {
        return fail(
            problem, PROBLEM_INVALID_OPTION,
            "`%s` is `%s`. Give a row and a column, such as 1,1, or a tile, such as tile:5.", name,
            excerpt_of(text).text);
    }
    return query_given_once(query, parameter, problem);
}

bool ends_from_query(const struct query *query, struct ends *ends, struct problem *problem) {
    return end_from_query(query, PARAMETER_START, "start", &ends->start, problem) &&
           end_from_query(query, PARAMETER_EXIT, "exit", &ends->exit, problem);
}

static bool read_json_end(const struct document *document, const cJSON *node, bool literal,
                          struct end *end) {
    const cJSON *first = node->child;
    if (cJSON_IsObject(node)) {
        return first && !first->next && strcasecmp(first->string, "tile") == 0 &&
               set_tile(end, node_number(first));
    }
    if (literal) {
        return cJSON_GetArraySize(node) == 2 &&
               set_place(end, node_number(first), node_number(first->next));
    }
    const int32_t *pair = NULL;
    size_t count = 0;
    if (!node_cells(document, node, &pair, &count) || count != 2) {
        return false;
    }
    *end = (struct end){.kind = END_AT_PLACE, .row = pair[0], .col = pair[1]};
    return true;
}

bool end_from_json(const struct document *document, const cJSON *node, bool literal,
                   struct end *end, struct problem *problem) {
    return !node || read_json_end(document, node, literal, end) ||
           fail(problem, PROBLEM_INVALID_OPTION,
                "`%s` must be a row and a column, such as [1,1], or a tile, such as {\"tile\":5}.",
                node->string);
}

/* A value that a rule names is a tile of its own, and not another one flipped. */
static bool holds_tile(const struct rules *rules, int32_t cell, int32_t tile) {
    return cell == tile || (unflipped(cell) == tile && !tile_named(rules, cell));
}

static bool find_tile(const struct question *question, const char *name, int32_t tile,
                      struct room *room, struct problem *problem) {
    const minhp_grid *grid = &question->grid;
    *room = no_room;
    for (size_t k = 0; k < grid->rows * grid->cols; k++) {
        if (!holds_tile(&question->rules, grid->cells[k], tile)) {
            continue;
        }
        if (room->row != NOWHERE) {
            return fail(problem, PROBLEM_INVALID_OPTION,
                        "`%s` is the tile %" PRId32 ", which several rooms hold: row %zu, column "
                        "%zu, and row %zu, column %zu. Keep one, or give a row and a column.",
                        name, tile, room->row, room->col, k / grid->cols, k % grid->cols);
        }
        *room = (struct room){k / grid->cols, k % grid->cols};
    }
    return room->row != NOWHERE ||
           fail(problem, PROBLEM_INVALID_OPTION,
                "`%s` is the tile %" PRId32 ", which no room holds.", name, tile);
}

/* An index outside the side gives a result that is not below it. */
static size_t from_either_side(int32_t index, size_t side) {
    return index < 0 ? side - (size_t) - (int64_t)index : (size_t)index;
}

/* Leaves the room alone for an end at its corner. */
static bool locate(const struct question *question, const char *name, struct end end,
                   struct room *room, struct problem *problem) {
    const minhp_grid *grid = &question->grid;
    if (end.kind != END_AT_PLACE) {
        return end.kind == END_AT_CORNER || find_tile(question, name, end.tile, room, problem);
    }
    *room =
        (struct room){from_either_side(end.row, grid->rows), from_either_side(end.col, grid->cols)};
    return (room->row < grid->rows && room->col < grid->cols) ||
           fail(problem, PROBLEM_INVALID_OPTION,
                "`%s` is row %" PRId32 ", column %" PRId32
                ", which is outside the grid. Its last room is row %zu, column %zu.",
                name, end.row, end.col, grid->rows - 1, grid->cols - 1);
}

bool ends_locate(const struct ends *ends, struct question *question, struct problem *problem) {
    struct room *start = &question->start;
    struct room *exit = &question->exit;
    *start = (struct room){0, 0};
    *exit = (struct room){question->grid.rows - 1, question->grid.cols - 1};
    if (!locate(question, "start", ends->start, start, problem) ||
        !locate(question, "exit", ends->exit, exit, problem)) {
        return false;
    }
    return (exit->row >= start->row && exit->col >= start->col) ||
           fail(problem, PROBLEM_INVALID_OPTION,
                "`exit`, at row %zu, column %zu, lies %s `start`, at row %zu, column %zu. The "
                "knight steps only right and down.",
                exit->row, exit->col, exit->row < start->row ? "above" : "left of", start->row,
                start->col);
}
