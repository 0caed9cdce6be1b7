/* The files and flags of `min-hp solve`. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "input/options.h"
#include "output/formats.h"

struct solve_options {
    char **files; /* with no file, or with "-", standard input is read */
    size_t file_count;
    struct options flags; /* the flags that are also query parameters */
    const struct format *format;
    const char *rules_file; /* its name, or NULL */
    bool lines;
    bool cases;
    bool strict;
    bool has_bounds;
    int64_t at_least;
    int64_t at_most;
    size_t max_memory;

    /* These own the lists that `flags` points to. */
    struct buffer tiles;
    struct buffer names;
    struct buffer file_tiles;
};

/* Reads the arguments, and moves the file names to the front of `words`. It prints an error and
 * returns false for wrong usage. Call options_free whatever the result. */
bool options_read(int count, char **words, struct solve_options *options);
void options_free(struct solve_options *options);

/* Prints the help for the flags that are also query parameters. */
void options_print_help(void);

/* Prints that --format svg takes only one grid, and returns false. */
bool complain_of_several_pictures(void);

#endif
