/* Reads a run of numbers out of a JSON text. skeleton.h says what a run is. */
#include "input/json/skeleton.h"

#include "input/cells/fast.h"
#include "input/cells/number.h"

static const struct syntax json_syntax = {
    ',', {']', ']'}, {' ', ['\t'] = '\t', ['\n'] = '\n', ['\r'] = '\r'}};

struct lift {
    struct buffer *cells;
    struct run *run;
    struct fast_path fast; /* its scan holds the place, the row and the row's size */
};

/* The slow way, for a number that the scanners have left. False if there is none. */
static bool read_number(struct lift *lift) {
    struct scan *scan = &lift->fast.scan;
    struct run *run = lift->run;
    const char *start = skip_blanks(scan->rest.at, scan->rest.end);
    struct number number = number_read_json((struct span){start, scan->rest.end});
    int32_t cell = number_is_cell(number) ? (int32_t)number.value : 0;
    if (number.kind == NUMBER_INVALID || !buffer_append(lift->cells, &cell, sizeof cell)) {
        return false;
    }
    if (!number_is_cell(number) && !run->bad) {
        run->bad = start;
        run->bad_row = scan->row;
        run->bad_col = scan->row_size;
    }
    scan->row_size++;
    scan->rest.at = number.end;
    return true;
}

/* Moves past any blanks, and past the byte if it comes next. */
static inline bool take(const char **at, const char *end, char byte) {
    *at = skip_blanks(*at, end);
    bool found = *at < end && **at == byte;
    *at += found;
    return found;
}

/* A row break counts only if a number follows it. */
static bool take_row_break(const char **at, const char *end) {
    return take(at, end, ']') && take(at, end, ',') && take(at, end, '[') &&
           number_read_json((struct span){skip_blanks(*at, end), end}).kind != NUMBER_INVALID;
}

static void start_next_row(struct run *run, struct scan *scan) {
    if (scan->row == 0) {
        run->cols = scan->cols = scan->row_size;
    }
    if (scan->row_size != run->cols && run->uneven_row == NOWHERE) {
        run->uneven_row = scan->row;
        run->uneven_size = scan->row_size;
    }
    run->widest = scan->row_size > run->widest ? scan->row_size : run->widest;
    scan->row++;
    scan->row_size = 0;
}

/* Moves from the end of a number to where the next is due, if the run goes on. */
static bool take_separator(struct lift *lift, enum run_shape shape) {
    struct scan *scan = &lift->fast.scan;
    const char *start = scan->rest.at;
    if (take(&scan->rest.at, scan->rest.end, ',')) {
        return true;
    }
    if (shape == RUN_FLAT || !take_row_break(&scan->rest.at, scan->rest.end)) {
        return false;
    }
    if (scan->row == 0) {
        scan->row_break = row_break_of((struct span){start, scan->rest.at});
    }
    start_next_row(lift->run, scan);
    return true;
}

const char *run_lift(struct span text, const char *at, enum run_shape shape,
                     const struct kernel *kernel, struct buffer *cells, struct run *run) {
    struct lift lift = {cells, run, fast_path_start(kernel, text, &json_syntax)};
    struct scan *scan = &lift.fast.scan;
    *run = (struct run){
        .first_cell = cells->size / sizeof(int32_t), .cols = NOWHERE, .uneven_row = NOWHERE};
    /* A flat run is most often a [row, col] pair. Saying so keeps the vector scanners, which are
     * slow to start, away from it. */
    scan->cols = shape == RUN_FLAT ? 2 : NOWHERE;
    const char *end = scan->rest.at = at;
    while (fast_path_read(&lift.fast, cells) > 0 || read_number(&lift)) {
        end = scan->rest.at;
        if (!take_separator(&lift, shape)) {
            break;
        }
    }
    run->last_row = scan->row;
    run->last_size = scan->row_size;
    return cells->failed ? NULL : end;
}
