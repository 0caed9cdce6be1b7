/* Writes integers in decimal, through a pointer into space that the caller has reserved. A table
 * answer holds millions of numbers, so they are copied from a list, three digits at a time. */
#ifndef BASE_DIGITS_H
#define BASE_DIGITS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* A writer may change this many bytes, however short the number is. */
enum { DIGITS_SPACE = 21 };

/* The digits of a number below 1000. Four bytes are copied faster than three, so a writer copies
 * one byte too many, and whatever comes next overwrites it. */
struct digit_group {
    char trimmed[3]; /* without leading zeros, as the first group of a number */
    uint8_t trimmed_length;
    char padded[4]; /* with leading zeros, as any later group, and then a comma */
};

extern const struct digit_group digit_groups[1000] __attribute__((visibility("hidden")));

/* Each function below returns the end of what it wrote. */
static inline char *digits_put_first_group(char *at, uint64_t value) {
    const struct digit_group *group = &digit_groups[value];
    memcpy(at, group, 4);
    return at + group->trimmed_length;
}

static inline char *digits_put_later_group(char *at, uint64_t value) {
    memcpy(at, digit_groups[value].padded, 4);
    return at + 3;
}

static inline bool digits_has_two_groups(uint64_t value) {
    return value >= 1000 && value < 1000000;
}

/* This leaves a comma in the byte that the result points to. A list of numbers can keep that
 * comma. */
static inline char *digits_put_two_groups(char *at, uint64_t value) {
    uint64_t thousands = (uint32_t)value / 1000;
    return digits_put_later_group(digits_put_first_group(at, thousands), value - 1000 * thousands);
}

/* The slow path of digits_put_unsigned, for a million or more. */
char *digits_put_long(char *at, uint64_t value);

static inline char *digits_put_unsigned(char *at, uint64_t value) {
    if (digits_has_two_groups(value)) {
        return digits_put_two_groups(at, value);
    }
    return value < 1000 ? digits_put_first_group(at, value) : digits_put_long(at, value);
}

static inline char *digits_put(char *at, int64_t value) {
    *at = '-';
    return digits_put_unsigned(at + (value < 0), value < 0 ? 0 - (uint64_t)value : (uint64_t)value);
}

/* Counts the sign too. */
static inline size_t digits_length(int64_t value) {
    char text[DIGITS_SPACE];
    return (size_t)(digits_put(text, value) - text);
}

#endif
