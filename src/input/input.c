#include "input/input.h"

#include "input/json/fault.h"
#include "input/json/fields.h"
#include "input/json/grid.h"
#include "input/rules.h"
#include "input/text/grid.h"

#include <assert.h>

static void start_question(struct question *question) {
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
    /* The id is read first so that any later fault can echo it. A bad one is reported later. */
    struct problem ignored;
    fields_id(fields, &question->id, &ignored);
    return found &&
           json_grid_read(&input->document, fields->nodes[FIELD_CONTENT], &question->grid, problem);
}

/* `moves` is the query's check, which a field overrides. */
static bool finish_question(const struct input *input, const struct fields *fields,
                            struct options options, struct span moves, struct question *question,
                            struct problem *problem) {
    return options_from_fields(&input->document, fields, false, &options, problem) &&
           fields_moves(fields, &moves, problem) &&
           options_apply(&options, moves, question, problem) &&
           (question->id.kind != ID_NONE || fields_id(fields, &question->id, problem));
}

static bool finish_picture(const struct input *input, const struct fields *fields,
                           struct options options, struct question *question,
                           struct problem *problem) {
    if (!options_from_fields(&input->document, fields, true, &options, problem)) {
        return false;
    }
    problem->code = PROBLEM_NONE; /* that of an unusable flag */
    options.path = true;
    return options_apply(&options, (struct span){0}, question, problem);
}

static bool read_rules(struct input *input, const struct fields *fields, struct rules *rules,
                       struct warnings *warnings, struct problem *problem) {
    const cJSON *object = fields->nodes[FIELD_RULES];
    if (!object) {
        return rules_from_query(input->query, &input->tiles, rules, warnings, problem);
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
    } else if (object) {
        rules_warn_of_batch(&batch->rules, object, &question->warnings);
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

/* The rules change what looks odd in a text. Their own faults come after the grid's, so here they
 * count as no rules, and are reported when the rules are read again. */
static bool read_text(struct input *input, struct question *question, struct problem *problem) {
    struct rules rules = {0};
    struct problem of_rules = {0};
    rules_from_query(input->query, &input->tiles, &rules, &question->warnings, &of_rules);
    if (of_rules.code == PROBLEM_OVERLOADED) {
        return fail_no_memory(problem);
    }
    question->warnings.count = 0;
    return text_grid_read(input->body, input->kernel, &rules, &input->text_cells, question,
                          problem);
}

static bool read_grid(struct input *input, struct fields *fields, struct question *question,
                      struct problem *problem) {
    const struct body *body = input->body;
    if (body->array) {
        return npy_array_read_alone(&input->array, body->array, body->bytes.account,
                                    &question->grid, problem);
    }
    if (is_array(body)) {
        return open_array(input, false, problem) && npy_array_reserve(&input->array, problem) &&
               npy_array_read(&input->array, 0, &question->grid, problem);
    }
    if (!starts_as_json(body->text) && body->label != LABEL_JSON) {
        struct diagnosis foreign = body_foreign_kind(body);
        if (foreign.cause) {
            fail(problem, PROBLEM_NOT_A_GRID, "The input is no grid: %s.", foreign.cause);
            return with_hint(problem, foreign.hint);
        }
        if (body->label == LABEL_CSV || body->label == LABEL_CSV_WITH_HEADER ||
            !holds_json(body->text)) {
            return read_text(input, question, problem);
        }
    }
    return parse(input, false, problem) &&
           read_json_grid(input, input->document.root, fields, question, problem);
}

static bool decode(struct input *input, struct problem *problem) {
    struct account *account = input->body->bytes.account;
    input->text_cells.account = input->tiles.account = input->item_tiles.account = account;
    return body_decode(input->body, input->max_body, problem);
}

bool input_read_one(struct input *input, bool for_picture, struct question *question,
                    struct problem *problem) {
    struct fields fields = {0};
    struct options options = {0};
    struct span moves = {0};
    start_question(question);
    if (!decode(input, problem) || !read_grid(input, &fields, question, problem)) {
        return false;
    }
    query_warn(input->query, false, &question->warnings);
    if (!read_rules(input, &fields, &question->rules, &question->warnings, problem) ||
        !options_from_query(input->query, for_picture, &options, problem)) {
        return false;
    }
    return for_picture ? finish_picture(input, &fields, options, question, problem)
                       : query_moves(input->query, &moves, problem) &&
                             finish_question(input, &fields, options, moves, question, problem);
}

static bool check_batch_size(size_t count, size_t max_items, struct problem *problem) {
    return count <= max_items ||
           fail_limit(problem, "max-batch", max_items,
                      "The batch has %zu items, and may have %zu. Split it, or raise max-batch.",
                      count, max_items);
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
    struct fields fields = {0};
    batch->first_item = NULL;
    batch->stacked = 0;
    batch->options = (struct options){0};
    batch->warnings.count = 0;
    if (!decode(input, problem) || !read_items(input, max_items, &fields, batch, problem)) {
        return false;
    }
    query_warn(input->query, true, &batch->warnings);
    batch_rewind(input, batch);
    batch->rules_are_the_querys = !fields.nodes[FIELD_RULES];
    return read_rules(input, &fields, &batch->rules, &batch->warnings, problem) &&
           options_from_query(input->query, false, &batch->options, problem) &&
           options_from_fields(&input->document, &fields, false, &batch->options, problem);
}

bool input_read_item(struct input *input, struct batch *batch, struct question *question,
                     struct problem *problem) {
    assert(batch_has_next(batch));
    start_question(question);
    question->rules = batch->rules;
    if (batch->stacked > 0) {
        return npy_array_read(&input->array, batch->next_stacked++, &question->grid, problem) &&
               options_apply(&batch->options, (struct span){0}, question, problem);
    }
    const cJSON *item = batch->next_item;
    batch->next_item = item->next;
    struct fields fields;
    return read_json_grid(input, item, &fields, question, problem) &&
           read_rules_of_item(input, batch, &fields, question, problem) &&
           finish_question(input, &fields, batch->options, (struct span){0}, question, problem);
}

void input_free(struct input *input) {
    document_free(&input->document);
    buffer_free(&input->text_cells);
    buffer_free(&input->tiles);
    buffer_free(&input->item_tiles);
    npy_array_free(&input->array);
}
