/* The slow and complete reader of numbers. It decides from the digits whether a number is whole. It
 * never uses a double, which would round. */
#ifndef INPUT_CELLS_NUMBER_H
#define INPUT_CELLS_NUMBER_H

#include "base/span.h"

#include <stdint.h>

struct number {
    enum {
        NUMBER_INVALID,
        NUMBER_WHOLE, /* below 2^53 in size; only this kind has a value */
        NUMBER_FRACTION,
        NUMBER_HUGE
    } kind;
    int64_t value;
    const char *end;
};

/* Reads digits[.[digits]][e[sign]digits] from the start of the text. */
struct number number_read_unsigned(struct span text);

/* Reads a number spelled as RFC 8259 demands. */
struct number number_read_json(struct span text);

/* The whole text as one number, which may have blanks around it and a plus sign. */
struct number number_in(struct span text);

static inline bool has_leading_zero(struct span digits) {
    return span_size(digits) > 1 && digits.at[0] == '0' && is_digit(digits.at[1]);
}

static inline bool number_is_cell(struct number number) {
    return number.kind == NUMBER_WHOLE && number.value >= INT32_MIN && number.value <= INT32_MAX;
}

/* Says why a well-formed number is not a valid cell. The text follows the number in a message. */
const char *number_fault(struct number number);

#endif
