/* Integers must be written exactly as printf writes them. */
#include "base/buffer.h"
#include "base/digits.h"
#include "support/test.h"

#include <inttypes.h>
#include <stdio.h>

static void expect_as_printf(int64_t value) {
    char wanted[DIGITS_SPACE + 1];
    size_t length = (size_t)snprintf(wanted, sizeof wanted, "%" PRId64, value);
    char text[DIGITS_SPACE + 8] = "";
    EXPECT(digits_put(text, value) == text + length && memcmp(text, wanted, length) == 0 &&
               text[DIGITS_SPACE] == '\0' && digits_length(value) == length,
           "%s as %s", wanted, text);
    struct buffer buffer = {0};
    buffer_put_integer(&buffer, value);
    EXPECT(buffer.size == length && memcmp(buffer.data, wanted, length) == 0, "%s", wanted);
    buffer_free(&buffer);
}

TEST(integers_are_written_around_every_power_of_ten) {
    for (uint64_t power = 1; power <= INT64_MAX; power *= 10) {
        for (int64_t offset = -1; offset <= 1; offset++) {
            expect_as_printf((int64_t)power + offset);
            expect_as_printf(offset - (int64_t)power);
        }
        expect_as_printf(INT64_C(1234567890987654321) / (int64_t)power);
    }
    expect_as_printf(INT64_MAX);
    expect_as_printf(INT64_MIN);
}

TEST(every_group_of_three_digits_is_written_in_each_place) {
    for (int64_t group = 0; group < 1000; group++) {
        expect_as_printf(group);
        expect_as_printf(group * 1000 + 999 - group);
        expect_as_printf(group * 1001001001);
    }
}
