/* The scanners for any processor. They read one cell at a time, with eight characters in a 64-bit
 * word. They avoid branches on a number's length and sign, which would be mispredicted. */
#include "input/cells/scanner.h"

#define INLINE static inline __attribute__((always_inline))
#define EVERY_BYTE(value) (UINT64_C(0x0101010101010101) * (value))

enum { MOST_DIGITS = 19 };

static const uint64_t powers_of_ten[MOST_DIGITS + 1] = {UINT64_C(1),
                                                        UINT64_C(10),
                                                        UINT64_C(100),
                                                        UINT64_C(1000),
                                                        UINT64_C(10000),
                                                        UINT64_C(100000),
                                                        UINT64_C(1000000),
                                                        UINT64_C(10000000),
                                                        UINT64_C(100000000),
                                                        UINT64_C(1000000000),
                                                        UINT64_C(10000000000),
                                                        UINT64_C(100000000000),
                                                        UINT64_C(1000000000000),
                                                        UINT64_C(10000000000000),
                                                        UINT64_C(100000000000000),
                                                        UINT64_C(1000000000000000),
                                                        UINT64_C(10000000000000000),
                                                        UINT64_C(100000000000000000),
                                                        UINT64_C(1000000000000000000),
                                                        UINT64_C(10000000000000000000)};

/* The first character is the lowest byte. */
INLINE uint64_t load_characters(const char *at) {
    uint64_t word;
    memcpy(&word, at, sizeof word);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    return word;
}

/* Sets the top bit of each byte that is no digit. Here and in value_of, the word has been XORed
 * with '0', so a digit is its value. A carry can spoil only the bytes after the first non-digit. */
INLINE uint64_t non_digits(uint64_t word) {
    return ((word + EVERY_BYTE(0x80 - 10)) | word) & EVERY_BYTE(0x80);
}

/* The value of the word's first `length` digits, from 1 to 8. */
INLINE uint64_t value_of(uint64_t word, size_t length) {
    word <<= 64 - 8 * length;
    word = (word * (10 << 8 | 1)) >> 8 & UINT64_C(0x00FF00FF00FF00FF);
    word = (word * (100 << 16 | 1)) >> 16 & UINT64_C(0x0000FFFF0000FFFF);
    return (word * (UINT64_C(10000) << 32 | 1)) >> 32;
}

INLINE uint32_t value_of_four(uint32_t word) {
    return ((word * 10 + (word >> 8)) & 0x00FF00FF) * (100 << 16 | 1) >> 16;
}

INLINE int32_t with_sign(uint64_t size, uint64_t negative) {
    return (int32_t)(uint32_t)((size ^ (0 - negative)) + negative);
}

/* Each of the two readers stores the cell that starts at `at`, and returns its end or NULL. */
typedef const char *cell_reader(const char *at, const char *end, int32_t *cell);

INLINE const char *read_short(const char *at, const char *end, int32_t *cell) {
    /* The least value of each count of digits. A lower one has a leading zero, or no digit. */
    static const uint32_t least[] = {UINT32_MAX, 0, 10, 100, 1000, 10000, 100000, 1000000};
    if (end - at < 8) {
        return NULL;
    }
    /* The next cell cannot start until the length is known, so that is found quickly, from the few
     * bits that tell a digit from what may follow a number. The full check for digits comes
     * afterwards, and delays nothing. */
    uint64_t word = load_characters(at);
    uint64_t ends = (~word | word >> 2 | (word << 1 & word << 3)) & EVERY_BYTE(0x10) << 8;
    if (ends == 0) {
        return NULL;
    }
    size_t length = (unsigned)__builtin_ctzll(ends) / 8;
    uint64_t negative = (word & 0xFF) == '-';
    uint64_t digits = ((word + negative * ('0' - '-')) ^ EVERY_BYTE('0')) << (64 - 8 * length);
    uint64_t size =
        (uint32_t)digits == 0 ? value_of_four((uint32_t)(digits >> 32)) : value_of(digits, 8);
    *cell = with_sign(size, negative);
    return non_digits(digits) == 0 && size >= least[length - negative] ? at + length : NULL;
}

/* Appends the digits at `at` to *digits, which wraps around if they are many. Returns their end. */
INLINE const char *take_digits(const char *at, const char *end, uint64_t *digits) {
    for (; end - at >= 8; at += 8) {
        uint64_t word = load_characters(at) ^ EVERY_BYTE('0');
        uint64_t ends = non_digits(word);
        if (ends != 0) {
            size_t length = (unsigned)__builtin_ctzll(ends) / 8;
            /* Shifted in two steps, so that a length of 0 leaves nothing. */
            uint64_t value = value_of(word << (56 - 8 * length) << 8, 8);
            *digits = *digits * powers_of_ten[length] + value;
            return at + length;
        }
        *digits = *digits * powers_of_ten[8] + (word == 0 ? 0 : value_of(word, 8));
    }
    for (; at < end && is_digit(*at); at++) {
        *digits = *digits * 10 + (uint64_t)(*at - '0');
    }
    return at;
}

/* Takes an exponent of one or two digits, after its `e`, off *scale. Returns its end or NULL. */
INLINE const char *take_exponent(const char *at, const char *end, int *scale) {
    int sign = at < end && *at == '-' ? -1 : 1;
    at += at < end && (*at == '-' || *at == '+');
    if (at == end || !is_digit(*at)) {
        return NULL;
    }
    int exponent = *at++ - '0';
    if (at < end && is_digit(*at)) {
        exponent = exponent * 10 + *at++ - '0';
    }
    *scale -= sign * exponent;
    return at;
}

/* Reads what follows the `count` digits before a fraction or an exponent, and makes *digits the
 * whole number's size. Returns its end or NULL. */
INLINE const char *read_tail(const char *at, const char *end, ptrdiff_t count, uint64_t *digits) {
    ptrdiff_t decimals = 0;
    if (*at == '.') {
        const char *fraction = at + 1;
        at = take_digits(fraction, end, digits);
        decimals = at - fraction;
        /* Three decimals are declined, since the text reader refuses 1.000 as ambiguous. */
        if (decimals == 0 || decimals == 3 || count + decimals > MOST_DIGITS) {
            return NULL;
        }
    }
    int scale = (int)decimals;
    if (at < end && (*at | 0x20) == 'e') {
        at = take_exponent(at + 1, end, &scale);
    }
    if (scale < 0) {
        bool small = scale >= -9 && *digits <= UINT32_MAX;
        *digits *= powers_of_ten[small ? -scale : 0];
        return small ? at : NULL;
    }
    if (scale > MOST_DIGITS || *digits % powers_of_ten[scale] != 0) {
        return NULL;
    }
    *digits /= powers_of_ten[scale];
    return at;
}

enum { SAVETXT_LENGTH = sizeof "1.230000000000000000e+02" - 1 };

/* By default, NumPy's savetxt writes every number like the example above. Each part then has a
 * fixed place. So a whole number of up to eight digits is read with no search and no division. */
INLINE bool read_as_savetxt_writes(const char *at, const char *end, uint64_t *size) {
    static const char before_exponent[] = "0000000000e+0";
    if (end - at < SAVETXT_LENGTH || at[1] != '.' ||
        memcmp(at + 10, before_exponent, sizeof before_exponent - 1) != 0) {
        return false;
    }
    unsigned exponent = (unsigned)(at[SAVETXT_LENGTH - 1] - '0');
    uint64_t decimals = load_characters(at + 2) ^ EVERY_BYTE('0');
    if (exponent > 7 || !is_digit(*at) || non_digits(decimals) || decimals >> 8 * exponent != 0) {
        return false;
    }
    *size = value_of(decimals << 8 | (uint64_t)(*at - '0'), exponent + 1);
    return true;
}

INLINE const char *read_any_spelling(const char *at, const char *end, int32_t *cell) {
    uint64_t negative = at < end && *at == '-';
    const char *first = at + negative;
    uint64_t size = 0;
    if (read_as_savetxt_writes(first, end, &size)) {
        *cell = with_sign(size, negative);
        return first + SAVETXT_LENGTH;
    }
    at = take_digits(first, end, &size);
    ptrdiff_t count = at - first;
    if (count == 0 || count > MOST_DIGITS || (*first == '0' && count > 1)) {
        return NULL;
    }
    if (at < end && (*at == '.' || (*at | 0x20) == 'e')) {
        at = read_tail(at, end, count, &size);
    }
    *cell = with_sign(size, negative);
    return size <= INT32_MAX + negative ? at : NULL;
}

INLINE const char *skip_syntax_blanks(const struct syntax *syntax, const char *at,
                                      const char *end) {
    while (at < end && *at <= ' ' && syntax_is_blank(syntax, *at)) {
        at++;
    }
    return at;
}

INLINE size_t scan_with(cell_reader *read, struct scan *scan, int32_t *cells, size_t capacity) {
    const struct syntax syntax = scan->syntax;
    const char *at = scan->rest.at;
    const char *end = scan->rest.end;
    const char *separator = at;
    size_t count = 0;
    size_t rows = 0;
    size_t row_start = 0 - scan->row_size; /* as an index of the cells; it may wrap around */
    while (count < capacity &&
           (at = read(skip_syntax_blanks(&syntax, at, end), end, &cells[count]))) {
        if (at < end && *at == syntax.separator) {
            count++;
            separator = at++;
            continue;
        }
        at = skip_syntax_blanks(&syntax, at, end);
        if (at < end && *at != syntax.separator && !syntax_ends_row(&syntax, *at)) {
            break;
        }
        count++;
        separator = at;
        if (!row_goes_on(scan, at, count - row_start)) {
            break;
        }
        rows++;
        row_start = count;
        at += scan->row_break.size;
    }
    scan_stop(scan, separator, rows, count - row_start);
    return count;
}

size_t scan_short_portable(struct scan *scan, int32_t *cells, size_t capacity) {
    return scan_with(read_short, scan, cells, capacity);
}

size_t scan_any_spelling(struct scan *scan, int32_t *cells, size_t capacity) {
    return scan_with(read_any_spelling, scan, cells, capacity);
}
