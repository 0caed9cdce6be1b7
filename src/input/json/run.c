#include "input/json/run.h"

#include "input/cells/number.h"
#include "input/cells/scanner.h"

enum {
    NARROW_ROW = 4,   /* below this a vector block is mostly wasted */
    SLOW_STRETCH = 8, /* numbers read one by one after the scanner has declined one */
    STEP_EFFORT = 25, /* for a stretch that the scanner takes, or one number that it declines */
    CELL_EFFORT = 1,
    MOST_AHEAD = 64 * 1024 /* of room for cells, taken before they are seen to save growing */
};

struct lift {
    struct span text;
    struct buffer *cells;
    struct run *run;
    scanner *scanner;
    struct row_break row_break; /* the one after row 0 */
    size_t slow_left;
};

static int32_t *next_cell(const struct lift *lift) {
    return (int32_t *)(void *)(lift->cells->data + lift->cells->size);
}

/* Each of these two stores the next numbers, moves *at behind them, and returns how many. */
static size_t scan_numbers(struct lift *lift, const char **at) {
    if (lift->slow_left > 0 || *at - lift->text.at < SCANNER_LOOKS_BACK) {
        lift->slow_left -= lift->slow_left > 0;
        return 0;
    }
    struct run *run = lift->run;
    struct scan scan = {
        {*at, lift->text.end}, lift->row_break, run->cols, run->last_row, run->last_size};
    size_t room = (lift->cells->capacity - lift->cells->size) / sizeof(int32_t);
    size_t count = lift->scanner(&scan, next_cell(lift), room);
    lift->slow_left = count == 0 ? SLOW_STRETCH : 0;
    run->last_row = scan.row;
    run->last_size = scan.row_size;
    *at = scan.rest.at;
    return count;
}

static size_t read_number(struct lift *lift, const char **at) {
    struct run *run = lift->run;
    const char *start = skip_blanks(*at, lift->text.end);
    struct number number = number_read_json((struct span){start, lift->text.end});
    if (number.kind == NUMBER_INVALID) {
        return 0;
    }
    *next_cell(lift) = number_is_cell(number) ? (int32_t)number.value : 0;
    if (!number_is_cell(number) && !run->bad) {
        run->bad = start;
        run->bad_row = run->last_row;
        run->bad_col = run->last_size;
    }
    run->last_size++;
    *at = number.end;
    return 1;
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

static void start_next_row(struct run *run) {
    if (run->last_row == 0) {
        run->cols = run->last_size;
    }
    if (run->last_size != run->cols && run->uneven_row == NOWHERE) {
        run->uneven_row = run->last_row;
        run->uneven_size = run->last_size;
    }
    run->widest = run->last_size > run->widest ? run->last_size : run->widest;
    run->last_row++;
    run->last_size = 0;
}

/* Moves from the end of a number to where the next is due, if the run goes on. */
static bool take_separator(struct lift *lift, const char **at) {
    const char *start = *at;
    if (take(at, lift->text.end, ',')) {
        return true;
    }
    if (!take_row_break(at, lift->text.end)) {
        return false;
    }
    start_next_row(lift->run);
    lift->slow_left = 0;
    if (lift->run->last_row == 1) {
        lift->row_break = row_break_of((struct span){start, *at});
        lift->scanner = lift->run->cols < NARROW_ROW ? scan_portable : lift->scanner;
    }
    return true;
}

const char *run_lift(struct span text, const char *at, const struct kernel *kernel,
                     struct buffer *cells, struct run *run) {
    struct lift lift = {.text = text, .cells = cells, .run = run, .scanner = kernel->scan_short};
    *run = (struct run){
        .first_cell = cells->size / sizeof(int32_t), .cols = NOWHERE, .uneven_row = NOWHERE};
    if (cells->capacity == 0) {
        buffer_reserve(cells, text.end - at < MOST_AHEAD ? (size_t)(text.end - at) : MOST_AHEAD);
    }
    const char *end = at;
    do {
        if (!buffer_reserve(cells, SCANNER_LEAST_ROOM * sizeof(int32_t))) {
            return NULL;
        }
        size_t count = scan_numbers(&lift, &at);
        count = count > 0 ? count : read_number(&lift, &at);
        if (count == 0) {
            break;
        }
        if (!account_spend(cells->account, STEP_EFFORT + CELL_EFFORT * count)) {
            return NULL;
        }
        cells->size += count * sizeof(int32_t);
        end = at;
    } while (take_separator(&lift, &at));
    return end;
}
