/* The primitives of scanner_vector.h for 64-bit ARM. */
#define VECTOR_BYTES 16
#include "input/cells/scanner_vector.h"

#include <arm_neon.h>

/* NEON has no instruction that takes a bit from each byte. So a window is loaded with every fourth
 * byte in one register: the answers for four neighbours then lie in the same lane of the four, and
 * shifts merge them into half a byte. */
INLINE uint64_t mask_of(uint8x16_t first, uint8x16_t second, uint8x16_t third, uint8x16_t fourth) {
    uint8x16_t four = vsriq_n_u8(vsriq_n_u8(fourth, third, 1), vsriq_n_u8(second, first, 1), 2);
    uint8x8_t eight = vshrn_n_u16(vreinterpretq_u16_u8(vsriq_n_u8(four, four, 4)), 4);
    return vget_lane_u64(vreinterpret_u64_u8(eight), 0);
}

INLINE uint64_t equal_to(uint8x16x4_t bytes, char value) {
    uint8x16_t wanted = vdupq_n_u8((uint8_t)value);
    return mask_of(vceqq_u8(bytes.val[0], wanted), vceqq_u8(bytes.val[1], wanted),
                   vceqq_u8(bytes.val[2], wanted), vceqq_u8(bytes.val[3], wanted));
}

INLINE uint8x16_t digits_in(uint8x16_t bytes) {
    return vcltq_u8(bytes - '0', vdupq_n_u8(10));
}

INLINE uint8x16_t blanks_in(uint8x16_t bytes, uint8x16_t blanks) {
    return vceqq_u8(bytes, vqtbl1q_u8(blanks, bytes & 15));
}

INLINE struct masks classify(const char *window, const struct syntax *syntax) {
    uint8x16x4_t bytes = vld4q_u8((const uint8_t *)window);
    uint8x16_t blanks = vld1q_u8((const uint8_t *)syntax->blanks);
    return (struct masks){
        .digit = mask_of(digits_in(bytes.val[0]), digits_in(bytes.val[1]), digits_in(bytes.val[2]),
                         digits_in(bytes.val[3])),
        .zero = equal_to(bytes, '0'),
        .minus = equal_to(bytes, '-'),
        .point = equal_to(bytes, '.'),
        .separator = equal_to(bytes, syntax->separator),
        .blank = mask_of(blanks_in(bytes.val[0], blanks), blanks_in(bytes.val[1], blanks),
                         blanks_in(bytes.val[2], blanks), blanks_in(bytes.val[3], blanks)),
    };
}

INLINE uint64_t *gather(const char *window, uint64_t ends, uint64_t *words) {
    /* Counting bits takes a trip to a vector register and back, so all bytes make it together. */
    uint64_t counts = vget_lane_u64(vreinterpret_u64_u8(vcnt_u8(vcreate_u8(ends))), 0);
#pragma GCC unroll 8
    for (size_t k = CONTEXT; k < WINDOW; k += 8) {
        uint8x16x2_t shuffle = vld1q_u8_x2((const uint8_t *)shuffles[ends >> k & 0xFF]);
        uint8x16_t bytes = vld1q_u8((const uint8_t *)window + k - 8);
        uint8x16x2_t four = {
            {vqtbl1q_u8(bytes, shuffle.val[0]), vqtbl1q_u8(bytes, shuffle.val[1])}};
        vst1q_u8_x2((uint8_t *)words, four);
        words += counts >> k & 0xFF;
    }
    return words;
}

/* Two words, byte for byte. */
struct pair {
    uint8x16_t digits; /* the number's, with every second one times ten; zeros past its start */
    uint8x16_t others; /* all ones where there is no digit */
    uint8x16_t sign;   /* not zero at the number's minus */
};

INLINE struct pair read_pair(const uint64_t *words) {
    uint8x16_t bytes = vld1q_u8((const uint8_t *)words);
    uint8x16_t values = bytes ^ '0';
    uint8x16_t others = vcgtq_u8(values, vdupq_n_u8(9));
    /* Subtracting 1 sets every bit below the first byte that is no digit, and clears its lowest. */
    uint8x16_t less_one = (uint8x16_t)((uint64x2_t)others - 1);
    uint8x16_t digits = values & vbicq_u8(less_one, others);
    return (struct pair){digits * (uint8x16_t)vdupq_n_u16(10 << 8 | 1), others,
                         vbicq_u8(vceqq_u8(bytes, vdupq_n_u8('-')), less_one)};
}

INLINE lanes is_word_zero(uint8x16_t first, uint8x16_t second) {
    return (lanes)vceqzq_u32(vpmaxq_u32((uint32x4_t)first, (uint32x4_t)second));
}

/* A lane whose halves are a and b holds a + 256b, and should hold a + 100b: so 156b comes off. The
 * next step does the same with lanes twice as wide. */
INLINE struct numbers read_words(const uint64_t *words) {
    struct pair first = read_pair(words);
    struct pair second = read_pair(words + 2);
    uint16x8_t twos = (uint16x8_t)vpaddq_u8(first.digits, second.digits);
    uint32x4_t fours = (uint32x4_t)vmlsq_n_u16(twos, twos >> 8, 256 - 100);
    return (struct numbers){(lanes)vmlsq_n_u32(fours, fours >> 16, 65536 - 10000),
                            is_word_zero(first.others, second.others),
                            is_word_zero(first.sign, second.sign)};
}

INLINE void store_in_order(int32_t *cells, lanes values) {
    vst1q_s32(cells, (int32x4_t)values);
}

size_t scan_short_neon(struct scan *scan, int32_t *cells, size_t capacity) {
    return scan_short_vector(scan, cells, capacity);
}

size_t scan_point_zero_neon(struct scan *scan, int32_t *cells, size_t capacity) {
    return scan_point_zero_vector(scan, cells, capacity);
}

size_t scan_long_neon(struct scan *scan, int32_t *cells, size_t capacity) {
    return scan_long_vector(scan, cells, capacity);
}
