/* The kinds of value that a setting can have. */
#ifndef CLI_VALUES_H
#define CLI_VALUES_H

#include <stdbool.h>

struct value_kind {
    bool (*parse)(const char *text, void *value);
    const char *placeholder; /* for --help */
    const char *expected;    /* follows "must be" in a complaint */
};

/* Each is named with the type that `value` points to. A string stays the caller's. */
extern const struct value_kind host_value;    /* const char * */
extern const struct value_kind port_value;    /* size_t */
extern const struct value_kind threads_value; /* size_t */
extern const struct value_kind count_value;   /* size_t */
extern const struct value_kind size_value;    /* size_t */
extern const struct value_kind bound_value;   /* int64_t */
extern const struct value_kind timeout_value; /* nanoseconds */
extern const struct value_kind delay_value;   /* nanoseconds */
extern const struct value_kind kernel_value;  /* const struct kernel * */
extern const struct value_kind origin_value;  /* const char *, NULL for none */
extern const struct value_kind level_value;   /* enum log_level */

#endif
