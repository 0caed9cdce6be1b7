/* Everything that can be wrong with a request, and the lesser things worth a warning. */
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

/* A problem states its cause in words that are true wherever it is read. If the remedy depends on
 * how the input came, it also has a hint, for which HTTP and the command line have their advice. */
enum hint {
    HINT_NONE,
    HINT_SEVERAL_GRIDS, /* where one is wanted */
    HINT_CONTEST_CASES,
    HINT_ONE_GRID, /* where a batch is wanted */
    HINT_CHANGED_ON_THE_WAY,
    HINT_GZIP,
    HINT_NOT_GZIP,
    HINT_SHELL_QUOTES,
    HINT_NOT_JSON, /* though it is labelled so */
    HINT_LABELS,   /* the fault may be in a title or in labels */
    HINT_CHOICES,
    HINT_OWN_NAMES,  /* none of the unknown names is ours, so they may be ignored */
    HINT_QUERY_ONLY, /* a field has the name of an option that only the query takes */
    HINTS
};

extern const char *const hint_names[HINTS];

struct diagnosis {
    const char *cause; /* static */
    enum hint hint;
};

/* Of the missing values or unknown names in one problem. */
enum { MOST_LISTED = 64 };

/* Marks a number that a problem does not carry. */
#define NOWHERE SIZE_MAX

struct place {
    size_t row;
    size_t col;
    size_t line; /* of a text grid, from 1 */
};

/* The options that can settle a doubt about a text's layout. */
enum layout_option { LAYOUT_SKIP_ROWS, LAYOUT_SKIP_COLS, LAYOUT_EXIT, LAYOUT_OPTIONS };

extern const char *const layout_option_names[LAYOUT_OPTIONS];

/* The values of that option that settle one doubt. A value that makes no sense is empty. */
struct choices {
    enum layout_option option;
    char leave_out[24];
    char keep[24];
};

/* Only `code` has a meaning while it is PROBLEM_NONE. */
struct problem {
    enum problem_code code;
    struct place place;
    size_t offset; /* in the body; with `length`, the bytes that are at fault */
    size_t length;
    size_t limit;
    const char *limit_name; /* static, or NULL */
    enum hint hint;
    size_t reason_size; /* how much of the detail precedes the advice for its hint, or NOWHERE */
    struct choices choices; /* only for `ambiguous_layout` */
    struct span fields;     /* unknown names, each with a NUL behind it; the job owns them */
    size_t missing_count;
    int32_t missing[MOST_LISTED]; /* the lowest stored values that a legend lacks, in order */
    char detail[512];
};

#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))

/* Each fills in the problem and returns false, so that a function can fail in one statement. */
PRINTF_LIKE(3) bool fail(struct problem *problem, enum problem_code code, const char *format, ...);

/* The detail starts with the place. */
PRINTF_LIKE(4)
bool fail_at(struct problem *problem, enum problem_code code, struct place place,
             const char *format, ...);

PRINTF_LIKE(4)
bool fail_limit(struct problem *problem, const char *name, size_t limit, const char *format, ...);

/* Adds a sentence to the detail. */
PRINTF_LIKE(2) void problem_add(struct problem *problem, const char *format, ...);

/* Sets the hint of a problem that has been filled in, and returns false. */
bool with_hint(struct problem *problem, enum hint hint);

/* How one way in, such as HTTP, words the remedies. */
struct advice {
    const char *layout_options[LAYOUT_OPTIONS]; /* each option as it is written, up to its value */
    const char *hints[HINTS];
};

/* Adds the advice for the problem's hint, if there is any, and its choices. */
void problem_advise(struct problem *problem, const struct advice *advice);

bool fail_no_memory(struct problem *problem);
bool fail_never_fits(struct problem *problem, size_t max_memory);

enum { MAX_WARNINGS = 8 };

/* Each tells of a part of a text that was skipped. */
struct warnings {
    size_t count;
    char details[MAX_WARNINGS][224];
};

/* A warning that finds the list full is dropped. */
PRINTF_LIKE(2) void warn(struct warnings *warnings, const char *format, ...);

#endif
