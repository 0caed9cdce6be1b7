/* The words after `solve`. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "input/query.h"
#include "output/formats.h"

struct solve_options {
    char **files; /* none stands for standard input, as "-" does */
    size_t file_count;
    struct query query;
    const struct format *format;
    const char *rules_file; /* its name, or NULL */
    bool lines;
    bool cases;
    bool strict;
    int64_t at_least;
    int64_t at_most;
    size_t max_memory;
};

/* Moves the files to the front of the words. Complains of wrong usage. */
bool options_read(char **words, struct solve_options *options);

/* Returns false. */
bool complain_of_several_pictures(const struct format *format);

#endif
