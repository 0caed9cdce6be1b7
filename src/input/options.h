/* The one table of the names that a request may use. The query, the flags, JSON, --help and the
 * messages all read it. Each level is read once, over a copy of the one before:
 *
 *     defaults <- query or flags <- batch <- item */
#ifndef INPUT_OPTIONS_H
#define INPUT_OPTIONS_H

#include "base/question.h"
#include "input/option_types.h"

/* Where a name may stand. The flags of `solve` are the names of IN_QUERY. */
enum scope {
    IN_RULES = 1,
    IN_REQUEST = 2, /* the body for one grid, or an item */
    IN_BATCH = 4,
    IN_QUERY = 8,
    IN_BATCH_QUERY = 16
};

/* The first rows have no form, since input.c and fields.c read their values. */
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

/* For a value that its reader has refused. `wanted` is the form's `as_text` or `as_json`. */
bool fail_option(struct span name, const char *wanted, const struct draft *draft,
                 struct problem *problem);

/* Gathers the names that one query or object should not have. Start one as {.names = buffer}. The
 * buffer must outlast the problem. */
struct unknown {
    struct buffer *names;
    size_t count;
};

void unknown_add(struct unknown *unknown, struct span name);

/* Fails if there are any. */
bool unknown_check(const struct unknown *unknown, enum scope scope, struct problem *problem);

/* query.c reads options that are given as text, in the query or as flags, one after another. Set
 * `options` and the draft's two buffers, zero the rest, and end with query_reader_finish. */
struct query_reader {
    struct options *options;
    struct draft draft;
    struct span earlier[MAX_OPTIONS]; /* the text that each was last given */
};

/* `name` is the option's as the caller spelled it. The text must be followed by a NUL, and outlast
 * the options. */
bool query_reader_take(struct query_reader *reader, const struct option_row *option,
                       struct span name, struct span text, struct problem *problem);
bool query_reader_finish(struct query_reader *reader, struct problem *problem);

typedef void parameter_taker(void *context, struct span name, struct span value);

/* A query stays where its owner has it, since a request may hold no memory before its turn. All
 * zero is none. */
struct query {
    void (*each)(void *source, parameter_taker *take, void *context); /* decoded, and in order */
    void *source;
    bool has_broken_escape;
};

/* Reads every parameter that the scope knows, and sets the problem to the first fault, or to
 * PROBLEM_NONE. Returns whether there are other parameters. */
bool query_read(const struct query *query, enum scope scope, struct query_reader *reader,
                struct problem *problem);

/* Fails for those others, unless they are ignored. */
bool query_check_names(const struct query *query, enum scope scope, struct names ignore,
                       struct unknown unknown, struct problem *problem);

/* ends.c sets the two rooms of a question that has all else, and sees that its `check` joins them.
 */
bool ends_locate(struct question *question, struct problem *problem);

/* ends.c: the room of an exit, or the last room if the exit cannot be found. */
struct room ends_guess_exit(minhp_grid grid, const struct rules *rules, struct end exit);

#endif
