/* The primitives of scanner_vector.h for x86-64 with AVX2. */
#define VECTOR_BYTES 32
#include "input/cells/scanner_vector.h"

#include <immintrin.h>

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

INLINE struct masks classify(const char *window, const struct syntax *syntax) {
    __m256i separator = _mm256_set1_epi8(syntax->separator);
    __m256i blanks = _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)syntax->blanks));
    __m256i low = _mm256_loadu_si256((const __m256i *)window);
    __m256i high = _mm256_loadu_si256((const __m256i *)(window + WINDOW / 2));
    return (struct masks){
        .digit = mask_of(digits_in(low), digits_in(high)),
        .zero = mask_of(equal_to(low, '0'), equal_to(high, '0')),
        .minus = mask_of(equal_to(low, '-'), equal_to(high, '-')),
        .point = mask_of(equal_to(low, '.'), equal_to(high, '.')),
        .separator = mask_of(_mm256_cmpeq_epi8(low, separator), _mm256_cmpeq_epi8(high, separator)),
        .blank = mask_of(blanks_in(low, blanks), blanks_in(high, blanks)),
    };
}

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

/* Packing leaves the numbers in the order 0, 1, 4, 5, 2, 3, 6, 7. */
INLINE struct numbers read_words(const uint64_t *words) {
    struct quads first = convert_four(words);
    struct quads second = convert_four(words + 4);
    __m256i halves = _mm256_packus_epi32(first.halves, second.halves);
    return (struct numbers){(lanes)_mm256_madd_epi16(halves, _mm256_set1_epi32(10000 << 16 | 1)),
                            (lanes)_mm256_packs_epi32(first.full, second.full),
                            (lanes)_mm256_packs_epi32(first.positive, second.positive)};
}

INLINE void store_in_order(int32_t *cells, lanes values) {
    _mm256_storeu_si256((__m256i *)cells, _mm256_permute4x64_epi64((__m256i)values, 0xD8));
}

size_t scan_short_avx2(struct scan *scan, int32_t *cells, size_t capacity) {
    return scan_short_vector(scan, cells, capacity);
}

size_t scan_point_zero_avx2(struct scan *scan, int32_t *cells, size_t capacity) {
    return scan_point_zero_vector(scan, cells, capacity);
}

size_t scan_long_avx2(struct scan *scan, int32_t *cells, size_t capacity) {
    return scan_long_vector(scan, cells, capacity);
}
