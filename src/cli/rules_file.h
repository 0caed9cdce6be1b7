/* The file that --rules names, and the check of all rules before any grid is read. */
#ifndef CLI_RULES_FILE_H
#define CLI_RULES_FILE_H

#include "cli/options.h"
#include "input/json/document.h"

struct rules_file {
    struct budget budget;
    struct account account;
    struct body body;
    struct document document;
};

/* Reads the file, if the options name one, and lends it to their query. Complains if the file or a
 * rule's flag cannot be used. Close it whatever the result. */
bool rules_file_open(struct rules_file *file, struct solve_options *options,
                     const struct kernel *kernel);
void rules_file_close(struct rules_file *file);

#endif
