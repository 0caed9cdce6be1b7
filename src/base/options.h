/* The values of a request's options. input/options.c has the table of their names. */
#ifndef BASE_OPTIONS_H
#define BASE_OPTIONS_H

#include "base/rules.h"
#include "base/span.h"

enum format_id { FORMAT_JSON, FORMAT_TEXT, FORMAT_SVG, FORMATS };

/* The start or the exit, as the caller named it. */
struct end {
    enum { END_AT_CORNER, END_AT_PLACE, END_AT_TILE } kind;
    int32_t row; /* a negative row or column counts from the far side */
    int32_t col;
    int32_t tile;
};

/* The value of `ignore`: a sorted list of names. It borrows the list and the names. */
struct names {
    const struct span *list;
    size_t count;
};

/* The value of `skip_rows` or `skip_cols`. A given 0 differs from no value, since it tells the
 * reader that the grid has no labels. */
struct skip {
    size_t count; /* NOWHERE if the given value is not a count */
    bool given;
};

/* A zeroed struct holds the defaults. Lists and strings are borrowed from whatever read them. */
struct options {
    bool path;
    bool table;
    bool echo;
    enum format_id format;
    const char *check; /* the caller's own route as moves, or NULL */
    struct end start;
    struct end exit;
    struct rules rules;
    struct names ignore;
    struct skip skip_rows;
    struct skip skip_cols;
};

#endif
