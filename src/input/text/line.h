/* The lines of a text grid, and the cells of a line. */
#ifndef INPUT_TEXT_LINE_H
#define INPUT_TEXT_LINE_H

#include "base/span.h"

enum line_kind {
    LINE_BLANK,
    LINE_SEPARATORS, /* nothing else, as a spreadsheet writes an empty row */
    LINE_IGNORED,    /* a comment, a code fence or Excel's sep= line */
    LINE_CONTENT
};

struct line {
    struct span text; /* without its line end and any comment */
    enum line_kind kind;
    size_t number; /* from 1 */
    char declares; /* the separator that a sep= line names; else 0 */
};

/* Takes the line after *line, which starts all zero, off the text. False when none is left. */
bool line_next(struct span *text, struct line *line);

/* One of "\t;, ", where a space stands for any run of them. */
char line_separator(struct span line);

/* Start one as {line, separator}. */
struct splitter {
    struct span rest;
    char separator;
    bool done;
    bool trailing; /* the line ended in a separator; known once it is done */
};

/* Takes the next cell, without its padding and quotes. False when none is left. */
bool cell_next(struct splitter *splitter, struct span *cell);

#endif
