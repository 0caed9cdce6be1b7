#include "base/digits.h"

/* The macros write out the table. Each takes the digits so far, and repeats them ten times with one
 * more. GROUP takes all three digits, and makes their entry. FIRST and SECOND are the first two
 * digits after any leading zeros. */
#define LENGTH(a, b) (1 + ((a) + (b) > 0) + ((a) > 0))
#define FIRST(a, b, c) ('0' + (a) + !(a) * (b) + !((a) + (b)) * (c))
#define SECOND(a, b, c) ('0' + ((a) > 0) * (b) + !(a) * (c))
#define GROUP(a, b, c)                                                                             \
    { {FIRST(a, b, c), SECOND(a, b, c), '0' + (c)}, LENGTH(a, b), #a #b #c "," }
#define TEN(a, b)                                                                                  \
    GROUP(a, b, 0), GROUP(a, b, 1), GROUP(a, b, 2), GROUP(a, b, 3), GROUP(a, b, 4),                \
        GROUP(a, b, 5), GROUP(a, b, 6), GROUP(a, b, 7), GROUP(a, b, 8), GROUP(a, b, 9)
#define HUNDRED(a)                                                                                 \
    TEN(a, 0), TEN(a, 1), TEN(a, 2), TEN(a, 3), TEN(a, 4), TEN(a, 5), TEN(a, 6), TEN(a, 7),        \
        TEN(a, 8), TEN(a, 9)

const struct digit_group digit_groups[1000] = {HUNDRED(0), HUNDRED(1), HUNDRED(2), HUNDRED(3),
                                               HUNDRED(4), HUNDRED(5), HUNDRED(6), HUNDRED(7),
                                               HUNDRED(8), HUNDRED(9)};

char *digits_put_long(char *at, uint64_t value) {
    uint64_t later_groups[DIGITS_SPACE / 3];
    size_t count = 0;
    for (; value >= 1000; value /= 1000) {
        later_groups[count++] = value % 1000;
    }
    at = digits_put_first_group(at, value);
    while (count > 0) {
        at = digits_put_later_group(at, later_groups[--count]);
    }
    return at;
}
