#ifndef INPUT_GZIP_H
#define INPUT_GZIP_H

#include "base/buffer.h"
#include "base/problem.h"

/* Puts every member in `out`, which must be empty. Its account also pays for the inflater. */
bool gzip_inflate(struct span packed, size_t max_size, struct buffer *out, struct problem *problem);

#endif
