/* The HTTP routes, and the files that some of them serve. embed.sh writes the table of those files
 * during the build. */
#ifndef SERVER_HTTP_ROUTES_H
#define SERVER_HTTP_ROUTES_H

#include <stdbool.h>
#include <stddef.h>

struct asset {
    const char *name; /* without a directory; NULL ends the table */
    const unsigned char *bytes;
    size_t size;
    const char *tag; /* its ETag, with the quotes */
};

extern const struct asset assets[];

enum route {
    ROUTE_SOLVE,
    ROUTE_BATCH,
    ROUTE_HEALTH,
    ROUTE_READY,
    ROUTE_METRICS,
    ROUTE_OPENAPI,
    ROUTE_PLAYGROUND,
    ROUTE_WEB_FILE,
    ROUTE_UNKNOWN,
    ROUTES
};

struct route_kind {
    const char *path; /* also its name in logs and metrics */
    bool post;        /* or else it takes GET and HEAD */
    const char *file; /* the asset that it always serves, or NULL */
};

extern const struct route_kind route_kinds[ROUTES];

/* Sets *asset to the file that the route serves, or NULL. */
enum route route_find(const char *target, const struct asset **asset);

const char *asset_type(const struct asset *asset);

#endif
