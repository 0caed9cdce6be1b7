/* Integers in decimal, written through a pointer into room that the caller has reserved. */
#ifndef BASE_DIGITS_H
#define BASE_DIGITS_H

#include <endian.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* A writer may change this many bytes, however short the number is. */
enum { DIGITS_ROOM = 20 };

#define DIGITS_GROUP UINT64_C(100000000)
#define DIGITS_ZEROS UINT64_C(0x3030303030303030)

/* The four digits of each number below 10000, as values from 0 to 9, the first in the low byte. */
extern const uint32_t digits_of_four[10000] __attribute__((visibility("hidden")));

/* The product divides by 10000, exactly for a value below DIGITS_GROUP. */
static inline uint64_t digits_of_eight(uint64_t value) {
    uint64_t upper = value * 109951163 >> 40;
    return digits_of_four[upper] | (uint64_t)digits_of_four[value - upper * 10000] << 32;
}

static inline void digits_store(char *at, uint64_t digits) {
    uint64_t text = htole64(digits | DIGITS_ZEROS);
    memcpy(at, &text, sizeof text);
}

/* For a value below DIGITS_GROUP. Leading zeros are shifted out, since a branch on the length
 * would often be mispredicted. */
static inline char *digits_put_short(char *at, uint64_t value) {
    uint64_t digits = digits_of_eight(value);
    size_t zero_bits = (size_t)__builtin_ctzll(digits | UINT64_C(1) << 56) & 56;
    digits_store(at, digits >> zero_bits);
    return at + 8 - zero_bits / 8;
}

/* The slow half of digits_put_unsigned. */
char *digits_put_long(char *at, uint64_t value);

/* Each returns the end of the number. */
static inline char *digits_put_unsigned(char *at, uint64_t value) {
    return __builtin_expect(value < DIGITS_GROUP, 1) ? digits_put_short(at, value)
                                                     : digits_put_long(at, value);
}

static inline char *digits_put(char *at, int64_t value) {
    *at = '-';
    return digits_put_unsigned(at + (value < 0), value < 0 ? 0 - (uint64_t)value : (uint64_t)value);
}

/* Counts the sign too. */
static inline size_t digits_length(int64_t value) {
    char text[DIGITS_ROOM];
    return (size_t)(digits_put(text, value) - text);
}

#endif
