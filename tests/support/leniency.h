/* Finds, in a text that cJSON took, the spellings on which cJSON is no authority. */
#ifndef TESTS_LENIENCY_H
#define TESTS_LENIENCY_H

#include <stdbool.h>
#include <stddef.h>

struct leniency {
    bool forbidden; /* by RFC 8259 or the nesting limit */
    bool not_ascii; /* cJSON does not check UTF-8 */
    bool inexact;   /* a number that a double may round, or a key that \u0000 cuts short */
};

/* A NUL must follow the text. */
struct leniency leniency_of(const char *text, size_t size);

#endif
