/* Reads one cell of a text grid, in any spelling that people and spreadsheets use. */
#include "input/text/line.h"

#include "input/cells/number.h"

/* Returns -1 or 1. */
static inline int take_sign(struct span *cell) {
    if (span_starts(*cell, "-") || span_starts(*cell, "+")) {
        return *cell->at++ == '-' ? -1 : 1;
    }
    if (span_starts(*cell, UTF8_MINUS) || span_starts(*cell, UTF8_EN_DASH)) {
        cell->at += strlen(UTF8_MINUS);
        return -1;
    }
    return 1;
}

size_t count_digits(struct span text) {
    const char *at = text.at;
    while (at < text.end && is_digit(*at)) {
        at++;
    }
    return (size_t)(at - text.at);
}

size_t text_cell_groups(struct span cell) {
    take_sign(&cell);
    size_t first = count_digits(cell);
    if (first < 1 || first > 3 || *cell.at == '0') {
        return 0;
    }
    size_t groups = 0;
    for (cell.at += first; cell.at < cell.end; cell.at += strlen(",000"), groups++) {
        if ((*cell.at != '.' && *cell.at != ',') ||
            count_digits((struct span){cell.at + 1, cell.end}) != 3) {
            return 0;
        }
    }
    return groups;
}

static bool is_digits_and_marks(struct span text) {
    bool digits = false;
    for (; text.at < text.end; text.at++) {
        digits = digits || is_digit(*text.at);
        if (!is_digit(*text.at) && *text.at != '.' && *text.at != ',') {
            return false;
        }
    }
    return digits;
}

const char *text_cell_read(struct span cell, int32_t *value) {
    /* 1.000 is one in English and a thousand in German, and 1,000 the other way round. */
    if (text_cell_groups(cell) == 1) {
        return "where the mark could start a fraction or group thousands. Export the numbers "
               "without it.";
    }
    int sign = take_sign(&cell);
    struct number number = number_read_unsigned(cell);
    if (number.kind == NUMBER_INVALID || number.end != cell.end) {
        return is_digits_and_marks(cell)
                   ? "which has a decimal comma, grouped digits or a stray mark. A cell must be a "
                     "whole number, such as -1200."
                   : "but a cell must be a whole number, such as -1200.";
    }
    number.value *= sign;
    if (!number_is_cell(number)) {
        return number_fault(number);
    }
    *value = (int32_t)number.value;
    return NULL;
}

bool text_cell_is_numeric(struct span cell) {
    take_sign(&cell);
    struct number number = number_read_unsigned(cell);
    return (number.kind != NUMBER_INVALID && number.end == cell.end) || is_digits_and_marks(cell);
}

bool text_cell_starts_as_number(struct span cell) {
    take_sign(&cell);
    return count_digits(cell) > 0;
}
