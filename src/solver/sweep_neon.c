/* The primitives of sweep_vector.h for 64-bit ARM. Two registers make up the eight lanes, so the
 * bits of the path are laid out as in every other kernel. */
#include <arm_neon.h>

typedef struct {
    int32x4_t low, high;
} vector;

#include "solver/sweep_vector.h"

INLINE vector all_lanes(int32_t value) {
    return (vector){vdupq_n_s32(value), vdupq_n_s32(value)};
}

INLINE vector load(const int32_t *from) {
    return (vector){vld1q_s32(from), vld1q_s32(from + 4)};
}

/* NEON has no masked load. */
INLINE int32x4_t load_up_to_four(const int32_t *from, size_t count) {
    if (count >= 4) {
        return vld1q_s32(from);
    }
    return (int32x4_t){from[0], count > 1 ? from[1] : 0, count > 2 ? from[2] : 0, 0};
}

INLINE vector load_first(const int32_t *from, size_t count) {
    return (vector){load_up_to_four(from, count),
                    count > 4 ? load_up_to_four(from + 4, count - 4) : vdupq_n_s32(0)};
}

INLINE void store(int32_t *to, vector values) {
    vst1q_s32(to, values.low);
    vst1q_s32(to + 4, values.high);
}

INLINE void store_wide(int64_t *to, vector values) {
    vst1q_s64(to, vmovl_s32(vget_low_s32(values.low)));
    vst1q_s64(to + 2, vmovl_high_s32(values.low));
    vst1q_s64(to + 4, vmovl_s32(vget_low_s32(values.high)));
    vst1q_s64(to + 6, vmovl_high_s32(values.high));
}

INLINE int32_t first_lane(vector values) {
    return vgetq_lane_s32(values.low, 0);
}

INLINE vector shift_in(vector values, int32_t last) {
    return (vector){vextq_s32(values.low, values.high, 1),
                    vextq_s32(values.high, vdupq_n_s32(last), 1)};
}

/* Two rounds of interleaving transpose four rows of four. */
INLINE int32x4x4_t transpose_quarter(int32x4_t a, int32x4_t b, int32x4_t c, int32x4_t d) {
    int32x4_t ac_left = vzip1q_s32(a, c);
    int32x4_t ac_right = vzip2q_s32(a, c);
    int32x4_t bd_left = vzip1q_s32(b, d);
    int32x4_t bd_right = vzip2q_s32(b, d);
    return (int32x4x4_t){{vzip1q_s32(ac_left, bd_left), vzip2q_s32(ac_left, bd_left),
                          vzip1q_s32(ac_right, bd_right), vzip2q_s32(ac_right, bd_right)}};
}

INLINE void transpose(vector rows[LANES]) {
    int32x4x4_t top_left = transpose_quarter(rows[0].low, rows[1].low, rows[2].low, rows[3].low);
    int32x4x4_t top_right =
        transpose_quarter(rows[0].high, rows[1].high, rows[2].high, rows[3].high);
    int32x4x4_t bottom_left = transpose_quarter(rows[4].low, rows[5].low, rows[6].low, rows[7].low);
    int32x4x4_t bottom_right =
        transpose_quarter(rows[4].high, rows[5].high, rows[6].high, rows[7].high);
#pragma GCC unroll 4
    for (size_t k = 0; k < LANES / 2; k++) {
        rows[k] = (vector){top_left.val[k], bottom_left.val[k]};
        rows[k + 4] = (vector){top_right.val[k], bottom_right.val[k]};
    }
}

INLINE vector minus(vector one, vector other) {
    return (vector){vsubq_s32(one.low, other.low), vsubq_s32(one.high, other.high)};
}

INLINE vector lesser(vector one, vector other) {
    return (vector){vminq_s32(one.low, other.low), vminq_s32(one.high, other.high)};
}

INLINE vector larger(vector one, vector other) {
    return (vector){vmaxq_s32(one.low, other.low), vmaxq_s32(one.high, other.high)};
}

INLINE vector is_equal(vector one, vector other) {
    return (vector){one.low == other.low, one.high == other.high};
}

INLINE vector is_greater(vector one, vector other) {
    return (vector){one.low > other.low, one.high > other.high};
}

INLINE vector either(vector mask, vector other_mask) {
    return (vector){vorrq_s32(mask.low, other_mask.low), vorrq_s32(mask.high, other_mask.high)};
}

INLINE vector zero_where(vector mask, vector values) {
    return (vector){vbicq_s32(values.low, mask.low), vbicq_s32(values.high, mask.high)};
}

INLINE vector infinite_where(vector mask, vector values) {
    int32x4_t infinite = vdupq_n_s32(INT32_MAX);
    return (vector){vbslq_s32((uint32x4_t)mask.low, infinite, values.low),
                    vbslq_s32((uint32x4_t)mask.high, infinite, values.high)};
}

/* Each lane keeps its own bit, and the lanes are added up. */
INLINE uint8_t bits_of(vector mask) {
    uint16x8_t narrow = vuzp1q_u16((uint16x8_t)mask.low, (uint16x8_t)mask.high);
    return (uint8_t)vaddvq_u16(narrow & (uint16x8_t){1, 2, 4, 8, 16, 32, 64, 128});
}

size_t minhp_sweep_neon(const struct sweep *sweep) {
    return sweep_in_lanes(sweep);
}
