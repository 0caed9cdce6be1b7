/* The files built into the binary. The build writes their table. */
#ifndef SERVER_HTTP_ASSETS_H
#define SERVER_HTTP_ASSETS_H

#include <stddef.h>

struct asset {
    const char *name; /* without a directory; NULL ends the table */
    const unsigned char *bytes;
    size_t size;
    const char *tag; /* its ETag, with the quotes */
};

extern const struct asset assets[];

#endif
