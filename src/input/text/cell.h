/* The cells of a line: where each one lies, and what it is worth. */
#ifndef INPUT_TEXT_CELL_H
#define INPUT_TEXT_CELL_H

#include "base/utf8.h"

/* As a separator, a space stands for any run of spaces and tabs. */
static inline bool is_any_separator(char byte) {
    return byte == ',' || byte == ';' || byte == '\t' || byte == ' ';
}

/* Padding is spaces, no-break spaces, and tabs unless those separate the cells. */
static inline struct span skip_padding(struct span text, char separator) {
    while (text.at < text.end) {
        if (*text.at == ' ' || (*text.at == '\t' && separator != '\t')) {
            text.at++;
        } else if (span_starts(text, UTF8_NO_BREAK_SPACE)) {
            text.at += strlen(UTF8_NO_BREAK_SPACE);
        } else {
            break;
        }
    }
    return text;
}

static inline struct span trim_padding(struct span text) {
    text = skip_padding(text, ' ');
    for (size_t length = 1; length > 0; text.end -= length) {
        size_t size = span_size(text);
        bool no_break = size >= 2 && memcmp(text.end - 2, UTF8_NO_BREAK_SPACE, 2) == 0;
        length = no_break ? 2 : size > 0 && is_blank(text.end[-1]);
    }
    return text;
}

/* The closing quote of the quoted text that starts here, or NULL. */
static inline const char *closing_quote(struct span text) {
    bool quote = text.at < text.end && (*text.at == '"' || *text.at == '\'');
    return quote ? memchr(text.at + 1, *text.at, span_size(text) - 1) : NULL;
}

/* Start one as {.rest = line, .separator = separator}. */
struct splitter {
    struct span rest;
    char separator;
    bool done;
    bool trailing; /* the line ended in a separator; known once it is done */
};

/* Takes the next cell, without its padding and quotes. False when none is left. */
bool cell_next(struct splitter *splitter, struct span *cell);

/* Stores the value and returns NULL, or returns the reason that follows the cell in a message. */
const char *text_cell_read(struct span cell, int32_t *value);

/* How many digits the text starts with. */
size_t count_digits(struct span text);

/* How many points or commas it has, if it is a number like 1.000 or -12,000,000; else 0. */
size_t text_cell_groups(struct span cell);

/* Whether it looks like a number of any kind, and so cannot be part of a title. */
bool text_cell_is_numeric(struct span cell);

#endif
