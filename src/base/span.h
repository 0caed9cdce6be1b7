/* A span is a borrowed range of bytes. It may hold NUL bytes, and need not end in one. */
#ifndef BASE_SPAN_H
#define BASE_SPAN_H

#include <ctype.h>
#include <stdbool.h>
#include <string.h>
#include <strings.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static inline size_t at_most(size_t size, size_t limit) {
    return size < limit ? size : limit;
}

struct span {
    const char *at;
    const char *end;
};

static inline struct span span_of(const char *string) {
    return (struct span){string, string + strlen(string)};
}

static inline size_t span_size(struct span span) {
    return (size_t)(span.end - span.at);
}

static inline bool span_starts(struct span span, const char *prefix) {
    return span_size(span) >= strlen(prefix) && memcmp(span.at, prefix, strlen(prefix)) == 0;
}

static inline bool span_is(struct span span, const char *word) {
    return span_size(span) == strlen(word) && span_starts(span, word);
}

static inline bool span_starts_any_case(struct span span, const char *prefix) {
    return span_size(span) >= strlen(prefix) && strncasecmp(span.at, prefix, strlen(prefix)) == 0;
}

static inline bool span_is_any_case(struct span span, const char *word) {
    return span_size(span) == strlen(word) && span_starts_any_case(span, word);
}

/* Unlike strncasecmp, it does not stop at a NUL. */
static inline bool spans_match_any_case(struct span one, struct span other) {
    bool match = span_size(one) == span_size(other);
    for (size_t k = 0; match && k < span_size(one); k++) {
        match = tolower((unsigned char)one.at[k]) == tolower((unsigned char)other.at[k]);
    }
    return match;
}

/* The first place where `part` stands, or NULL. */
static inline const char *span_find(struct span span, const char *part) {
    return memmem(span.at, span_size(span), part, strlen(part));
}

/* Returns what precedes the mark, and moves the text past it. With no mark it returns the whole
 * text, and sets text->at to NULL. */
static inline struct span take_until(struct span *text, char mark) {
    const char *found = memchr(text->at, mark, span_size(*text));
    struct span part = {text->at, found ? found : text->end};
    text->at = found ? found + 1 : NULL;
    return part;
}

static inline bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

static inline bool is_letter(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}

static inline bool is_one_of(char byte, const char *set) {
    return byte != '\0' && strchr(set, byte);
}

/* The four kinds of white space that JSON allows. */
static inline bool is_blank(char byte) {
    return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t';
}

static inline const char *skip_blanks(const char *at, const char *end) {
    while (at < end && is_blank(*at)) {
        at++;
    }
    return at;
}

static inline struct span span_trim(struct span span) {
    span.at = skip_blanks(span.at, span.end);
    while (span.end > span.at && is_blank(span.end[-1])) {
        span.end--;
    }
    return span;
}

#endif
