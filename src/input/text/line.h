/* The lines of a text grid. */
#ifndef INPUT_TEXT_LINE_H
#define INPUT_TEXT_LINE_H

#include "base/span.h"

enum line_kind {
    LINE_BLANK,
    LINE_SEPARATORS, /* nothing else, as a spreadsheet writes an empty row */
    LINE_COMMENT,
    LINE_MARKUP, /* a code fence, or Excel's sep= line */
    LINE_CONTENT
};

struct line {
    struct span text;    /* without its line end and any comment */
    struct span comment; /* from its #; may be empty */
    enum line_kind kind;
    size_t number;  /* from 1 */
    bool has_digit; /* perhaps only in a comment */
    char declares;  /* the separator that a sep= line names; else 0 */
};

/* A place at the start of a line. */
struct lines {
    struct span rest;
    size_t passed; /* how many lie before it */
};

static inline bool is_line_end(char byte) {
    return byte == '\n' || byte == '\r';
}

/* Returns what follows the line end at the start of the text, if there is one. */
const char *skip_line_end(struct span text);

/* False when none is left. */
bool line_next(struct lines *lines, struct line *line);

/* The same, passing over all but LINE_CONTENT. */
bool line_next_content(struct lines *lines, struct line *line);

/* If the line ends within a cell in double quotes, extends it to the line where that cell closes.
 * `lines` must be just behind the line, and moves on with it. */
void line_join_quoted(struct lines *lines, struct line *line);

/* The last line of content that has a digit in it, or an empty span. */
struct span last_line_with_digit(struct span text);

/* The first of tab, semicolon and comma that it has outside quotes, or else a space. */
char line_separator(struct span line);

#endif
