/* Errors and warnings. A problem is an error that a caller gets, as in RFC 9457. */
#ifndef BASE_PROBLEM_H
#define BASE_PROBLEM_H

#include "base/span.h"

#include <stddef.h>
#include <stdint.h>

enum problem_code {
    PROBLEM_NONE,
    PROBLEM_EMPTY_BODY,
    PROBLEM_INVALID_JSON,
    PROBLEM_INVALID_ENCODING,
    PROBLEM_INVALID_FRAMING,
    PROBLEM_NOT_FOUND,
    PROBLEM_METHOD_NOT_ALLOWED,
    PROBLEM_TIMED_OUT,
    PROBLEM_TOO_LARGE,
    PROBLEM_UNSUPPORTED_MEDIA,
    PROBLEM_MISSING_FIELD,
    PROBLEM_DUPLICATE_FIELD,
    PROBLEM_UNKNOWN_FIELD,
    PROBLEM_NOT_A_GRID,
    PROBLEM_EMPTY_GRID,
    PROBLEM_RAGGED_GRID,
    PROBLEM_INVALID_CELL,
    PROBLEM_AMBIGUOUS_LAYOUT,
    PROBLEM_INVALID_OPTION,
    PROBLEM_NO_ROUTE,
    PROBLEM_OVERLOADED,
    PROBLEM_DRAINING,
    HTTP_PROBLEM_COUNT,
    PROBLEM_UNREADABLE_FILE = HTTP_PROBLEM_COUNT, /* of the command line only */
    PROBLEM_CODE_COUNT
};

struct problem_kind {
    const char *name;
    unsigned status;
    const char *title;
};

extern const struct problem_kind problem_kinds[PROBLEM_CODE_COUNT];

/* A problem's message must be true over HTTP, on the command line and in the playground. But the
 * advice can differ between them: one says `skip_rows=1`, and another `--skip-rows 1`. So a problem
 * carries a hint, and each of the three has its own table from hints to advice. */
enum hint {
    HINT_NONE,
    HINT_SEVERAL_GRIDS, /* several grids were sent in place of one */
    HINT_CONTEST_CASES,
    HINT_ONE_GRID, /* one grid was sent in place of a batch */
    HINT_CHANGED_ON_THE_WAY,
    HINT_GZIP,
    HINT_NOT_GZIP,
    HINT_SHELL_QUOTES,
    HINT_NOT_JSON, /* the body is not JSON, but its media type is */
    HINT_LABELS,   /* the fault may be in a title or in labels */
    HINT_CHOICES,
    /* None of the unknown names is one of our options, so `ignore` may drop them. */
    HINT_OWN_NAMES,
    HINT_QUERY_ONLY, /* a field has the name of an option that only the query takes */
    HINTS
};

extern const char *const hint_names[HINTS];

struct diagnosis {
    const char *cause; /* static */
    enum hint hint;
};

/* The most missing values or unknown names that one problem lists. */
enum { MOST_LISTED = 64 };

/* Stands for a row, offset or other number that does not apply. */
#define NOWHERE SIZE_MAX

struct place {
    size_t row;
    size_t col;
    size_t line; /* of a text grid, from 1 */
};

/* The options with which a caller can say how an ambiguous text is laid out. */
enum layout_option { LAYOUT_SKIP_ROWS, LAYOUT_SKIP_COLS, LAYOUT_EXIT, LAYOUT_OPTIONS };

extern const char *const layout_option_names[LAYOUT_OPTIONS];

/* The two values of such an option between which the caller must choose. One leaves the doubtful
 * part out, and the other keeps it as rooms. A choice that makes no sense is an empty string. */
struct choices {
    enum layout_option option;
    char leave_out[24];
    char keep[24];
};

/* If `code` is PROBLEM_NONE, the other members are not initialised. */
struct problem {
    enum problem_code code;
    struct place place;
    size_t offset; /* in the body; with `length`, the bytes that are at fault */
    size_t length;
    size_t limit;
    const char *limit_name; /* static, or NULL */
    enum hint hint;
    size_t reason_size; /* The length of `detail` without the advice for its hint, or NOWHERE. */
    struct choices choices; /* only for `ambiguous_layout` */
    /* The unknown names, each followed by a NUL. They lie in the input's `unknown_names`. */
    struct span fields;
    size_t missing_count;
    int32_t missing[MOST_LISTED]; /* the lowest stored values that a legend lacks, in order */
    char detail[512];
};

#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))

/* Each fills in the problem and returns false, so that a function can fail in one statement. */
PRINTF_LIKE(3) bool fail(struct problem *problem, enum problem_code code, const char *format, ...);

/* Like fail, but the detail starts with the place, as in "Row 1, column 2 ". */
PRINTF_LIKE(4)
bool fail_at(struct problem *problem, enum problem_code code, struct place place,
             const char *format, ...);

PRINTF_LIKE(4)
bool fail_limit(struct problem *problem, const char *name, size_t limit, const char *format, ...);

/* Adds a sentence to the detail. */
PRINTF_LIKE(2) void problem_add(struct problem *problem, const char *format, ...);

/* Sets the hint of a problem that has been filled in, and returns false. */
bool with_hint(struct problem *problem, enum hint hint);

/* The advice of one interface, such as HTTP or the command line. */
struct advice {
    const char *layout_options[LAYOUT_OPTIONS]; /* each option's spelling, such as "skip_rows=" */
    const char *hints[HINTS];
};

/* Adds the advice for the problem's hint, if there is any, and its choices. */
void problem_advise(struct problem *problem, const struct advice *advice);

bool fail_no_memory(struct problem *problem);
bool fail_never_fits(struct problem *problem, size_t max_memory);

enum { MAX_WARNINGS = 8 };

/* Each warning names a part of a text grid that was skipped. */
struct warnings {
    size_t count;
    char details[MAX_WARNINGS][224];
};

/* Adds a warning, unless the list is full. */
PRINTF_LIKE(2) void warn(struct warnings *warnings, const char *format, ...);

#endif
