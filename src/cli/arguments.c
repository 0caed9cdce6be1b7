#include "cli/arguments.h"

#include "base/utf8.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>

bool flag_parse(const char *word, struct flag *flag) {
    if (!span_starts(span_of(word), "--")) {
        return false;
    }
    const char *end = word + strcspn(word, "=");
    *flag = (struct flag){{word + 2, end}, *end ? end + 1 : NULL};
    return true;
}

bool flag_is(const struct flag *flag, const char *name) {
    return span_is(flag->name, name);
}

bool flag_take_value(struct flag *flag, char ***word) {
    if (!flag->value && (*word)[1] && !span_starts(span_of((*word)[1]), "--")) {
        flag->value = *++*word;
    }
    return flag->value || complain("--%s needs a value.", excerpt_of(flag->name).text);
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
