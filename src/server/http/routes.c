#include "server/http/routes.h"

#include "base/span.h"

#define WEB_FILES "/web/"

const struct route_kind route_kinds[ROUTES] = {
    [ROUTE_SOLVE] = {"/min-hp", true, NULL},
    [ROUTE_BATCH] = {"/min-hp/batch", true, NULL},
    [ROUTE_HEALTH] = {"/healthz", false, NULL},
    [ROUTE_READY] = {"/readyz", false, NULL},
    [ROUTE_METRICS] = {"/metrics", false, NULL},
    [ROUTE_OPENAPI] = {"/openapi.yaml", false, "openapi.yaml"},
    [ROUTE_PLAYGROUND] = {"/", false, "index.html"},
    [ROUTE_WEB_FILE] = {WEB_FILES "{file}", false, NULL},
    [ROUTE_UNKNOWN] = {"other", false, NULL},
};

static const struct asset *asset_named(const char *name) {
    const struct asset *asset = assets;
    while (asset->name && strcmp(asset->name, name) != 0) {
        asset++;
    }
    return asset->name ? asset : NULL;
}

/* A client that takes the server for a proxy sends the whole URL. */
static const char *path_of(const char *target) {
    struct span url = span_of(target);
    if (!span_starts_any_case(url, "http://") && !span_starts_any_case(url, "https://")) {
        return target;
    }
    const char *path = strchr(strstr(target, "://") + strlen("://"), '/');
    return path ? path : "/";
}

enum route route_find(const char *target, const struct asset **asset) {
    const char *path = path_of(target);
    *asset = NULL;
    for (enum route route = 0; route < ROUTE_WEB_FILE; route++) {
        if (strcmp(path, route_kinds[route].path) == 0) {
            *asset = route_kinds[route].file ? asset_named(route_kinds[route].file) : NULL;
            return route;
        }
    }
    if (span_starts(span_of(path), WEB_FILES) && (strstr(path, ".js") || strstr(path, ".css"))) {
        *asset = asset_named(path + strlen(WEB_FILES));
    }
    return *asset ? ROUTE_WEB_FILE : ROUTE_UNKNOWN;
}

const char *asset_type(const struct asset *asset) {
    static const char *const types[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
    };
    for (size_t k = 0; k < COUNT_OF(types); k++) {
        if (strstr(asset->name, types[k][0])) {
            return types[k][1];
        }
    }
    return "application/yaml";
}
