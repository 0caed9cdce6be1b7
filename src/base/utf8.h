/* Decodes UTF-8, and makes a caller's text safe to quote in a message. */
#ifndef BASE_UTF8_H
#define BASE_UTF8_H

#include "base/span.h"

#include <stdint.h>

#define UTF8_BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define UTF8_REPLACEMENT "\xEF\xBF\xBD"
#define UTF8_MINUS "\xE2\x88\x92"
#define UTF8_EN_DASH "\xE2\x80\x93"
#define UTF8_NO_BREAK_SPACE "\xC2\xA0"

/* Returns the length of the character that starts a non-empty text, or 0 if it is not UTF-8. */
size_t utf8_decode(struct span text, uint32_t *code_point);

static inline bool utf8_is_continuation(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

static inline bool is_high_surrogate(uint32_t unit) {
    return unit >= 0xD800 && unit <= 0xDBFF;
}

static inline bool is_low_surrogate(uint32_t unit) {
    return unit >= 0xDC00 && unit <= 0xDFFF;
}

bool is_printable(uint32_t code_point);

/* The start of a caller's text, fit to quote in any message, terminal or picture: valid UTF-8 on
 * one line, with no control characters. */
struct excerpt {
    char text[68];
};

struct excerpt excerpt_of(struct span text);

#endif
