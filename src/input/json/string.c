#include "input/json/string.h"

#include "base/utf8.h"

enum { ESCAPED_UNIT = sizeof "\\u0000" - 1 };

static bool read_escaped_unit(struct span text, uint32_t *unit) {
    if (span_size(text) < ESCAPED_UNIT || !span_starts(text, "\\u")) {
        return false;
    }
    *unit = 0;
    for (size_t k = 2; k < ESCAPED_UNIT; k++) {
        int lower = text.at[k] | 0x20;
        if (!is_digit(text.at[k]) && (lower < 'a' || lower > 'f')) {
            return false;
        }
        *unit = *unit * 16 + (uint32_t)(is_digit(text.at[k]) ? lower - '0' : lower - 'a' + 10);
    }
    return true;
}

static size_t escape_length(struct span text, const char **cause) {
    uint32_t unit = 0;
    if (span_size(text) > 1 && is_one_of(text.at[1], "\"\\/bfnrt")) {
        return 2;
    }
    if (!read_escaped_unit(text, &unit)) {
        *cause = "a backslash starts no valid escape. Write a backslash itself as \\\\";
        return 0;
    }
    if (!is_high_surrogate(unit) && !is_low_surrogate(unit)) {
        return ESCAPED_UNIT;
    }
    *cause = "a \\u escape is half of a surrogate pair. Add its other half";
    text.at += ESCAPED_UNIT;
    bool paired =
        is_high_surrogate(unit) && read_escaped_unit(text, &unit) && is_low_surrogate(unit);
    return paired ? (size_t)2 * ESCAPED_UNIT : 0;
}

size_t json_character_length(struct span text, const char **cause) {
    if (*text.at == '\\') {
        return escape_length(text, cause);
    }
    if ((unsigned char)*text.at < ' ') {
        *cause = "a string holds a line break or another control character. Escape it, or add the "
                 "missing closing quote";
        return 0;
    }
    uint32_t code_point = 0;
    *cause = "a string is not UTF-8. Save the file as UTF-8";
    return utf8_decode(text, &code_point);
}
