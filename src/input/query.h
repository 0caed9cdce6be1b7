/* Options given as text beside the body: in the URL's query, or as flags. */
#ifndef INPUT_QUERY_H
#define INPUT_QUERY_H

#include "input/options.h"

/* Reads one option after another. Set `options` and the draft's two buffers, zero the rest, and
 * end with query_reader_finish. */
struct query_reader {
    struct options *options;
    struct draft draft;
    struct span earlier[OPTIONS]; /* the text that each was last given */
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

#endif
