#include "input/cells/number.h"

#include "base/rules.h"

#define TWO_TO_53 (INT64_C(1) << 53)

/* The number digits * 10^zeros. `digits` does not end in 0, and stops growing at about 2^53. */
struct decimal {
    int64_t digits;
    int64_t zeros;
};

static int64_t times_power_of_ten(int64_t value, int64_t exponent) {
    for (; exponent > 0 && value != 0 && value < TWO_TO_53; exponent--) {
        value *= 10;
    }
    return value < TWO_TO_53 ? value : TWO_TO_53;
}

/* Returns how many digits it took from the text. */
static inline int64_t take_digits(struct span *text, struct decimal *decimal) {
    const char *start = text->at;
    for (; text->at < text->end && is_digit(*text->at); text->at++) {
        decimal->zeros++;
        if (*text->at != '0') {
            decimal->digits = times_power_of_ten(decimal->digits, decimal->zeros) + *text->at - '0';
            decimal->zeros = 0;
        }
    }
    return text->at - start;
}

static bool take(struct span *text, char byte) {
    bool found = text->at < text->end && *text->at == byte;
    text->at += found;
    return found;
}

static bool take_exponent(struct span *text, int64_t *exponent) {
    bool negative = !take(text, '+') && take(text, '-');
    struct decimal decimal = {0, 0};
    bool found = take_digits(text, &decimal) > 0;
    *exponent += (negative ? -1 : 1) * times_power_of_ten(decimal.digits, decimal.zeros);
    return found;
}

struct number number_read_unsigned(struct span text) {
    struct decimal decimal = {0, 0};
    int64_t exponent = 0;
    bool valid = take_digits(&text, &decimal) > 0;
    if (valid && take(&text, '.')) {
        exponent = -take_digits(&text, &decimal);
    }
    if (valid && (take(&text, 'e') || take(&text, 'E'))) {
        valid = take_exponent(&text, &exponent);
    }
    if (!valid) {
        return (struct number){NUMBER_INVALID, 0, text.at};
    }
    exponent += decimal.zeros;
    if (exponent < 0 && decimal.digits != 0) {
        return (struct number){NUMBER_FRACTION, 0, text.at};
    }
    int64_t value = times_power_of_ten(decimal.digits, exponent);
    return (struct number){value < TWO_TO_53 ? NUMBER_WHOLE : NUMBER_HUGE, value, text.at};
}

struct number number_read_json(struct span text) {
    bool negative = take(&text, '-');
    struct number number = number_read_unsigned(text);
    const char *point = memchr(text.at, '.', (size_t)(number.end - text.at));
    if (point && (point + 1 == number.end || !is_digit(point[1]))) {
        return (struct number){NUMBER_INVALID, 0, point + 1};
    }
    /* The skeleton replaces a number and copies what follows it, so without this check 1.5.2 could
     * reach cJSON as the valid 0.2. */
    bool runs_on = number.end < text.end && (*number.end == '.' || is_letter(*number.end));
    if (has_leading_zero(text) || runs_on) {
        number.kind = NUMBER_INVALID;
    }
    number.value = negative ? -number.value : number.value;
    return number;
}

struct number number_in(struct span text) {
    text = span_trim(text);
    text.at += span_starts(text, "+") && !span_starts(text, "+-");
    struct number number = number_read_json(text);
    number.kind = number.end == text.end ? number.kind : NUMBER_INVALID;
    return number;
}

const char *number_fault(struct number number) {
    if (number.kind == NUMBER_FRACTION) {
        return "which is not a whole number. Round it, or scale the whole grid.";
    }
    bool is_unsigned =
        number.kind == NUMBER_WHOLE && number.value > 0 && number.value <= UINT32_MAX;
    return is_unsigned && has_flips((int32_t)(uint32_t)number.value)
               ? "which is outside -2147483648 to 2147483647. If it is a flipped tile written "
                 "unsigned, subtract 4294967296, or export the layer as CSV."
               : "which is outside -2147483648 to 2147483647.";
}
