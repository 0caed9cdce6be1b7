#include "cli/arguments.h"

#include "base/utf8.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>

int next_argument(struct arguments arguments) {
    const char *word = arguments.words[optind];
    if (!word) {
        return ARGUMENTS_END;
    }
    if (strcmp(word, "-") == 0) { /* musl's getopt_long would stop here */
        optarg = arguments.words[optind++];
        return OPERAND;
    }
    int found = getopt_long(arguments.count, arguments.words, "-:", arguments.flags, NULL);
    if (found == ARGUMENTS_END || found == OPERAND) {
        return found;
    }
    int index = (found == ':' ? optopt : found) - FIRST_FLAG;
    const char *name = index >= 0 ? arguments.flags[index].name : "";
    if (index < 0 || strcspn(word, "=") != strlen("--") + strlen(name)) {
        complain_of_word(word, arguments.words[0]);
        return BAD_ARGUMENT;
    }
    if (found == ':' || (optarg && !strchr(word, '=') && span_starts(span_of(optarg), "--"))) {
        complain("--%s needs a value.", name);
        return BAD_ARGUMENT;
    }
    return found;
}

bool complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("min-hp: ", stderr);
    vfprintf(stderr, format, arguments);
    fputs("\n", stderr);
    va_end(arguments);
    return false;
}

bool complain_of_word(const char *word, const char *command) {
    return complain("%s does not take `%s`. See min-hp --help.", command,
                    excerpt_of(span_of(word)).text);
}

bool output_arrived(void) {
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           complain("cannot write the output: %s.", strerror(errno));
}
