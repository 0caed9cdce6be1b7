#include "support/reference.h"

#include "input/input.h"
#include "support/grids.h"
#include "support/guard.h"
#include "support/leniency.h"

#include <cjson/cJSON.h>

struct finding {
    enum problem_code code;
    size_t row;
    size_t col;
};

static struct finding finding(enum problem_code code, size_t row, size_t col) {
    return (struct finding){code, row, col};
}

static bool is_cell(const cJSON *node) {
    double value = node->valuedouble;
    return cJSON_IsNumber(node) && value >= INT32_MIN && value <= INT32_MAX &&
           value == (int32_t)value;
}

static struct finding read_row(const cJSON *row, minhp_grid *grid, struct buffer *cells) {
    size_t col = 0;
    if (!cJSON_IsArray(row)) {
        return finding(PROBLEM_NOT_A_GRID, grid->rows, NOWHERE);
    }
    for (const cJSON *cell = row->child; cell; cell = cell->next, col++) {
        if (grid->rows > 0 && col == grid->cols) {
            return finding(PROBLEM_RAGGED_GRID, grid->rows, NOWHERE);
        }
        if (!is_cell(cell)) {
            return finding(PROBLEM_INVALID_CELL, grid->rows, col);
        }
        buffer_append(cells, &(int32_t){(int32_t)cell->valuedouble}, sizeof(int32_t));
    }
    if (grid->rows > 0 && col != grid->cols) {
        return finding(PROBLEM_RAGGED_GRID, grid->rows, NOWHERE);
    }
    *grid = (minhp_grid){(const int32_t *)(void *)cells->data, grid->rows + 1, col};
    return finding(PROBLEM_NONE, NOWHERE, NOWHERE);
}

static bool is_named(const cJSON *member, const char *name) {
    for (const char *at = member->string; *at; at++) {
        if (*at != '_' && *at != '-' && tolower((unsigned char)*at) != *name++) {
            return false;
        }
    }
    return *name == '\0';
}

/* Replaces an object by its grid or its items, which the first two names stand for. */
static enum problem_code unwrap(const cJSON **node, bool batch) {
    static const char *const names[2][10] = {
        {"dungeon", "grid", "path", "table", "echo", "rules", "start", "exit", "check", "id"},
        {"items", "items", "path", "table", "echo", "rules", "start", "exit", "exit", "exit"}};
    if (!cJSON_IsObject(*node)) {
        return PROBLEM_NONE;
    }
    const cJSON *found[COUNT_OF(names[0])] = {0};
    bool unknown = false;
    for (const cJSON *member = (*node)->child; member; member = member->next) {
        size_t k = 0;
        while (k < COUNT_OF(found) && !is_named(member, names[batch][k])) {
            k++;
        }
        unknown |= k == COUNT_OF(found);
        if (k < COUNT_OF(found) && !cJSON_IsNull(member)) {
            if (found[k == 1 ? 0 : k]) {
                return PROBLEM_DUPLICATE_FIELD;
            }
            found[k == 1 ? 0 : k] = member;
        }
    }
    *node = found[0];
    if (!*node || (batch && !cJSON_IsArray(*node))) {
        return PROBLEM_MISSING_FIELD;
    }
    return unknown ? PROBLEM_UNKNOWN_FIELD : PROBLEM_NONE;
}

static struct finding read_request(const cJSON *node, minhp_grid *grid, struct buffer *cells) {
    *grid = (minhp_grid){0};
    enum problem_code code = unwrap(&node, false);
    if (code != PROBLEM_NONE || !cJSON_IsArray(node)) {
        return finding(code != PROBLEM_NONE ? code : PROBLEM_NOT_A_GRID, NOWHERE, NOWHERE);
    }
    for (const cJSON *row = node->child; row; row = row->next) {
        struct finding found = read_row(row, grid, cells);
        if (found.code != PROBLEM_NONE) {
            return found;
        }
    }
    return finding(grid->cols ? PROBLEM_NONE : PROBLEM_EMPTY_GRID, NOWHERE, NOWHERE);
}

/* Options are not this reader's business: a bad one only tells that the grid was found good. */
static const char *compare_request(const cJSON *node, const struct question *question,
                                   const struct problem *problem, size_t *grids) {
    minhp_grid grid;
    struct buffer cells = {0};
    struct finding wanted = read_request(node, &grid, &cells);
    const char *difference = NULL;
    if (wanted.code != (problem->code == PROBLEM_INVALID_OPTION ? PROBLEM_NONE : problem->code)) {
        difference = "the fault";
    } else if (wanted.code != PROBLEM_NONE) {
        bool same = wanted.row == problem->place.row && wanted.col == problem->place.col;
        difference = same ? NULL : "the fault's place";
    } else if (grid.rows != question->grid.rows || grid.cols != question->grid.cols ||
               !cells.data || memcmp(cells.data, question->grid.cells, cells.size) != 0) {
        difference = "the cells";
    } else {
        ++*grids;
    }
    buffer_free(&cells);
    return difference;
}

static const char *compare_batch(const cJSON *node, struct input *input, struct batch *batch,
                                 const struct problem *problem, size_t *grids) {
    if (problem->code == PROBLEM_INVALID_OPTION || problem->code == PROBLEM_TOO_LARGE) {
        return NULL;
    }
    if (unwrap(&node, true) != problem->code) {
        return "the batch's fault";
    }
    const char *difference = NULL;
    batch->next_item = problem->code ? NULL : batch->first_item;
    for (node = problem->code ? NULL : node->child; node && !difference; node = node->next) {
        struct question question;
        struct problem fault = {0};
        if (!batch->next_item) {
            return "too few items";
        }
        input_read_item(input, batch, &question, &fault);
        difference = compare_request(node, &question, &fault, grids);
    }
    return !difference && !problem->code && batch->next_item ? "too many items" : difference;
}

/* NULL unless the text is an array or an object by RFC 8259, as far as ASCII goes. */
static cJSON *parse(struct span text, struct leniency *leniency) {
    size_t size = span_size(text);
    char *copy = memcpy(must_allocate(size + 1), text.at, size);
    cJSON *root = cJSON_ParseWithLengthOpts(copy, size + 1, NULL, true);
    *leniency = root ? leniency_of(copy, size) : (struct leniency){0};
    free(copy);
    if (leniency->forbidden || !(cJSON_IsArray(root) || cJSON_IsObject(root))) {
        cJSON_Delete(root);
        return NULL;
    }
    return root;
}

static const char *compare(struct span text, struct input *input, bool is_batch, size_t *grids) {
    struct question question;
    struct batch batch;
    struct problem problem = {0};
    if (is_batch) {
        input_read_batch(input, 10000, &batch, &problem);
    } else {
        input_read_one(input, &question, &problem);
    }
    struct leniency leniency;
    cJSON *root = parse(text, &leniency);
    const char *difference = NULL;
    if (problem.code == PROBLEM_INVALID_JSON || problem.code == PROBLEM_EMPTY_BODY) {
        difference = root && !leniency.not_ascii ? "valid JSON was refused" : NULL;
    } else if (!root) {
        difference = "invalid JSON was taken";
    } else if (!leniency.inexact) {
        difference = is_batch ? compare_batch(root, input, &batch, &problem, grids)
                              : compare_request(root, &question, &problem, grids);
    }
    cJSON_Delete(root);
    return difference;
}

const char *disagreement(struct span text, bool batch, const struct kernel *kernel, size_t *grids) {
    if (span_starts(text, "\xFF\xFE") || span_starts(text, "\xFE\xFF")) {
        return NULL; /* cJSON reads no UTF-16 */
    }
    if (span_starts(text, NPY_MAGIC)) {
        return NULL; /* nor any NumPy array */
    }
    size_t size = span_size(text);
    struct guarded copy = guard(text.at, size, size % 4 != 0);
    struct budget budget;
    budget_init(&budget, SIZE_MAX / 2);
    struct account account = {.budget = &budget};
    struct body body = {.bytes = {copy.bytes, size, size, &account}, .media_type = MEDIA_JSON};
    static const struct query no_query;
    static const struct options defaults;
    struct buffer unknown_names = {0};
    struct input input = {.body = &body,
                          .query = &no_query,
                          .defaults = &defaults,
                          .unknown_names = &unknown_names,
                          .kernel = kernel};
    const char *difference = compare(text, &input, batch, grids);
    input_free(&input);
    buffer_free(&unknown_names);
    budget_trim(&budget);
    unguard(copy);
    return difference;
}

int64_t reference_min_hp(struct span text) {
    struct leniency leniency;
    cJSON *root = parse(text, &leniency);
    minhp_grid grid;
    struct buffer cells = {0};
    bool good = root && !leniency.inexact && read_request(root, &grid, &cells).code == PROBLEM_NONE;
    int64_t min_hp = good ? plain_min_hp(&grid) : 0;
    buffer_free(&cells);
    cJSON_Delete(root);
    return min_hp;
}
