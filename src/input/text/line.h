/* Splits a text into lines, and a line into cells. */
#ifndef INPUT_TEXT_LINE_H
#define INPUT_TEXT_LINE_H

#include "base/span.h"
#include "base/utf8.h"

enum line_kind {
    LINE_BLANK,
    LINE_SEPARATORS,  /* only separators, as a spreadsheet writes an empty row */
    LINE_HASH,        /* it starts with #, and is a comment unless it could be a row */
    LINE_FENCE,       /* of Markdown */
    LINE_DECLARATION, /* Excel's sep= line */
    LINE_CONTENT
};

struct line {
    struct span text; /* without its line end; a quoted cell may hold others */
    enum line_kind kind;
    size_t number; /* from 1 */
    /* If it is false, the line holds no number. A line with quotes always counts as true. */
    bool may_have_digit;
    char declares; /* the separator that a sep= line names */
};

/* A place at the start of a line. */
struct lines {
    struct span rest;
    size_t passed; /* how many line ends lie before it */
};

static inline bool is_line_end(char byte) {
    return byte == '\n' || byte == '\r';
}

/* Returns what follows the line end at the start of the text, if there is one. \r\r\n is how
 * Python's csv module ends a line on Windows, in a file opened as text. */
static inline const char *skip_line_end(struct span text) {
    if (text.at == text.end || *text.at == '\n') {
        return text.at + (text.at < text.end);
    }
    return text.at + (span_starts(text, "\r\r\n") ? 3 : span_starts(text, "\r\n") ? 2 : 1);
}

/* Each returns false when no line is left. The second skips all but LINE_CONTENT. */
bool line_next(struct lines *lines, struct line *line);
bool line_next_content(struct lines *lines, struct line *line);

/* The first of tab, `;`, `|` and `,` that the line has outside quotes, or else a space. */
char line_separator(struct span line);

/* How the lines of one text are split into cells. */
struct division {
    char separator; /* a space stands for any run of spaces and tabs */
    size_t skipped; /* the cells at the left that are left out, whatever they hold */
    /* The cells of a row up to its last filled one, with the skipped ones. It is 0 while
     * unknown. */
    size_t width;
};

/* The line up to its comment, if it has one. */
struct span line_without_comment(struct span line, const struct division *division);

/* Initialise it as {line, separator}. */
struct splitter {
    struct span rest; /* `at` is NULL after the last cell */
    char separator;
};

/* Takes the next cell, without its padding and quotes. False when none is left. */
bool cell_next(struct splitter *splitter, struct span *cell);

/* An empty span if the line has no cell at that index. */
struct span cell_at_index(struct span line, char separator, size_t index);

/* A summary of a line's cells. The counts of numbers and words leave out the skipped cells. The
 * indexes start at the line's first cell. */
struct shape {
    size_t cells; /* with the empty ones */
    size_t first; /* the filled ones lie from here to before `end`; both are 0 if there are none */
    size_t end;
    size_t numbers;
    size_t words; /* the filled cells that are no numbers */
};

struct shape shape_of(struct span line, const struct division *division);

/* Stores the cell's value and returns NULL. For a bad cell it returns the reason, which follows the
 * cell in a message. */
const char *text_cell_read(struct span cell, int32_t *value);

/* Whether it looks like a number of any kind, even one that is no cell. */
bool text_cell_is_numeric(struct span cell);

/* Whether it starts with a digit, perhaps after a sign, as -2hp does. */
bool text_cell_starts_as_number(struct span cell);

/* How many points or commas it has, if it is a number like 1.000 or -12,000,000; else 0. */
size_t text_cell_groups(struct span cell);

/* How many digits the text starts with. */
size_t count_digits(struct span text);

#endif
