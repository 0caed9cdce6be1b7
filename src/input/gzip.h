/* Unpacks gzip, whole or piece by piece. It joins members, and ignores zero bytes after them. */
#ifndef INPUT_GZIP_H
#define INPUT_GZIP_H

#include "base/buffer.h"
#include "base/problem.h"

/* Fills `out`, which must be empty. Its account also pays for the inflater. */
bool gzip_inflate(struct span packed, size_t max_size, struct buffer *out, struct problem *problem);

struct inflater;

/* NULL for a lack of memory. */
struct inflater *inflater_new(void);
void inflater_free(struct inflater *inflater);

/* Inflates as much of `packed` as fits, moves it on, and returns the bytes made. For damaged data
 * or a lack of memory it also sets the problem. */
size_t inflater_run(struct inflater *inflater, struct span *packed, char *into, size_t room,
                    struct problem *problem);

/* For when no more input will come: fails if the last member is cut off. */
bool inflater_finish(const struct inflater *inflater, struct problem *problem);

#endif
