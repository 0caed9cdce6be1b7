/* The parsers for the values of settings, such as ports, sizes and durations. */
#include "cli/settings.h"

#include "base/clock.h"
#include "cli/container.h"
#include "input/cells/kernels.h"
#include "server/net/listener.h"
#include "server/observe/log.h"

#include <errno.h>
#include <stdlib.h>

enum { MOST_THREADS = 1024, MOST_COUNT = 100000000, MOST_SECONDS = 1000000 };

/* Returns what follows the digits, or NULL if there are none or they exceed `most`. */
static const char *read_whole(const char *text, size_t most, size_t *value) {
    char *rest = NULL;
    unsigned long long whole = strtoull(text, &rest, 10);
    *value = (size_t)whole;
    return is_digit(*text) && whole <= most ? rest : NULL;
}

static bool parse_within(const char *text, size_t least, size_t most, size_t *value) {
    const char *rest = read_whole(text, most, value);
    return rest && *rest == '\0' && *value >= least;
}

static bool parse_host(const char *text, void *value) {
    struct address address;
    *(const char **)value = text;
    return address_parse(text, 0, &address);
}

static bool parse_port(const char *text, void *value) {
    return parse_within(text, 0, UINT16_MAX, value);
}

static bool parse_optional_port(const char *text, void *value) {
    *(size_t *)value = NO_PORT;
    return strcmp(text, "none") == 0 || parse_port(text, value);
}

static bool parse_threads(const char *text, void *value) {
    if (strcmp(text, "auto") == 0) {
        *(size_t *)value = usable_cpus();
        return true;
    }
    return parse_within(text, 1, MOST_THREADS, value);
}

static bool parse_count(const char *text, void *value) {
    return parse_within(text, 1, MOST_COUNT, value);
}

static bool parse_size(const char *text, void *value) {
    static const char *const units[] = {"", "K", "M", "G"};
    uint64_t most = SIZE_MAX / 4 < UINT64_C(1) << 40 ? SIZE_MAX / 4 : UINT64_C(1) << 40;
    size_t size = 0;
    const char *unit = read_whole(text, (size_t)most, &size);
    for (size_t k = 0; unit && k < COUNT_OF(units); k++) {
        if (strcasecmp(unit, units[k]) == 0 && size > 0 && size <= most >> 10 * k) {
            *(size_t *)value = size << 10 * k;
            return true;
        }
    }
    return false;
}

static bool parse_bound(const char *text, void *value) {
    char *rest = NULL;
    errno = 0;
    *(int64_t *)value = strtoll(text, &rest, 10);
    return *text >= '0' && *text <= '9' && *rest == '\0' && errno == 0;
}

static bool parse_delay(const char *text, void *value) {
    char *rest = NULL;
    double seconds = strtod(text, &rest);
    if (text[strspn(text, "0123456789.")] != '\0' || rest == text || *rest != '\0' ||
        seconds > MOST_SECONDS) {
        return false;
    }
    *(nanoseconds *)value = (nanoseconds)(seconds * (double)SECOND);
    return true;
}

static bool parse_timeout(const char *text, void *value) {
    return parse_delay(text, value) && *(nanoseconds *)value > 0;
}

static bool parse_optional_timeout(const char *text, void *value) {
    *(nanoseconds *)value = NEVER;
    return strcmp(text, "none") == 0 || parse_timeout(text, value);
}

static bool parse_kernel(const char *text, void *value) {
    const struct kernel *kernel = kernel_named(text);
    *(const struct kernel **)value = kernel;
    return kernel != NULL;
}

/* Browsers compare origins letter for letter, so one with a path or a final slash never matches. */
static bool parse_origin(const char *text, void *value) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyz0123456789+-._:[]";
    bool none = strcmp(text, "none") == 0;
    const char *host = strstr(text, "://");
    *(const char **)value = none ? NULL : text;
    return none || strcmp(text, "*") == 0 ||
           (host && host > text && text + strspn(text, letters) == host + 1 && host[3] != '\0' &&
            host[3 + strspn(host + 3, letters)] == '\0');
}

static bool parse_level(const char *text, void *value) {
    for (enum log_level level = LOG_INFO; level <= LOG_ERROR; level++) {
        if (strcasecmp(text, log_level_names[level]) == 0) {
            *(enum log_level *)value = level;
            return true;
        }
    }
    return false;
}

const struct value_kind host_value = {parse_host, "ADDRESS",
                                      "an IPv4 or IPv6 address, such as 127.0.0.1, 0.0.0.0 or ::"};
const struct value_kind port_value = {parse_port, "PORT", "a number from 0 to 65535"};
const struct value_kind optional_port_value = {parse_optional_port, "PORT",
                                               "none, or a number from 0 to 65535"};
const struct value_kind threads_value = {parse_threads, "N", "auto, or a number from 1 to 1024"};
const struct value_kind count_value = {parse_count, "N", "a number from 1 to 100000000"};
const struct value_kind size_value = {
    parse_size, "SIZE", "a whole number of bytes from 1 to 1024G, such as 65536, 512K, 64M or 2G"};
const struct value_kind bound_value = {parse_bound, "N", "a whole number of 0 or more, such as 20"};
const struct value_kind timeout_value = {
    parse_timeout, "SECONDS", "a number of seconds above 0 and up to 1000000, such as 30 or 0.5"};
const struct value_kind optional_timeout_value = {
    parse_optional_timeout, "SECONDS",
    "none, or a number of seconds above 0 and up to 1000000, such as 60"};
const struct value_kind delay_value = {parse_delay, "SECONDS",
                                       "a number of seconds from 0 to 1000000, such as 5 or 0.5"};
const struct value_kind kernel_value = {
    parse_kernel, "NAME",
    "auto, portable, or one that this processor has: avx2 on x86-64, neon on 64-bit ARM"};
const struct value_kind origin_value = {parse_origin, "ORIGIN",
                                        "none, * or one origin in lower case with no path or final "
                                        "slash, such as https://game.example"};
const struct value_kind level_value = {parse_level, "LEVEL", "info, warn or error"};
