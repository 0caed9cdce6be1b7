/* The primitives of sweep_vector.h for x86-64 with AVX2. */
#include <immintrin.h>

typedef __m256i vector;

#include "solver/sweep_vector.h"

INLINE vector all_lanes(int32_t value) {
    return _mm256_set1_epi32(value);
}

INLINE vector load(const int32_t *from) {
    return _mm256_loadu_si256((const __m256i *)from);
}

INLINE vector load_first(const int32_t *from, size_t count) {
    vector places = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
    return _mm256_maskload_epi32(from, is_greater(all_lanes((int32_t)count), places));
}

INLINE void store(int32_t *to, vector values) {
    _mm256_storeu_si256((__m256i *)to, values);
}

INLINE void store_wide(int64_t *to, vector values) {
    __m256i *halves = (__m256i *)to;
    _mm256_storeu_si256(halves, _mm256_cvtepi32_epi64(_mm256_castsi256_si128(values)));
    _mm256_storeu_si256(halves + 1, _mm256_cvtepi32_epi64(_mm256_extracti128_si256(values, 1)));
}

INLINE int32_t first_lane(vector values) {
    return _mm256_cvtsi256_si32(values);
}

INLINE vector shift_in(vector values, int32_t last) {
    return _mm256_alignr_epi8(_mm256_permute2x128_si256(values, all_lanes(last), 0x21), values, 4);
}

INLINE void transpose(vector rows[LANES]) {
    __m256i pairs[LANES];
    __m256i quads[LANES];
#pragma GCC unroll 4
    for (size_t k = 0; k < LANES; k += 2) {
        pairs[k] = _mm256_unpacklo_epi32(rows[k], rows[k + 1]);
        pairs[k + 1] = _mm256_unpackhi_epi32(rows[k], rows[k + 1]);
    }
#pragma GCC unroll 2
    for (size_t k = 0; k < LANES; k += 4) {
        quads[k] = _mm256_unpacklo_epi64(pairs[k], pairs[k + 2]);
        quads[k + 1] = _mm256_unpackhi_epi64(pairs[k], pairs[k + 2]);
        quads[k + 2] = _mm256_unpacklo_epi64(pairs[k + 1], pairs[k + 3]);
        quads[k + 3] = _mm256_unpackhi_epi64(pairs[k + 1], pairs[k + 3]);
    }
#pragma GCC unroll 4
    for (size_t k = 0; k < LANES / 2; k++) {
        rows[k] = _mm256_permute2x128_si256(quads[k], quads[k + 4], 0x20);
        rows[k + 4] = _mm256_permute2x128_si256(quads[k], quads[k + 4], 0x31);
    }
}

INLINE vector minus(vector one, vector other) {
    return _mm256_sub_epi32(one, other);
}

INLINE vector lesser(vector one, vector other) {
    return _mm256_min_epi32(one, other);
}

INLINE vector larger(vector one, vector other) {
    return _mm256_max_epi32(one, other);
}

INLINE vector is_equal(vector one, vector other) {
    return _mm256_cmpeq_epi32(one, other);
}

INLINE vector is_greater(vector one, vector other) {
    return _mm256_cmpgt_epi32(one, other);
}

INLINE vector either(vector mask, vector other_mask) {
    return _mm256_or_si256(mask, other_mask);
}

INLINE vector zero_where(vector mask, vector values) {
    return _mm256_andnot_si256(mask, values);
}

/* All ones shifted right by a bit are INT32_MAX. */
INLINE vector infinite_where(vector mask, vector values) {
    return larger(values, _mm256_srli_epi32(mask, 1));
}

INLINE uint8_t bits_of(vector mask) {
    return (uint8_t)_mm256_movemask_ps(_mm256_castsi256_ps(mask));
}

size_t minhp_sweep_avx2(const struct sweep *sweep) {
    return sweep_in_lanes(sweep);
}
