#include "base/utf8.h"

size_t utf8_decode(struct span text, uint32_t *code_point) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    unsigned lead = (unsigned char)*text.at;
    if (lead < 0x80) {
        *code_point = lead;
        return 1;
    }
    size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC0 || lead > 0xF4 || length > span_size(text)) {
        return 0;
    }
    uint32_t value = lead & (0x7FU >> length);
    for (size_t k = 1; k < length; k++) {
        if (!utf8_is_continuation(text.at[k])) {
            return 0;
        }
        value = value << 6 | ((unsigned char)text.at[k] & 0x3FU);
    }
    *code_point = value;
    bool surrogate = is_high_surrogate(value) || is_low_surrogate(value);
    return value < least[length] || value > 0x10FFFF || surrogate ? 0 : length;
}

/* Control characters would steer a terminal, XML forbids U+FFFE and U+FFFF, and a message that
 * quotes a character of no width makes no sense. */
bool is_printable(uint32_t code_point) {
    return code_point >= 0x20 && !(code_point >= 0x7F && code_point < 0xA0) &&
           code_point != 0xFFFE && code_point != 0xFFFF && code_point != 0xFEFF &&
           code_point != 0x200B;
}

struct excerpt excerpt_of(struct span text) {
    struct excerpt excerpt = {{0}};
    size_t size = 0;
    while (text.at < text.end && size + 4 + sizeof "..." <= sizeof excerpt.text) {
        uint32_t code_point = 0;
        size_t length = utf8_decode(text, &code_point);
        struct span shown = {text.at, text.at + length};
        if (is_blank(*text.at)) {
            shown = span_of(" ");
        } else if (length == 0 || !is_printable(code_point)) {
            shown = span_of(UTF8_REPLACEMENT);
        }
        memcpy(excerpt.text + size, shown.at, span_size(shown));
        size += span_size(shown);
        text.at += length ? length : 1;
    }
    if (text.at < text.end) {
        memcpy(excerpt.text + size, "...", sizeof "...");
    }
    return excerpt;
}
