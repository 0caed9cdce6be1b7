/* Declares the commands, and has what they share: reading arguments and printing errors. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "base/problem.h"

#include <getopt.h>

enum { EXIT_USAGE = 2 };

/* The arguments from the command's name on, and the flags that the command knows. */
struct arguments {
    int count;
    char **words;
    const struct option *flags; /* the `val` of each is its index plus FIRST_FLAG */
};

enum { ARGUMENTS_END = -1, BAD_ARGUMENT = 0, OPERAND = 1, FIRST_FLAG = 256 };

/* Reads the next argument with getopt_long, which leaves a value or an operand in `optarg`. Unlike
 * getopt_long, it refuses an abbreviated flag, and a flag in the place of a value. It prints the
 * error before it returns BAD_ARGUMENT. */
int next_argument(struct arguments arguments);

/* Prints one line on standard error, and returns false. */
PRINTF_LIKE(1) bool complain(const char *format, ...);

bool complain_of_word(const char *word, const char *command);

/* Flushes standard output, and complains if anything written to it was lost. */
bool output_arrived(void);

/* Each takes the words from its name on, and returns the exit status. */
int solve_command(int count, char **words);
int health_command(int count, char **words);

#endif
