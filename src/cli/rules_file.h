/* The file that --rules names. */
#ifndef CLI_RULES_FILE_H
#define CLI_RULES_FILE_H

#include "cli/options.h"

/* Gives the options each rule that the file has and no flag gave. Complains if it cannot be used.
 */
bool rules_file_read(struct solve_options *options, const struct kernel *kernel);

#endif
