/* The table of all names that a request may use. The readers of the query, the flags and JSON all
 * use it, and so do --help and the error messages.
 *
 * Options are inherited. Each of these is read over a copy of the one to its left:
 *
 *     defaults <- query or flags <- batch <- item
 *
 * To add an option, give it a member in `struct options` (base/options.h) and a row in option_table
 * (options.c). The code that solves and writes finds its value in question->options.
 * If the option adds much work or output, count that in job/price.c and in check_answer_size.
 * A new rule must also be merged in input_read_rules. */
#ifndef INPUT_OPTIONS_H
#define INPUT_OPTIONS_H

#include "base/question.h"
#include "input/option_types.h"

/* The places where a name may stand. `solve` has a flag for each name in IN_QUERY. */
enum scope {
    IN_RULES = 1,
    IN_REQUEST = 2, /* the body for one grid, or an item */
    IN_BATCH = 4,
    IN_QUERY = 8,
    IN_BATCH_QUERY = 16
};

/* The first rows of the table. They have no type, because input.c and json/fields.c read their
 * values directly. */
enum { OPTION_DUNGEON, OPTION_GRID, OPTION_ITEMS, OPTION_ID, OPTION_RULES };

struct option_row {
    const char *name;
    unsigned scopes;
    const struct option_type *type;
    size_t offset; /* of its value in struct options */
    const char *help;
};

extern const struct option_row option_table[];
extern const size_t option_count;

/* The size of an array that has an entry for each row. The compiler says when to raise it. */
enum { MAX_OPTIONS = 24 };

/* NULL if none of these scopes has the name. */
const struct option_row *option_named(struct span name, unsigned scopes);

static inline void *option_value(const struct option_row *option, struct options *options) {
    return (char *)options + option->offset;
}

/* Reports a value that its reader has refused. `wanted` is the type's `as_text` or `as_json`. */
bool fail_option(struct span name, const char *wanted, const struct draft *draft,
                 struct problem *problem);

/* Collects the unknown names of one query or object. Initialise it as {.names = buffer}. The
 * problem will point into that buffer. */
struct unknown {
    struct buffer *names;
    size_t count;
};

void unknown_add(struct unknown *unknown, struct span name);

/* Fails with `unknown_field` if any name was collected. */
bool unknown_check(const struct unknown *unknown, enum scope scope, struct problem *problem);

/* query.c: reads options that come as text, from a query or from flags. Set `options` and the
 * draft's two buffers, and zero the rest. Call query_reader_take for each option, and then
 * query_reader_finish. */
struct query_reader {
    struct options *options;
    struct draft draft;
    struct span earlier[MAX_OPTIONS]; /* the last text of each option, to notice a repeat */
};

/* `name` is the option's as the caller spelled it. The text must be followed by a NUL, and outlast
 * the options. */
bool query_reader_take(struct query_reader *reader, const struct option_row *option,
                       struct span name, struct span text, struct problem *problem);
bool query_reader_finish(struct query_reader *reader, struct problem *problem);

typedef void parameter_taker(void *context, struct span name, struct span value);

/* Gives access to a query without copying it. A copy would take memory before the request has been
 * admitted. A zeroed struct is an empty query. */
struct query {
    /* Calls `take` for each decoded parameter, in order. */
    void (*each)(void *source, parameter_taker *take, void *context);
    void *source;
    bool has_broken_escape;
};

/* Reads every parameter that the scope knows, and sets the problem to the first fault, or to
 * PROBLEM_NONE. Returns whether there are other parameters. */
bool query_read(const struct query *query, enum scope scope, struct query_reader *reader,
                struct problem *problem);

/* Fails if the query has a parameter that is neither known nor ignored. */
bool query_check_names(const struct query *query, enum scope scope, struct names ignore,
                       struct unknown unknown, struct problem *problem);

/* ends.c: sets the question's start and exit, and checks that its `check` joins them. The question
 * must have its grid and options. */
bool ends_locate(struct question *question, struct problem *problem);

/* ends.c: the room of an exit, or the last room if the exit cannot be found. */
struct room ends_guess_exit(minhp_grid grid, const struct rules *rules, struct end exit);

#endif
