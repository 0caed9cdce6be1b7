/* A cell at a time, each within one 64-bit word, with no branch on its length or sign. */
#include "input/scanner.h"

#define EVERY_BYTE(value) (UINT64_C(0x0101010101010101) * (value))

static inline uint64_t load_little_endian(const char *at) {
    uint64_t word;
    memcpy(&word, at, sizeof word);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    return word;
}

/* Eight digit values, the most significant in the lowest byte. */
static inline uint64_t combine_digits(uint64_t digits) {
    digits = (digits * (10 * 256 + 1)) >> 8 & UINT64_C(0x00FF00FF00FF00FF);
    digits = (digits * (100 * 65536 + 1)) >> 16 & UINT64_C(0x0000FFFF0000FFFF);
    return (digits * (UINT64_C(10000) << 32 | 1)) >> 32;
}

/* Returns the length of the integer that starts the word, or 0 unless it ends within it. */
static inline size_t read_integer(uint64_t word, int32_t *cell) {
    uint64_t values = word ^ EVERY_BYTE('0');
    /* A carry only ever comes from a byte that is no digit itself. */
    uint64_t others = (values | (values + EVERY_BYTE(0x76))) & EVERY_BYTE(0x80);
    if (others >> 8 == 0) {
        return 0;
    }
    unsigned length = (unsigned)__builtin_ctzll(others & ~UINT64_C(0xFF)) / 8;
    unsigned negative = (word & 0xFF) == '-';
    uint64_t digits = values >> (8 * negative);
    unsigned count = length - negative;
    if ((digits & 0xFF) - (count > 1) > 9U - (count > 1)) {
        return 0; /* no digit first, or a leading zero */
    }
    int32_t size = (int32_t)combine_digits(digits << (64 - 8 * count));
    *cell = (size ^ -(int32_t)negative) + (int32_t)negative;
    return length;
}

size_t scan_portable(struct span *text, int32_t *cells, size_t room) {
    const char *at = text->at;
    const char *end = text->end;
    size_t count = 0;
    while (count < room && end - at >= 8) {
        if (*at <= ' ' && is_blank(*at)) {
            at++;
            continue;
        }
        size_t length = read_integer(load_little_endian(at), &cells[count]);
        if (length == 0 || (at[length] != ',' && at[length] != ']')) {
            break;
        }
        count++;
        text->at = at + length;
        if (at[length] == ']') {
            break;
        }
        at += length + 1;
    }
    return count;
}
