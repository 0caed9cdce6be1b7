#include "input/input.h"

#include "base/utf8.h"
#include "input/json/document.h"
#include "input/json/fields.h"
#include "input/text/reading.h"

#include <assert.h>
#include <cjson/cJSON.h>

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

static struct fields fields_for(const struct input *input, enum scope scope,
                                const struct options *options) {
    return (struct fields){.document = &input->document,
                           .scope = scope,
                           .ignore = options->ignore,
                           .unknown_names = input->unknown_names};
}

/* The id is read first, so that the reply to any later fault can repeat it. A bad id is reported
 * last, by apply_fields. */
static bool find_fields(struct fields *fields, const cJSON *node, struct question *question,
                        struct problem *problem) {
    bool found = fields_find(fields, node, problem);
    struct problem reported_later;
    fields_read_id(fields, &question->id, &reported_later);
    return found;
}

/* Returns a copy of the text without white space, or NULL if there is no memory. */
static const char *without_blanks(const char *text, struct buffer *copy) {
    copy->size = 0;
    if (!buffer_reserve(copy, strlen(text) + 1)) {
        return NULL;
    }
    char *at = copy->data;
    for (; *text; text++) {
        *at = *text;
        at += !is_blank(*text);
    }
    *at = '\0';
    return copy->data;
}

static bool apply_options(struct input *input, const struct options *options,
                          struct question *question, struct problem *problem) {
    question->options = *options;
    if (options->check) {
        question->options.check = without_blanks(options->check, &input->route);
        if (!question->options.check) {
            return fail_no_memory(problem);
        }
    }
    return ends_locate(question, problem);
}

/* Reads the options of a JSON object over the inherited ones, and gives them to the question. The
 * question must have its grid. */
static bool apply_fields(struct input *input, const struct fields *fields, struct buffer *tiles,
                         struct options options, struct question *question,
                         struct problem *problem) {
    return fields_read(fields, tiles, &options, problem) &&
           apply_options(input, &options, question, problem) &&
           (question->id.kind != ID_NONE || fields_read_id(fields, &question->id, problem));
}

static bool is_npy(const struct body *body) {
    return span_starts(buffer_span(&body->bytes), NPY_MAGIC);
}

static bool open_array(struct input *input, bool stack, struct problem *problem) {
    return npy_array_open(&input->array, buffer_span(&input->body->bytes), stack, problem);
}

/* The query is read before the body, because `ignore` and `skip_rows` say how to read the body. But
 * its faults are reported later, in the order that input.h gives. This holds them until then. */
struct query_faults {
    enum scope scope;
    bool has_other_names;
    struct problem of_values;
};

static void start_buffers(struct input *input) {
    struct buffer empty = {.account = input->body->bytes.account};
    input->cells = input->ignored_names = input->route = empty;
    input->query_tiles = input->body_tiles = input->item_tiles = empty;
}

static bool begin(struct input *input, struct options *options, struct query_faults *query,
                  struct problem *problem) {
    start_buffers(input);
    *options = *input->defaults;
    struct query_reader reader = {
        .options = options,
        .draft = {.tiles = &input->query_tiles, .names = &input->ignored_names}};
    query->has_other_names = query_read(input->query, query->scope, &reader, &query->of_values);
    return query->of_values.code == PROBLEM_OVERLOADED
               ? fail_no_memory(problem)
               : body_decode(input->body, input->max_body, problem);
}

static bool check_query_names(const struct input *input, const struct options *options,
                              const struct query_faults *query, struct problem *problem) {
    if (input->query->has_broken_escape) {
        return fail(problem, PROBLEM_INVALID_OPTION,
                    "The query has a `%%` that two hexadecimal digits do not follow. Write a `%%` "
                    "itself as %%25.");
    }
    return !query->has_other_names ||
           query_check_names(input->query, query->scope, options->ignore,
                             (struct unknown){.names = input->unknown_names}, problem);
}

static bool check_query_values(const struct query_faults *query, struct problem *problem) {
    if (query->of_values.code != PROBLEM_NONE) {
        *problem = query->of_values;
    }
    return query->of_values.code == PROBLEM_NONE;
}

static bool check_no_skips(const struct options *options, struct problem *problem) {
    return !(options->skip_rows.given || options->skip_cols.given) ||
           fail(problem, PROBLEM_INVALID_OPTION,
                "`skip_rows` and `skip_cols` say where the grid is in a text such as CSV. JSON, "
                "NumPy arrays and contest cases take neither.");
}

static bool is_json(const struct body *body) {
    return starts_as_json(body->text) || body->media_type == MEDIA_JSON ||
           (body->media_type < MEDIA_CSV && holds_json(body->text) &&
            !body_foreign_kind(body).cause);
}

static bool read_array(struct input *input, struct question *question, struct problem *problem) {
    return open_array(input, false, problem) &&
           npy_array_read(&input->array, 0, &input->cells, &question->grid, problem);
}

static bool check_is_text(const struct body *body, struct problem *problem) {
    struct diagnosis foreign = body_foreign_kind(body);
    if (!foreign.cause) {
        return true;
    }
    struct span start = {body->text.at, body->text.at + at_most(span_size(body->text), 8)};
    fail(problem, PROBLEM_NOT_A_GRID, "The input, `%s`, is no grid: %s.", excerpt_of(start).text,
         foreign.cause);
    return with_hint(problem, foreign.hint);
}

static struct text_source text_source_of(const struct input *input, const struct options *options) {
    return (struct text_source){.body = input->body,
                                .kernel = input->kernel,
                                .rules = &options->rules,
                                .skip_rows = options->skip_rows,
                                .skip_cols = options->skip_cols,
                                .exit = options->exit};
}

static bool read_text(struct input *input, const struct options *options,
                      const struct query_faults *query, struct question *question,
                      struct problem *problem) {
    const struct body *body = input->body;
    if (!check_is_text(body, problem)) {
        return false;
    }
    /* If `skip_rows` or `skip_cols` is bad, the query's fault is reported before the grid is read.
     * Reading on would only find faults in the lines that the caller meant to leave out. */
    if (options->skip_rows.count == NOWHERE || options->skip_cols.count == NOWHERE) {
        return check_query_values(query, problem);
    }
    if (body->media_type == MEDIA_CSV_WITH_HEADER && options->skip_rows.given &&
        options->skip_rows.count == 0) {
        return fail(problem, PROBLEM_INVALID_OPTION,
                    "The Content-Type says `header=present`, but `skip_rows=0` says that the first "
                    "line is rooms. Leave one of them out.");
    }
    struct text_source source = text_source_of(input, options);
    if (!source.skip_rows.given && body->media_type > MEDIA_CSV) {
        source.skip_rows = (struct skip){.count = body->media_type == MEDIA_CSV_WITH_HEADER ? 1 : 0,
                                         .given = true};
    }
    return text_grid_read(&source, &input->cells, question, problem);
}

static bool read_json(struct input *input, const struct options *options,
                      const struct query_faults *query, struct question *question,
                      struct problem *problem) {
    struct fields fields = fields_for(input, IN_REQUEST, options);
    return parse(input, false, problem) &&
           find_fields(&fields, input->document.root, question, problem) &&
           check_query_names(input, options, query, problem) &&
           (json_grid_read(&input->document, fields.content, &question->grid, problem) ||
            json_grid_mark(&input->document, fields.content, input->body, problem)) &&
           check_query_values(query, problem) && check_no_skips(options, problem) &&
           apply_fields(input, &fields, &input->body_tiles, *options, question, problem);
}

bool input_read_one(struct input *input, struct question *question, struct problem *problem) {
    const struct body *body = input->body;
    struct options options;
    struct query_faults query;
    query.scope = IN_QUERY;
    start_question(question);
    if (!begin(input, &options, &query, problem)) {
        return false;
    }
    if (!is_npy(body) && is_json(body)) {
        return read_json(input, &options, &query, question, problem);
    }
    bool is_text = !is_npy(body);
    return check_query_names(input, &options, &query, problem) &&
           (is_text ? read_text(input, &options, &query, question, problem)
                    : read_array(input, question, problem)) &&
           check_query_values(&query, problem) && (is_text || check_no_skips(&options, problem)) &&
           apply_options(input, &options, question, problem);
}

bool input_read_case(struct input *input, struct grid_size size, struct question *question,
                     struct problem *problem) {
    struct text_source source = text_source_of(input, input->defaults);
    source.case_size = size;
    start_question(question);
    start_buffers(input);
    input->body->text = buffer_span(&input->body->bytes);
    return check_is_text(input->body, problem) && check_no_skips(input->defaults, problem) &&
           text_grid_read(&source, &input->cells, question, problem) &&
           apply_options(input, input->defaults, question, problem);
}

bool input_take_grid(struct input *input, minhp_grid grid, struct question *question,
                     struct problem *problem) {
    start_question(question);
    start_buffers(input);
    question->grid = grid;
    return check_no_skips(input->defaults, problem) &&
           apply_options(input, input->defaults, question, problem);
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
    return check_batch_size(batch->count, max_items, problem);
}

static bool read_items(struct input *input, size_t max_items, struct fields *fields,
                       struct batch *batch, struct problem *problem) {
    if (is_npy(input->body)) {
        return read_stack(input, max_items, batch, problem);
    }
    if (!parse(input, true, problem) || !fields_find(fields, input->document.root, problem)) {
        return false;
    }
    batch->first_item = fields->content->child;
    batch->count = (size_t)cJSON_GetArraySize(fields->content);
    return check_batch_size(batch->count, max_items, problem);
}

bool input_read_batch(struct input *input, size_t max_items, struct batch *batch,
                      struct problem *problem) {
    struct query_faults query;
    query.scope = IN_BATCH_QUERY;
    *batch = (struct batch){0};
    if (!begin(input, &batch->options, &query, problem)) {
        return false;
    }
    struct fields fields = fields_for(input, IN_BATCH, &batch->options);
    return read_items(input, max_items, &fields, batch, problem) &&
           check_query_names(input, &batch->options, &query, problem) &&
           check_query_values(&query, problem) && check_no_skips(&batch->options, problem) &&
           fields_read(&fields, &input->body_tiles, &batch->options, problem);
}

bool input_read_item(struct input *input, struct batch *batch, struct question *question,
                     struct problem *problem) {
    assert(batch_has_next(batch));
    start_question(question);
    if (batch->stacked > 0) {
        return npy_array_read(&input->array, batch->next_stacked++, &input->cells, &question->grid,
                              problem) &&
               apply_options(input, &batch->options, question, problem);
    }
    const cJSON *item = batch->next_item;
    batch->next_item = item->next;
    struct fields fields = fields_for(input, IN_REQUEST, &batch->options);
    return find_fields(&fields, item, question, problem) &&
           json_grid_read(&input->document, fields.content, &question->grid, problem) &&
           apply_fields(input, &fields, &input->item_tiles, batch->options, question, problem);
}

bool input_read_rules(struct input *input, struct buffer *tiles, struct options *options,
                      struct problem *problem) {
    if (!body_decode(input->body, input->max_body, problem) ||
        !span_starts(span_trim(input->body->text), "{")) {
        return fail(problem, PROBLEM_INVALID_OPTION,
                    "It must hold one JSON object with walls, legend or max_hp, such as "
                    "{\"walls\":[3],\"legend\":{\"1\":0}}.");
    }
    struct fields fields = fields_for(input, IN_RULES, options);
    struct options file = {0};
    if (!parse(input, false, problem) || !fields_find(&fields, input->document.root, problem) ||
        !fields_read(&fields, tiles, &file, problem)) {
        return false;
    }
    struct rules *rules = &options->rules;
    rules->walls = rules->walls.count > 0 ? rules->walls : file.rules.walls;
    rules->legend = rules->legend.count > 0 ? rules->legend : file.rules.legend;
    rules->memo = rules->memo ? rules->memo : file.rules.memo;
    rules->max_hp = rules->max_hp > 0 ? rules->max_hp : file.rules.max_hp;
    return true;
}

void input_free(struct input *input) {
    document_free(&input->document);
    buffer_free(&input->cells);
    buffer_free(&input->ignored_names);
    buffer_free(&input->route);
    buffer_free(&input->query_tiles);
    buffer_free(&input->body_tiles);
    buffer_free(&input->item_tiles);
}
