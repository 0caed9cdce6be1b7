/* The words after a command. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "base/problem.h"
#include "base/span.h"

enum { EXIT_USAGE = 2 };

struct flag {
    struct span name;  /* without its dashes */
    const char *value; /* what follows `=`, or NULL */
};

/* False if the word does not start with two dashes. */
bool flag_parse(const char *word, struct flag *flag);

bool flag_is(const struct flag *flag, const char *name);

/* Unless the flag has a value, takes the word after *word. Complains if there is none. */
bool flag_take_value(struct flag *flag, char ***word);

/* Prints one line on standard error, and returns false. */
PRINTF_LIKE(1) bool complain(const char *format, ...);

bool complain_of_word(const char *word, const char *command);

/* Flushes standard output, and complains if anything written to it was lost. */
bool output_arrived(void);

#endif
