#include "input/json/document.h"

#include <assert.h>
#include <cjson/cJSON.h>
#include <stdlib.h>

/* The state of cJSON's allocation hooks, which take no context argument. cJSON reports a lack of
 * memory as a syntax error, so the hook notes it here. */
static _Thread_local struct {
    struct arena *arena; /* NULL outside parse(), where cJSON uses the heap as usual */
    bool is_out_of_memory;
} parsing;

static void *allocate(size_t size) {
    void *memory = parsing.arena ? arena_allocate(parsing.arena, size) : malloc(size);
    parsing.is_out_of_memory = parsing.is_out_of_memory || !memory;
    return memory;
}

static void release(void *memory) {
    if (!parsing.arena) {
        free(memory);
    }
}

__attribute__((constructor)) static void install_hooks(void) {
    cJSON_InitHooks(&(cJSON_Hooks){allocate, release});
}

/* Returns false if memory ran out. Otherwise *offset is where cJSON stopped, whether or not it
 * succeeded. */
static bool parse(struct document *document, size_t *offset) {
    const struct buffer *text = &document->skeleton.text;
    const char *end = text->data;
    parsing.arena = &document->arena;
    parsing.is_out_of_memory = false;
    document->root = cJSON_ParseWithLengthOpts(text->data, text->size, &end, false);
    parsing.arena = NULL;
    *offset = (size_t)(end - text->data);
    return !parsing.is_out_of_memory;
}

bool document_parse(struct document *document, const struct body *body, bool batch,
                    const struct kernel *kernel, struct problem *problem) {
    struct buffer empty = {.account = body->bytes.account};
    struct skeleton *skeleton = &document->skeleton;
    *skeleton = (struct skeleton){body->text, kernel, batch, empty, empty, empty, NULL, NULL};
    document->arena.chunk = empty;
    size_t offset = 0;
    if (!skeleton_build(skeleton, problem)) {
        return false;
    }
    if (!parse(document, &offset)) {
        return fail_no_memory(problem);
    }
    if (document->root && offset == skeleton->text.size - 1 && skeleton->stop == body->text.end) {
        return true;
    }
    const char *at = skeleton_locate(skeleton, offset);
    return fail_json(body,
                     (struct json_fault){at, {skeleton->cause, HINT_NONE}, document->root != NULL},
                     problem);
}

void document_free(struct document *document) {
    skeleton_free(&document->skeleton);
    arena_free(&document->arena);
}

/* The skeleton has made every number that is not whole, or not below 2^53, into 0.5. */
struct number node_number(const cJSON *node) {
    bool whole = cJSON_IsNumber(node) && (double)(int64_t)node->valuedouble == node->valuedouble;
    return (struct number){whole ? NUMBER_WHOLE : NUMBER_INVALID,
                           whole ? (int64_t)node->valuedouble : 0, NULL};
}

static bool is_run(const cJSON *node) {
    return node->type == cJSON_String && *node->valuestring == *RUN_MARK;
}

const struct run *node_run(const struct document *document, const cJSON *node) {
    if (!is_run(node)) {
        return NULL;
    }
    size_t index = 0;
    for (const char *digit = node->valuestring + 1; *digit; digit++) {
        index = 10 * index + (size_t)(*digit - '0');
    }
    assert(index < document->skeleton.runs.size / sizeof(struct run));
    return (const struct run *)(const void *)document->skeleton.runs.data + index;
}

bool node_cells(const struct document *document, const cJSON *node, const int32_t **cells,
                size_t *count) {
    *count = 0;
    if (!cJSON_IsArray(node) || !node->child) {
        return cJSON_IsArray(node);
    }
    const struct run *run = node_run(document, node->child);
    if (!run || node->child->next) {
        return false;
    }
    *cells = skeleton_cells(&document->skeleton, run);
    *count = run->last_size;
    return !run->bad;
}

const char *node_kind(const cJSON *node) {
    if (cJSON_IsNull(node)) {
        return "null";
    }
    if (cJSON_IsBool(node)) {
        return "a boolean";
    }
    if (cJSON_IsNumber(node) || is_run(node)) {
        return "a number";
    }
    if (cJSON_IsString(node)) {
        return "a string";
    }
    return cJSON_IsArray(node) ? "an array" : "an object";
}
