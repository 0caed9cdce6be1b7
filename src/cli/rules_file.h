/* The file that --rules names. */
#ifndef CLI_RULES_FILE_H
#define CLI_RULES_FILE_H

#include "cli/options.h"

/* Reads the file, and sets each rule that no flag has set. It prints an error and returns false if
 * the file cannot be used. */
bool rules_file_read(struct solve_options *options, const struct kernel *kernel);

#endif
