#include "input/run.h"

#include "input/number.h"
#include "input/scanner.h"

enum {
    NARROW_ROW = 4,  /* below this a vector block is mostly wasted */
    SLOW_STRETCH = 8 /* numbers read one by one after the scanner has declined one */
};

struct lift {
    struct span text;
    struct buffer *cells;
    scanner *scan;
    size_t slow_left;
    struct number number; /* the last one that was read alone */
};

static scanner *scanner_for(minhp_kernel kernel) {
#ifdef MINHP_WITH_AVX2
    if (kernel == MINHP_KERNEL_AVX2) {
        return scan_avx2;
    }
#else
    (void)kernel;
#endif
    return scan_portable;
}

/* Stores the next numbers of a row and moves *at behind them. Returns how many, 0 if none is due.
 */
static size_t read_numbers(struct lift *lift, const char **at) {
    struct buffer *cells = lift->cells;
    int32_t *free_cells = (int32_t *)(void *)(cells->data + cells->size);
    struct span rest = {*at, lift->text.end};
    if (lift->slow_left > 0) {
        lift->slow_left--;
    } else if (*at - lift->text.at >= SCANNER_LOOKS_BACK) {
        size_t count =
            lift->scan(&rest, free_cells, (cells->capacity - cells->size) / sizeof *free_cells);
        if (count > 0) {
            lift->number = (struct number){NUMBER_WHOLE, 0, rest.at};
            *at = rest.at;
            return count;
        }
        lift->slow_left = SLOW_STRETCH;
    }
    rest.at = skip_blanks(rest.at, rest.end);
    lift->number = number_read_json(rest);
    *free_cells = number_is_cell(lift->number) ? (int32_t)lift->number.value : 0;
    *at = lift->number.end;
    return lift->number.kind != NUMBER_INVALID;
}

/* Moves past any blanks, and past the byte if it comes next. */
static inline bool take(const char **at, const char *end, char byte) {
    *at = skip_blanks(*at, end);
    bool found = *at < end && **at == byte;
    *at += found;
    return found;
}

static inline bool take_row_break(const char **at, const char *end) {
    if (span_starts((struct span){*at, end}, "],[")) {
        *at += strlen("],[");
        return true;
    }
    return take(at, end, ']') && take(at, end, ',') && take(at, end, '[');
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

const char *run_lift(struct span text, const char *at, minhp_kernel kernel, struct buffer *cells,
                     struct run *run) {
    struct lift lift = {.text = text, .cells = cells, .scan = scanner_for(kernel)};
    *run = (struct run){
        .first_cell = cells->size / sizeof(int32_t), .cols = NOWHERE, .uneven_row = NOWHERE};
    const char *end = at;
    bool row_break = false; /* counts only once a number follows it */
    do {
        if (!buffer_reserve(cells, SCANNER_LEAST_ROOM * sizeof(int32_t))) {
            return NULL;
        }
        const char *start = at;
        size_t count = read_numbers(&lift, &at);
        if (count == 0) {
            break;
        }
        if (row_break) {
            start_next_row(run);
            lift.scan = run->cols < NARROW_ROW ? scan_portable : lift.scan;
        }
        if (!number_is_cell(lift.number) && !run->bad) {
            run->bad = skip_blanks(start, text.end);
            run->bad_row = run->last_row;
            run->bad_col = run->last_size;
        }
        cells->size += count * sizeof(int32_t);
        run->last_size += count;
        end = at;
        row_break = !take(&at, text.end, ',');
        lift.slow_left = row_break ? 0 : lift.slow_left;
    } while (!row_break || take_row_break(&at, text.end));
    return end;
}
