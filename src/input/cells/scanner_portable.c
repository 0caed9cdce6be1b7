/* A cell at a time, each within one 64-bit word, with no branch on its length or sign. */
#include "input/cells/scanner.h"

#define EVERY_BYTE(value) (UINT64_C(0x0101010101010101) * (value))

static inline uint64_t load_little_endian(const char *at) {
    uint64_t word;
    memcpy(&word, at, sizeof word);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    return word;
}

/* Four digit values, the most significant in the lowest byte. A carry in the check only ever comes
 * from a byte that is no digit itself. */
static inline bool combine_four(uint32_t digits, uint32_t *value) {
    uint32_t pairs = (digits * 10 + (digits >> 8)) & 0x00FF00FF;
    *value = (pairs * (100 * 65536 + 1)) >> 16;
    return ((digits | (digits + 0x76767676)) & 0x80808080) == 0;
}

static inline bool combine_eight(uint64_t digits, uint32_t *value) {
    bool good = combine_four((uint32_t)(digits >> 32), value);
    if ((uint32_t)digits != 0) {
        uint32_t high = 0;
        good = combine_four((uint32_t)digits, &high) && good;
        *value += high * 10000;
    }
    return good;
}

/* Returns the length of the integer that starts the word, or 0 unless a good one ends within it. */
static inline size_t read_integer(uint64_t word, int32_t *cell) {
    /* By the count of digits. Anything less has a leading zero, or no digit. */
    static const uint32_t least[] = {UINT32_MAX, 0, 10, 100, 1000, 10000, 100000, 1000000};
    /* The next cell waits for the length, so that comes from two bits that tell a digit from a
     * separator. Whether the bytes before are really digits is checked meanwhile. */
    uint64_t ends = (~word | word >> 2) & EVERY_BYTE(0x10) << 8;
    if (ends == 0) {
        return 0;
    }
    size_t length = (unsigned)__builtin_ctzll(ends) / 8;
    uint64_t negative = (word & 0xFF) == '-';
    uint64_t digits = ((word + negative * ('0' - '-')) ^ EVERY_BYTE('0')) << (64 - 8 * length);
    uint32_t size = 0;
    if (!combine_eight(digits, &size) || size < least[length - negative]) {
        return 0;
    }
    *cell = (int32_t)((size ^ (0 - (uint32_t)negative)) + (uint32_t)negative);
    return length;
}

size_t scan_portable(struct scan *scan, int32_t *cells, size_t room) {
    const char *at = scan->rest.at;
    const char *end = scan->rest.end;
    const char *separator = at;
    size_t count = 0;
    size_t rows = 0;
    size_t row_start = 0 - scan->row_size; /* as an index of the cells; it may wrap around */
    while (count < room && end - at > 8) {
        if (*at <= ' ') {
            at = skip_blanks(at, end - 8);
        }
        size_t length = read_integer(load_little_endian(at), &cells[count]);
        bool more = at[length] == ',';
        if (length == 0 || (!more && at[length] != ']')) {
            break;
        }
        count++;
        separator = at + length;
        at = separator + 1;
        if (!more) {
            if (!row_goes_on(scan, separator, count - row_start)) {
                break;
            }
            rows++;
            row_start = count;
            at = separator + scan->row_break.size;
        }
    }
    scan_stop(scan, separator, rows, count - row_start);
    return count;
}
