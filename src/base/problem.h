/* Everything that can be wrong with a request, and the lesser things worth a warning. */
#ifndef BASE_PROBLEM_H
#define BASE_PROBLEM_H

#include <stdbool.h>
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
    PROBLEM_NOT_A_GRID,
    PROBLEM_EMPTY_GRID,
    PROBLEM_RAGGED_GRID,
    PROBLEM_INVALID_CELL,
    PROBLEM_INVALID_OPTION,
    PROBLEM_NO_ROUTE,
    PROBLEM_OVERLOADED,
    PROBLEM_DRAINING,
    PROBLEM_UNREADABLE_FILE, /* of the command line only */
    PROBLEM_CODE_COUNT
};

struct problem_kind {
    const char *name;
    unsigned status;
    const char *title;
};

extern const struct problem_kind problem_kinds[PROBLEM_CODE_COUNT];

/* Marks a number that a problem does not carry. */
#define NOWHERE SIZE_MAX

struct place {
    size_t row;
    size_t col;
    size_t line; /* of a text grid, from 1 */
};

/* Only `code` has a meaning while it is PROBLEM_NONE. */
struct problem {
    enum problem_code code;
    struct place place;
    size_t offset;
    size_t limit;
    const char *limit_name; /* static, or NULL */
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
void problem_add_advice(struct problem *problem, const char *advice);

bool fail_no_memory(struct problem *problem);
bool fail_never_fits(struct problem *problem, size_t max_memory);

enum { MAX_WARNINGS = 8 };

struct warnings {
    size_t count;
    struct warning {
        const char *code; /* static */
        char detail[224];
    } list[MAX_WARNINGS];
};

/* Adds a warning. If the list is full, a warning with a code other than the first one's replaces
 * the last repeat of that first code. Any other is dropped. */
PRINTF_LIKE(3) void warn(struct warnings *warnings, const char *code, const char *format, ...);

#endif
