#include "support/leniency.h"

#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

/* Both return the last byte of the token. */
static const char *judge_number(const char *at, struct leniency *found) {
    size_t length = strspn(at, DIGITS "+-.eE");
    const char *digits = at + (*at == '-');
    size_t whole = strspn(digits, DIGITS);
    bool bare_point = digits[whole] == '.' && strspn(digits + whole + 1, DIGITS) == 0;
    found->forbidden |= whole == 0 || (whole > 1 && *digits == '0') || bare_point;
    size_t mantissa = strspn(at, DIGITS "-.");
    found->inexact |=
        mantissa > 15 || (mantissa < length && labs(strtol(at + mantissa + 1, NULL, 10) / 2) > 100);
    return at + length - 1;
}

static const char *judge_string(const char *at, struct leniency *found) {
    for (at++; *at != '"'; at++) {
        found->forbidden |= (unsigned char)*at < ' ';
        found->not_ascii |= (unsigned char)*at > 127;
        if (*at == '\\' && *++at == 'u') {
            found->forbidden |= strspn(at + 1, DIGITS "abcdefABCDEF") < 4;
            found->inexact |= strncmp(at, "u0000", 5) == 0;
        }
    }
    return at;
}

struct leniency leniency_of(const char *text, size_t size) {
    struct leniency found = {0};
    int depth = 0;
    for (const char *at = text; at < text + size && !found.forbidden; at++) {
        depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
        found.forbidden =
            depth > 64 || *at == '\0' || ((unsigned char)*at < ' ' && !strchr("\t\n\r", *at));
        if (*at == '"') {
            at = judge_string(at, &found);
        } else if (*at == '-' || (*at >= '0' && *at <= '9')) {
            at = judge_number(at, &found);
        }
    }
    return found;
}
