/* The words after `solve`. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "input/options.h"
#include "output/formats.h"

struct solve_options {
    char **files; /* none stands for standard input, as "-" does */
    size_t file_count;
    struct options flags; /* those that a query has too */
    const struct format *format;
    const char *rules_file; /* its name, or NULL */
    bool lines;
    bool cases;
    bool strict;
    bool has_bounds;
    int64_t at_least;
    int64_t at_most;
    size_t max_memory;

    /* What `flags` points to. */
    struct buffer tiles;
    struct buffer names;
    struct buffer file_tiles;
};

/* Moves the files to the front of the words. Complains of wrong usage. Free the options
 * whatever the result. */
bool options_read(int count, char **words, struct solve_options *options);
void options_free(struct solve_options *options);

/* Lists the flags that a query has too. */
void options_print_help(void);

/* Returns false. */
bool complain_of_several_pictures(void);

#endif
