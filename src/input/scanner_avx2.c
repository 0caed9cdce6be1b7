/* 64 bytes at a time become bit masks, on which shifts check the grammar and find where each number
 * ends. The eight bytes before each end are gathered, and then converted eight numbers at once.
 * Every block starts just after a comma, so nothing carries over from one to the next. */
#include "input/scanner.h"

#include <immintrin.h>

enum { BLOCK = 64, MOST_IN_BLOCK = BLOCK / 2, MOST_GATHERED = 512 };

struct masks {
    uint64_t digit, zero, minus, comma, blank;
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

/* Each blank differs from the others in its low four bits, which look it up in this table. */
static inline __m256i blanks_in(__m256i bytes) {
    __m128i table = _mm_setr_epi8(' ', 0, 0, 0, 0, 0, 0, 0, 0, '\t', '\n', 0, 0, '\r', 0, 0);
    return _mm256_cmpeq_epi8(bytes, _mm256_shuffle_epi8(_mm256_set_m128i(table, table), bytes));
}

static inline struct masks classify(const char *at) {
    __m256i low = _mm256_loadu_si256((const __m256i *)at);
    __m256i high = _mm256_loadu_si256((const __m256i *)(at + BLOCK / 2));
    return (struct masks){
        .digit = mask_of(digits_in(low), digits_in(high)),
        .zero = mask_of(equal_to(low, '0'), equal_to(high, '0')),
        .minus = mask_of(equal_to(low, '-'), equal_to(high, '-')),
        .comma = mask_of(equal_to(low, ','), equal_to(high, ',')),
        .blank = mask_of(blanks_in(low), blanks_in(high)),
    };
}

/* Moves each bit up to the first place that is not blank: the carry ripples through the blanks. */
static inline uint64_t past_blanks(uint64_t places, uint64_t blank) {
    return (places + blank) & ~blank;
}

/* The places where a number breaks off, or is one that convert() cannot take. */
static inline uint64_t misspelled(struct masks is) {
    uint64_t after_digit = is.digit << 1;
    uint64_t two = is.digit & after_digit;
    uint64_t four = two & two << 2;
    uint64_t eighth_digit = four & four << 4;
    uint64_t after_leading_zero = (is.zero & ~after_digit) << 1 & is.digit;
    uint64_t after_lone_minus = is.minus << 1 & ~is.digit;
    uint64_t no_number = past_blanks(is.comma << 1 | 1, is.blank) & ~(is.digit | is.minus);
    return eighth_digit | after_leading_zero | after_lone_minus | no_number;
}

struct block {
    uint64_t ends;    /* the place after each number that is taken */
    size_t separator; /* the place of the last one's comma or bracket */
    bool last;        /* nothing after the separator can be scanned */
};

/* Numbers and commas must alternate from the start, so the first fault of any kind shows in one of
 * the two masks. Bits above it mean nothing. */
static inline struct block find_numbers(const char *at) {
    struct masks is = classify(at);
    uint64_t ends = is.digit << 1 & ~is.digit;
    uint64_t no_comma = past_blanks(ends, is.blank) & ~is.comma;
    uint64_t faults = misspelled(is) | no_comma;
    uint64_t separators = is.comma;
    if (faults) {
        uint64_t first = _blsi_u64(faults);
        separators &= first - 1;
        separators |= at[_tzcnt_u64(faults)] == ']' ? first & no_comma : 0;
    }
    if (!separators) {
        return (struct block){0, 0, true};
    }
    unsigned separator = BLOCK - 1 - (unsigned)_lzcnt_u64(separators);
    return (struct block){_bzhi_u64(ends, separator + 1), separator, faults != 0};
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
static inline uint64_t *gather(const char *at, uint64_t ends, uint64_t *words) {
#pragma GCC unroll 8
    for (size_t k = 0; k < BLOCK; k += 8) {
        uint64_t pattern = (uint8_t)(ends >> k);
        __m256i bytes = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)(at + k - 8)));
        __m256i shuffle = _mm256_load_si256((const __m256i *)shuffles[pattern]);
        _mm256_storeu_si256((__m256i *)words, _mm256_shuffle_epi8(bytes, shuffle));
        words += _mm_popcnt_u64(pattern);
    }
    return words;
}

struct quads {
    __m256i halves;   /* a number's last four digits and those before them, 32 bits each */
    __m256i positive; /* all ones or all zeros in a number's 64 bits */
};

static inline struct quads convert_four(const uint64_t *words) {
    __m256i bytes = _mm256_loadu_si256((const __m256i *)words);
    __m256i values = _mm256_xor_si256(bytes, _mm256_set1_epi8('0'));
    __m256i others = _mm256_cmpgt_epi8(values, _mm256_set1_epi8(9));
    /* Subtracting 1 sets every bit below the first byte that is no digit, and clears its lowest. */
    __m256i less_one = _mm256_add_epi64(others, _mm256_set1_epi64x(-1));
    __m256i digits = _mm256_and_si256(values, _mm256_andnot_si256(others, less_one));
    __m256i sign = _mm256_andnot_si256(less_one, equal_to(bytes, '-'));
    __m256i pairs = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(10 << 8 | 1));
    return (struct quads){_mm256_madd_epi16(pairs, _mm256_set1_epi32(100 << 16 | 1)),
                          _mm256_cmpeq_epi64(sign, _mm256_setzero_si256())};
}

static inline void convert(const uint64_t *words, int32_t *cells, size_t count) {
    for (size_t k = 0; k < count; k += 8) {
        struct quads first = convert_four(words + k);
        struct quads second = convert_four(words + k + 4);
        __m256i sizes = _mm256_madd_epi16(_mm256_packus_epi32(first.halves, second.halves),
                                          _mm256_set1_epi32(10000 << 16 | 1));
        __m256i positive = _mm256_packs_epi32(first.positive, second.positive);
        __m256i numbers = _mm256_sub_epi32(positive, _mm256_xor_si256(sizes, positive));
        _mm256_storeu_si256((__m256i *)(cells + k), _mm256_permute4x64_epi64(numbers, 0xD8));
    }
}

size_t scan_avx2(struct span *text, int32_t *cells, size_t room) {
    if (span_size(*text) < BLOCK) {
        return scan_portable(text, cells, room);
    }
    uint64_t words[MOST_GATHERED + 8];
    size_t most = (room < MOST_GATHERED ? room : MOST_GATHERED) - MOST_IN_BLOCK - 8;
    const char *at = text->at;
    const char *last_start = text->end - BLOCK;
    size_t count = 0;
    while (count <= most && at <= last_start) {
        struct block block = find_numbers(at);
        if (!block.ends) {
            break;
        }
        count = (size_t)(gather(at, block.ends, words + count) - words);
        at += block.separator + 1;
        if (block.last) {
            break;
        }
    }
    if (count > 0) {
        _mm256_storeu_si256((__m256i *)(words + count), _mm256_setzero_si256());
        _mm256_storeu_si256((__m256i *)(words + count + 4), _mm256_setzero_si256());
        convert(words, cells, count);
        text->at = at - 1;
    }
    return count;
}
