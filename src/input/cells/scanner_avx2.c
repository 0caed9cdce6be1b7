/* 64 bytes at a time become bit masks, on which shifts check the grammar. The eight bytes before
 * each separator are gathered, and then converted eight numbers at once.
 *
 * The first eight bytes of a window repeat the last window's, and no rule looks further back. So
 * nothing carries over, and a window need not wait for the one before it. */
#include "input/cells/scanner.h"

#include <immintrin.h>

#define INLINE static inline __attribute__((always_inline))

enum {
    WINDOW = 64,
    CONTEXT = 8,
    STRIDE = WINDOW - CONTEXT,
    MOST_IN_WINDOW = STRIDE / 2,
    MOST_GATHERED = 1024
};

enum spelling { SHORT, POINT_ZERO, LONG };

_Static_assert(CONTEXT + 8 <= SCANNER_LOOKS_BACK, "a long number's first digits lie further back");
_Static_assert(MOST_IN_WINDOW + 8 <= SCANNER_LEAST_ROOM, "cells are stored eight at a time");

struct masks {
    uint64_t digit, zero, minus, point, separator, blank;
};

static inline uint64_t mask_of(__m256i low, __m256i high) {
    return (uint32_t)_mm256_movemask_epi8(low) | (uint64_t)(uint32_t)_mm256_movemask_epi8(high)
                                                     << 32;
}

static inline __m256i equal_to(__m256i bytes, char value) {
    return _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(value));
}

static inline __m256i digits_in(__m256i bytes) {
    return _mm256_cmpgt_epi8(_mm256_add_epi8(bytes, _mm256_set1_epi8(127 - '9')),
                             _mm256_set1_epi8(127 - 10));
}

INLINE __m256i blanks_in(__m256i bytes, __m256i blanks) {
    return _mm256_cmpeq_epi8(bytes, _mm256_shuffle_epi8(blanks, bytes));
}

INLINE struct masks classify(const char *at, __m256i separator, __m256i blanks) {
    __m256i low = _mm256_loadu_si256((const __m256i *)at);
    __m256i high = _mm256_loadu_si256((const __m256i *)(at + WINDOW / 2));
    return (struct masks){
        .digit = mask_of(digits_in(low), digits_in(high)),
        .zero = mask_of(equal_to(low, '0'), equal_to(high, '0')),
        .minus = mask_of(equal_to(low, '-'), equal_to(high, '-')),
        .point = mask_of(equal_to(low, '.'), equal_to(high, '.')),
        .separator = mask_of(_mm256_cmpeq_epi8(low, separator), _mm256_cmpeq_epi8(high, separator)),
        .blank = mask_of(blanks_in(low, blanks), blanks_in(high, blanks)),
    };
}

/* The places where a cell could end. */
INLINE uint64_t after_cells(struct masks is, enum spelling spelling) {
    return spelling == POINT_ZERO ? is.point << 2 : is.digit << 1;
}

/* The places where the text stops being numbers that convert() can take, each after any blanks and
 * directly before a separator. Bits above the first mean nothing. */
INLINE uint64_t faults_in(struct masks is, enum spelling spelling) {
    uint64_t after_digit = is.digit << 1;
    uint64_t in_number = after_digit | is.minus << 1;
    uint64_t allowed = is.digit | (is.separator & after_cells(is, spelling)) |
                       ((is.minus | is.blank) & ~in_number);
    if (spelling == POINT_ZERO) {
        allowed |= is.point & after_digit;
        allowed &= (~(is.point << 1) | is.zero) & (~(is.point << 2) | is.separator);
    }
    uint64_t after_leading_zero = (is.zero & ~after_digit) << 1 & is.digit;
    uint64_t two = is.digit & after_digit;
    uint64_t four = two & two << 2;
    uint64_t eighth_digit = spelling == LONG ? 0 : four & four << 4;
    return (~allowed | after_leading_zero | eighth_digit) & UINT64_MAX << CONTEXT;
}

/* For each pattern of ends in eight bytes, the shuffle that turns them and the eight before into a
 * word a number, last digit first. No two ends are adjacent, so there are at most four. */
#define WORD(ends)                                                                                 \
    (UINT64_C(0x0001020304050607) + UINT64_C(0x0101010101010101) * __builtin_ctz((ends) | 256))
#define REST(ends) ((ends) & ((ends)-1))
#define SHUFFLE(n)                                                                                 \
    { WORD(n), WORD(REST(n)), WORD(REST(REST(n))), WORD(REST(REST(REST(n)))) }
#define SHUFFLES_4(n) SHUFFLE(n), SHUFFLE((n) + 1), SHUFFLE((n) + 2), SHUFFLE((n) + 3)
#define SHUFFLES_16(n) SHUFFLES_4(n), SHUFFLES_4((n) + 4), SHUFFLES_4((n) + 8), SHUFFLES_4((n) + 12)
#define SHUFFLES_64(n)                                                                             \
    SHUFFLES_16(n), SHUFFLES_16((n) + 16), SHUFFLES_16((n) + 32), SHUFFLES_16((n) + 48)

static const _Alignas(32) uint64_t shuffles[192][4] = {SHUFFLES_64(0), SHUFFLES_64(64),
                                                       SHUFFLES_64(128)};

/* Returns the place after the last number's word, and may overwrite four more. */
INLINE uint64_t *gather(const char *window, uint64_t ends, uint64_t *words) {
#pragma GCC unroll 8
    for (size_t k = CONTEXT; k < WINDOW; k += 8) {
        /* The eight bits of `ends` from k, times the 32 bytes of a shuffle. A rotation takes one
         * instruction less than a shift. */
        uint64_t offset = (ends >> (k - 5) | ends << (69 - k)) & 0xFF << 5;
        __m256i bytes =
            _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)(window + k - 8)));
        __m256i shuffle = _mm256_load_si256((const __m256i *)((const char *)shuffles + offset));
        _mm256_storeu_si256((__m256i *)words, _mm256_shuffle_epi8(bytes, shuffle));
        words += _mm_popcnt_u64(offset);
    }
    return words;
}

struct quads {
    __m256i halves;   /* a number's last four digits and those before them, 32 bits each */
    __m256i full;     /* all ones in a number's 64 bits if they are all digits */
    __m256i positive; /* all ones or all zeros in a number's 64 bits */
};

INLINE struct quads convert_four(const uint64_t *words) {
    __m256i bytes = _mm256_loadu_si256((const __m256i *)words);
    __m256i values = _mm256_xor_si256(bytes, _mm256_set1_epi8('0'));
    __m256i others = _mm256_cmpgt_epi8(values, _mm256_set1_epi8(9));
    /* Subtracting 1 sets every bit below the first byte that is no digit, and clears its lowest. */
    __m256i less_one = _mm256_add_epi64(others, _mm256_set1_epi64x(-1));
    __m256i digits = _mm256_and_si256(values, _mm256_andnot_si256(others, less_one));
    __m256i sign = _mm256_andnot_si256(less_one, equal_to(bytes, '-'));
    __m256i pairs = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(10 << 8 | 1));
    return (struct quads){_mm256_madd_epi16(pairs, _mm256_set1_epi32(100 << 16 | 1)),
                          _mm256_cmpeq_epi64(others, _mm256_setzero_si256()),
                          _mm256_cmpeq_epi64(sign, _mm256_setzero_si256())};
}

/* Eight numbers in 32 bits each, in the order that packing leaves; store_eight restores theirs. */
struct octet {
    __m256i sizes, full, positive;
};

INLINE struct octet convert_eight(const uint64_t *words) {
    struct quads first = convert_four(words);
    struct quads second = convert_four(words + 4);
    return (struct octet){_mm256_madd_epi16(_mm256_packus_epi32(first.halves, second.halves),
                                            _mm256_set1_epi32(10000 << 16 | 1)),
                          _mm256_packs_epi32(first.full, second.full),
                          _mm256_packs_epi32(first.positive, second.positive)};
}

INLINE void store_eight(int32_t *cells, __m256i sizes, __m256i positive) {
    __m256i numbers = _mm256_sub_epi32(positive, _mm256_xor_si256(sizes, positive));
    _mm256_storeu_si256((__m256i *)cells, _mm256_permute4x64_epi64(numbers, 0xD8));
}

INLINE void convert(const uint64_t *words, int32_t *cells, size_t count) {
    for (size_t k = 0; k < count; k += 8) {
        struct octet octet = convert_eight(words + k);
        store_eight(cells + k, octet.sizes, octet.positive);
    }
}

/* `high_words` hold the eight bytes before each of `words`, and count only where that is all
 * digits. Returns whether all the numbers are cells. */
INLINE bool convert_long(const uint64_t *words, const uint64_t *high_words, int32_t *cells,
                         size_t count) {
    __m256i too_large = _mm256_setzero_si256();
    for (size_t k = 0; k < count; k += 8) {
        struct octet low = convert_eight(words + k);
        struct octet high = convert_eight(high_words + k);
        __m256i top = _mm256_and_si256(high.sizes, low.full);
        __m256i positive = _mm256_blendv_epi8(low.positive, high.positive, low.full);
        __m256i sizes =
            _mm256_add_epi32(low.sizes, _mm256_mullo_epi32(top, _mm256_set1_epi32(100000000)));
        /* `sizes` cannot wrap around while `top` is at most 21, and a larger `top` is no cell. The
         * limit is 2^31 for a negative number, and one less for a positive one. */
        __m256i limit = _mm256_add_epi32(_mm256_set1_epi32(INT32_MIN), positive);
        __m256i over = _mm256_xor_si256(_mm256_max_epu32(sizes, limit), limit);
        over = _mm256_or_si256(over, _mm256_cmpgt_epi32(top, _mm256_set1_epi32(21)));
        __m256i too_long = _mm256_and_si256(low.full, high.full);
        too_large = _mm256_or_si256(too_large, _mm256_or_si256(over, too_long));
        store_eight(cells + k, sizes, positive);
    }
    return _mm256_testz_si256(too_large, too_large);
}

/* The words of the numbers seen so far. Only long numbers have high ones. */
struct gathered {
    uint64_t words[MOST_GATHERED];
    uint64_t high_words[MOST_GATHERED];
};

/* Returns the new count. */
INLINE size_t gather_spelled(enum spelling spelling, const char *window, uint64_t ends,
                             struct gathered *all, size_t count) {
    if (spelling == LONG) {
        gather(window - 8, ends, all->high_words + count);
    }
    const char *digits = spelling == POINT_ZERO ? window - strlen(".0") : window;
    return (size_t)(gather(digits, ends, all->words + count) - all->words);
}

INLINE bool convert_spelled(enum spelling spelling, struct gathered *all, int32_t *cells,
                            size_t count) {
    memset(all->words + count, 0, 8 * sizeof *all->words);
    if (spelling != LONG) {
        convert(all->words, cells, count);
        return true;
    }
    memset(all->high_words + count, 0, 8 * sizeof *all->words);
    return convert_long(all->words, all->high_words, cells, count);
}

/* Everything before `stop` has been checked, so the last cell ends at the last byte that follows a
 * digit and is no part of a number. */
static const char *end_of_last_cell(const char *stop) {
    const char *end = stop - 1;
    while (is_digit(*end) || *end == '.' || !is_digit(end[-1])) {
        end--;
    }
    return end;
}

INLINE size_t scan_spelled(enum spelling spelling, struct scan *scan, int32_t *cells, size_t room) {
    __m256i separator = _mm256_set1_epi8(scan->syntax.separator);
    __m256i blanks = _mm256_broadcastsi128_si256(_mm_loadu_si128((void *)scan->syntax.blanks));
    struct gathered all;
    size_t count = 0;
    size_t full = (room < MOST_GATHERED ? room : MOST_GATHERED) - MOST_IN_WINDOW - 8;
    const char *last_window = scan->rest.end - WINDOW;
    const char *window = scan->rest.at - CONTEXT;
    size_t rows = 0;
    size_t row_start = 0 - scan->row_size; /* as an index of the words; it may wrap around */
    while (count <= full && window <= last_window) {
        struct masks is = classify(window, separator, blanks);
        uint64_t faults = faults_in(is, spelling);
        uint64_t ends = is.separator & after_cells(is, spelling);
        if (__builtin_expect(faults == 0, 1)) {
            count = gather_spelled(spelling, window, ends, &all, count);
            window += STRIDE;
            continue;
        }
        uint64_t first = _blsi_u64(faults);
        const char *fault = window + _tzcnt_u64(faults);
        bool row_end =
            (first & after_cells(is, spelling)) && syntax_ends_row(&scan->syntax, *fault);
        ends = (ends & (first - 1)) | (row_end ? first : 0);
        count = gather_spelled(spelling, window, ends, &all, count);
        if (!row_end || !row_goes_on(scan, fault, count - row_start)) {
            window = fault + row_end - CONTEXT;
            break;
        }
        rows++;
        row_start = count;
        window = fault + scan->row_break.size - CONTEXT;
    }
    if (count == 0 || !convert_spelled(spelling, &all, cells, count)) {
        return 0;
    }
    scan_stop(scan, end_of_last_cell(window + CONTEXT), rows, count - row_start);
    return count;
}

size_t scan_short_avx2(struct scan *scan, int32_t *cells, size_t room) {
    return span_size(scan->rest) < STRIDE ? scan_short_portable(scan, cells, room)
                                          : scan_spelled(SHORT, scan, cells, room);
}

/* A cell's end is recognised by the point before it, which must not be another cell's. */
size_t scan_point_zero_avx2(struct scan *scan, int32_t *cells, size_t room) {
    bool may_start = span_size(scan->rest) >= STRIDE && scan->rest.at[-2] != '.';
    return may_start ? scan_spelled(POINT_ZERO, scan, cells, room) : 0;
}

size_t scan_long_avx2(struct scan *scan, int32_t *cells, size_t room) {
    return span_size(scan->rest) < STRIDE ? 0 : scan_spelled(LONG, scan, cells, room);
}
