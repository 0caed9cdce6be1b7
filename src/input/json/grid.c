/* Takes a grid from its JSON node, or finds its first fault. A good grid is one run (see
 * skeleton.h), so its tree is just [[index]]. In any other tree, the first fault lies either within
 * the first run, or in the node that follows that run. */
#include "input/json/document.h"

#include "base/utf8.h"
#include "input/cells/number.h"
#include "input/grid_fault.h"

#include <assert.h>
#include <cjson/cJSON.h>

#define EXAMPLE "such as [[-2,-3],[-5,1]]"

static struct place at_row(size_t row) {
    return (struct place){row, NOWHERE, NOWHERE};
}

static bool fail_row(struct problem *problem, size_t row, const cJSON *node) {
    return fail_at(problem, PROBLEM_NOT_A_GRID, at_row(row),
                   "is %s, not an array. A grid is an array of rows, " EXAMPLE
                   ", even if it has only one.",
                   node_kind(node));
}

static bool fail_cell(struct problem *problem, size_t row, size_t col, const cJSON *node) {
    fail_at(problem, PROBLEM_INVALID_CELL, (struct place){row, col, NOWHERE},
            "is %s. A cell must be a whole number%s.", node_kind(node),
            cJSON_IsString(node) ? ", without quotes" : "");
    return with_hint(problem, cJSON_IsArray(node) ? HINT_SEVERAL_GRIDS : HINT_NONE);
}

static bool fail_bad_number(const struct document *document, const struct run *run,
                            struct problem *problem) {
    struct number number = number_read_json((struct span){run->bad, document->skeleton.source.end});
    return fail_at(problem, PROBLEM_INVALID_CELL,
                   (struct place){run->bad_row, run->bad_col, NOWHERE}, "is %s, %s",
                   excerpt_of((struct span){run->bad, number.end}).text, number_fault(number));
}

/* For a grid whose row 0 is missing or empty. */
static bool fail_without_cells(const cJSON *rows, struct problem *problem) {
    size_t row = 0;
    for (const cJSON *node = rows->child; node; node = node->next, row++) {
        if (!cJSON_IsArray(node)) {
            return fail_row(problem, row, node);
        }
        if (node->child) {
            return fail_ragged(problem, at_row(row), NOWHERE, 0);
        }
    }
    return fail(problem, PROBLEM_EMPTY_GRID,
                "The grid has no rooms, so there is no answer. The smallest grid is [[0]].");
}

static bool check_run(const struct document *document, const struct run *run,
                      struct problem *problem) {
    if (run->last_row >= MINHP_MAX_SIDE) {
        return fail_side(problem, "rows");
    }
    if (run->widest > MINHP_MAX_SIDE || run->last_size > MINHP_MAX_SIDE) {
        return fail_side(problem, "columns");
    }
    if (run->bad && run->bad_row <= run->uneven_row && run->bad_col < run->cols) {
        return fail_bad_number(document, run, problem);
    }
    return run->uneven_row == NOWHERE ||
           fail_ragged(problem, at_row(run->uneven_row), run->uneven_size, run->cols);
}

/* `row` is the node of the run's last row, and starts with the run's index. */
static bool check_after_run(const struct run *run, const cJSON *row, struct problem *problem) {
    const cJSON *next_cell = row->child->next;
    if (next_cell) {
        return run->last_size < run->cols
                   ? fail_cell(problem, run->last_row, run->last_size, next_cell)
                   : fail_ragged(problem, at_row(run->last_row), NOWHERE, run->cols);
    }
    if (run->last_row > 0 && run->last_size != run->cols) {
        return fail_ragged(problem, at_row(run->last_row), run->last_size, run->cols);
    }
    const cJSON *next_row = row->next;
    if (!next_row) {
        return true;
    }
    if (!cJSON_IsArray(next_row)) {
        return fail_row(problem, run->last_row + 1, next_row);
    }
    return next_row->child ? fail_cell(problem, run->last_row + 1, 0, next_row->child)
                           : fail_ragged(problem, at_row(run->last_row + 1), 0, run->last_size);
}

bool json_grid_read(const struct document *document, const cJSON *node, minhp_grid *grid,
                    struct problem *problem) {
    if (!cJSON_IsArray(node)) {
        return fail(problem, PROBLEM_NOT_A_GRID,
                    "The grid is %s. It must be an array of rows, " EXAMPLE "%s.", node_kind(node),
                    cJSON_IsString(node) ? ", without quotes" : "");
    }
    const cJSON *row = node->child;
    if (!cJSON_IsArray(row) || !row->child) {
        return fail_without_cells(node, problem);
    }
    const struct run *run = node_run(document, row->child);
    if (!run) {
        return fail_cell(problem, 0, 0, row->child);
    }
    if (!check_run(document, run, problem) || !check_after_run(run, row, problem)) {
        return false;
    }
    *grid =
        (minhp_grid){skeleton_cells(&document->skeleton, run), run->last_row + 1, run->last_size};
    return true;
}

/* Returns the text of a child of an array or object, which must be valid JSON. In an object, keys
 * and values both count as children. */
static struct span child_of(struct span parent, size_t index) {
    const char *start = parent.at + 1;
    int depth = 0;
    for (const char *at = start;; at++) {
        assert(at < parent.end);
        bool closes = *at == ']' || *at == '}';
        if (*at == '"') {
            for (at++; *at != '"'; at++) {
                at += *at == '\\';
            }
        } else if (depth > 0 || !(closes || *at == ',' || *at == ':')) {
            depth += (*at == '[' || *at == '{') - closes;
        } else if (index-- == 0) {
            return span_trim((struct span){start, at});
        } else {
            start = at + 1;
        }
    }
}

bool json_grid_mark(const struct document *document, const cJSON *node, const struct body *body,
                    struct problem *problem) {
    struct place place = problem->place;
    if (place.row == NOWHERE) {
        return false;
    }
    struct span part = span_trim(body->text);
    if (node != document->root) {
        size_t index = 1;
        for (const cJSON *field = document->root->child; field != node; field = field->next) {
            index += 2;
        }
        part = child_of(part, index);
    }
    part = child_of(part, place.row);
    problem_mark(problem, body, place.col == NOWHERE ? part : child_of(part, place.col));
    return false;
}
