#include "base/digits.h"

/* The table holds the four digits of each number, a byte each, with the first in the lowest: 1234
 * is 0x04030201. The macros write it out. Each takes the digits so far, and repeats them ten times
 * with one more. */
#define LAST(a, b, c)                                                                              \
    0x00##c##b##a, 0x01##c##b##a, 0x02##c##b##a, 0x03##c##b##a, 0x04##c##b##a, 0x05##c##b##a,      \
        0x06##c##b##a, 0x07##c##b##a, 0x08##c##b##a, 0x09##c##b##a
#define THIRD(a, b)                                                                                \
    LAST(a, b, 00), LAST(a, b, 01), LAST(a, b, 02), LAST(a, b, 03), LAST(a, b, 04),                \
        LAST(a, b, 05), LAST(a, b, 06), LAST(a, b, 07), LAST(a, b, 08), LAST(a, b, 09)
#define SECOND(a)                                                                                  \
    THIRD(a, 00), THIRD(a, 01), THIRD(a, 02), THIRD(a, 03), THIRD(a, 04), THIRD(a, 05),            \
        THIRD(a, 06), THIRD(a, 07), THIRD(a, 08), THIRD(a, 09)

const uint32_t digits_of_four[10000] = {SECOND(00), SECOND(01), SECOND(02), SECOND(03), SECOND(04),
                                        SECOND(05), SECOND(06), SECOND(07), SECOND(08), SECOND(09)};

static char *put_group(char *at, uint64_t value) {
    digits_store(at, digits_of_eight(value % DIGITS_GROUP));
    return at + 8;
}

char *digits_put_long(char *at, uint64_t value) {
    uint64_t upper = value / DIGITS_GROUP;
    if (upper < DIGITS_GROUP) {
        at = digits_put_short(at, upper);
    } else {
        at = put_group(digits_put_short(at, upper / DIGITS_GROUP), upper);
    }
    return put_group(at, value);
}
