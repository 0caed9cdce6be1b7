#ifndef SERVER_HTTP_ROUTES_H
#define SERVER_HTTP_ROUTES_H

#include "server/http/assets.h"

#include <stdbool.h>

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
