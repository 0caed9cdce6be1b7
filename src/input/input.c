#include "input/input.h"

#include "base/utf8.h"
#include "input/json/fault.h"
#include "input/json/fields.h"
#include "input/json/grid.h"
#include "input/rules.h"
#include "input/text/grid.h"

#include <assert.h>

static void start_question(struct question *question) {
    question->path = question->table = false;
    question->check = NULL;
    question->id.kind = ID_NONE;
    question->warnings.count = 0;
}

static bool starts_as_json(struct span text) {
    const char *first = skip_blanks(text.at, text.end);
    return *first == '[' || *first == '{';
}

/* Finds JSON after other text, as in a pasted `dungeon = [[...]]`. The search for `[` comes first
 * because it is several times faster than the one for `[[`. */
static bool holds_json(struct span text) {
    return span_find(text, "{") || (span_find(text, "[") && span_find(text, "[["));
}

static bool parse(struct input *input, bool batch, struct problem *problem) {
    return starts_as_json(input->body->text)
               ? document_parse(&input->document, input->body, batch, input->kernel, problem)
               : fail_not_json(input->body, problem);
}

static bool read_json_grid(const struct input *input, const cJSON *node, struct fields *fields,
                           struct question *question, struct problem *problem) {
    bool found = fields_find(node, false, fields, &question->warnings, problem);
    /* The id is read first so that any later fault can echo it. read_options reports a bad one. */
    struct problem ignored;
    fields_id(fields, &question->id, &ignored);
    return found &&
           json_grid_read(&input->document, fields->nodes[FIELD_CONTENT], &question->grid, problem);
}

static bool read_route(struct span moves, struct question *question, struct problem *problem) {
    size_t down = 0;
    for (const char *at = moves.at; at < moves.end; at++) {
        if (!is_one_of(*at, "RDrd")) {
            return fail(problem, PROBLEM_INVALID_OPTION,
                        "`check` may hold only R and D, but from character %zu it reads `%s`.",
                        (size_t)(at - moves.at) + 1, excerpt_of((struct span){at, moves.end}).text);
        }
        down += *at == 'D' || *at == 'd';
    }
    const minhp_grid *grid = &question->grid;
    size_t right = span_size(moves) - down;
    if (right != grid->cols - 1 || down != grid->rows - 1) {
        return fail(problem, PROBLEM_INVALID_OPTION,
                    "`check` has %zu R and %zu D, but the way to the last room takes %zu R and "
                    "%zu D.",
                    right, down, grid->cols - 1, grid->rows - 1);
    }
    question->check = moves.at;
    return true;
}

static bool read_flags(const struct query *query, const struct fields *fields, bool *path,
                       bool *table, struct problem *problem) {
    return query_flag(query, PARAMETER_PATH, path, problem) &&
           query_flag(query, PARAMETER_TABLE, table, problem) &&
           fields_flag(fields, FIELD_PATH, path, problem) &&
           fields_flag(fields, FIELD_TABLE, table, problem);
}

static bool read_options(const struct query *query, const struct fields *fields,
                         struct question *question, struct problem *problem) {
    struct span moves = {NULL, NULL};
    return read_flags(query, fields, &question->path, &question->table, problem) &&
           query_moves(query, &moves, problem) && fields_moves(fields, &moves, problem) &&
           (!moves.at || read_route(moves, question, problem)) &&
           (question->id.kind != ID_NONE || fields_id(fields, &question->id, problem));
}

static bool read_rules(struct input *input, const struct fields *fields, struct rules *rules,
                       struct warnings *warnings, struct problem *problem) {
    const cJSON *object = fields->nodes[FIELD_RULES];
    input->tiles.account = input->item_tiles.account = input->body->bytes.account;
    if (!object) {
        return rules_from_query(input->query, &input->tiles, rules, problem);
    }
    rules_warn_of_query(input->query, warnings);
    return rules_from_json(&input->document, object, &input->tiles, rules, warnings, problem);
}

static bool read_rules_of_item(struct input *input, const struct batch *batch,
                               const struct fields *fields, struct question *question,
                               struct problem *problem) {
    const cJSON *object = fields->nodes[FIELD_RULES];
    if (object && batch->rules_are_the_querys) {
        rules_warn_of_query(input->query, &question->warnings);
    }
    return !object || rules_from_json(&input->document, object, &input->item_tiles,
                                      &question->rules, &question->warnings, problem);
}

static bool is_array(const struct body *body) {
    return span_starts(buffer_span(&body->bytes), NPY_MAGIC);
}

static bool open_array(struct input *input, bool stack, struct problem *problem) {
    const struct buffer *bytes = &input->body->bytes;
    return npy_array_open(&input->array, buffer_span(bytes), stack, bytes->account, problem);
}

static bool read_grid(struct input *input, struct fields *fields, struct question *question,
                      struct problem *problem) {
    const struct body *body = input->body;
    if (body->stacked) {
        return npy_array_read_alone(&input->array, body->stacked, body->bytes.account,
                                    &question->grid, problem);
    }
    if (is_array(body)) {
        return open_array(input, false, problem) && npy_array_reserve(&input->array, problem) &&
               npy_array_read(&input->array, 0, &question->grid, problem);
    }
    if (!starts_as_json(body->text) && body->label != LABEL_JSON) {
        const char *foreign = body_foreign_kind(body);
        if (foreign) {
            return fail(problem, PROBLEM_NOT_A_GRID, "The input is no grid: %s.", foreign);
        }
        if (!holds_json(body->text)) {
            input->text_cells.account = body->bytes.account;
            bool holds_tiles = span_size(input->query->values[PARAMETER_LEGEND]) > 0;
            return text_grid_read(body, input->kernel, holds_tiles, &input->text_cells, question,
                                  problem);
        }
    }
    return parse(input, false, problem) &&
           read_json_grid(input, input->document.root, fields, question, problem);
}

bool input_read_one(struct input *input, struct question *question, enum format *format,
                    struct problem *problem) {
    struct fields fields = {{0}};
    start_question(question);
    *format = FORMAT_JSON;
    if (!body_decode(input->body, input->max_body, problem) ||
        !read_grid(input, &fields, question, problem) ||
        !query_format(input->query, format, problem)) {
        return false;
    }
    query_warn(input->query, false, &question->warnings);
    if (!read_rules(input, &fields, &question->rules, &question->warnings, problem)) {
        return false;
    }
    if (*format != FORMAT_JSON) {
        question->path = true;
        return true;
    }
    return read_options(input->query, &fields, question, problem);
}

static bool check_batch_size(size_t count, size_t max_items, struct problem *problem) {
    return count <= max_items ||
           fail_limit(problem, "max-batch", max_items,
                      "The batch has %zu items, and may have %zu. Split it, or raise max-batch.",
                      count, max_items);
}

static bool check_batch_format(const struct query *query, struct problem *problem) {
    enum format format = FORMAT_JSON;
    return query_format(query, &format, problem) &&
           (format == FORMAT_JSON ||
            fail(problem, PROBLEM_INVALID_OPTION,
                 "A batch is answered in JSON only. For a picture, post one grid to /min-hp."));
}

static bool read_stack(struct input *input, size_t max_items, struct batch *batch,
                       struct problem *problem) {
    if (!open_array(input, true, problem)) {
        return false;
    }
    batch->count = batch->stacked = input->array.count;
    return check_batch_size(batch->count, max_items, problem) &&
           npy_array_reserve(&input->array, problem);
}

static bool read_items(struct input *input, size_t max_items, struct fields *fields,
                       struct batch *batch, struct problem *problem) {
    if (is_array(input->body)) {
        return read_stack(input, max_items, batch, problem);
    }
    if (!parse(input, true, problem) ||
        !fields_find(input->document.root, true, fields, &batch->warnings, problem)) {
        return false;
    }
    const cJSON *items = fields->nodes[FIELD_CONTENT];
    batch->first_item = items->child;
    batch->count = (size_t)cJSON_GetArraySize(items);
    return check_batch_size(batch->count, max_items, problem);
}

bool input_read_batch(struct input *input, size_t max_items, struct batch *batch,
                      struct problem *problem) {
    struct fields fields = {{0}};
    batch->first_item = NULL;
    batch->stacked = 0;
    batch->path = batch->table = false;
    batch->warnings.count = 0;
    if (!body_decode(input->body, input->max_body, problem) ||
        !read_items(input, max_items, &fields, batch, problem)) {
        return false;
    }
    query_warn(input->query, true, &batch->warnings);
    batch_rewind(input, batch);
    batch->rules_are_the_querys = !fields.nodes[FIELD_RULES];
    return check_batch_format(input->query, problem) &&
           read_rules(input, &fields, &batch->rules, &batch->warnings, problem) &&
           read_flags(input->query, &fields, &batch->path, &batch->table, problem);
}

bool input_read_item(struct input *input, struct batch *batch, struct question *question,
                     struct problem *problem) {
    static const struct query no_query;
    assert(batch_has_next(batch));
    start_question(question);
    question->path = batch->path;
    question->table = batch->table;
    question->rules = batch->rules;
    if (batch->stacked > 0) {
        return npy_array_read(&input->array, batch->next_stacked++, &question->grid, problem);
    }
    const cJSON *item = batch->next_item;
    batch->next_item = item->next;
    struct fields fields;
    return read_json_grid(input, item, &fields, question, problem) &&
           read_rules_of_item(input, batch, &fields, question, problem) &&
           read_options(&no_query, &fields, question, problem);
}

void input_free(struct input *input) {
    document_free(&input->document);
    buffer_free(&input->text_cells);
    buffer_free(&input->tiles);
    buffer_free(&input->item_tiles);
    npy_array_free(&input->array);
}
