#include "input/text/cell.h"

#include "base/utf8.h"
#include "input/cells/number.h"

/* Returns -1 or 1. */
static int take_sign(struct span *cell) {
    static const char *const signs[] = {"-", "+", UTF8_MINUS, UTF8_EN_DASH};
    for (size_t k = 0; k < COUNT_OF(signs) && cell->at < cell->end && !is_digit(*cell->at); k++) {
        if (span_starts(*cell, signs[k])) {
            cell->at += strlen(signs[k]);
            return *signs[k] == '+' ? 1 : -1;
        }
    }
    return 1;
}

static size_t count_digits(struct span text) {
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
        return "where the mark could start a fraction or group thousands. Write the number without "
               "it.";
    }
    int sign = take_sign(&cell);
    struct number number = number_read_unsigned(cell);
    if (number.kind == NUMBER_INVALID || number.end != cell.end) {
        return is_digits_and_marks(cell)
                   ? "which has a decimal comma, grouped digits or a stray mark. Write it like "
                     "-1200."
                   : "which is not a number. Write cells like -1200, and start other lines with #.";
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
