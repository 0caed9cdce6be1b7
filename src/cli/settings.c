#include "cli/settings.h"

#include "base/utf8.h"
#include "cli/arguments.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#define AT(member) offsetof(struct server_config, member)

static const struct setting {
    const char *name;
    const char *preset;
    const struct value_kind *kind;
    size_t offset;
    unsigned also; /* the commands other than serve that have it */
    const char *help;
} settings[] = {
    {"host", "127.0.0.1", &host_value, AT(host), COMMAND_HEALTH, "where to listen; :: is all"},
    {"port", "8080", &port_value, AT(port), COMMAND_HEALTH, "PORT also sets it; 0 picks one"},
    {"admin-port", "none", &optional_port_value, AT(admin_port), COMMAND_HEALTH,
     "for probes and /metrics alone"},
    {"threads", "auto", &threads_value, AT(threads), 0, "workers; auto is the usable CPUs"},
    {"kernel", "auto", &kernel_value, AT(job.kernel), COMMAND_SOLVE,
     "auto, avx2, neon or portable"},
    {"max-body", "64M", &size_value, AT(job.max_body), 0, "as sent, and once inflated"},
    {"max-memory", "512M", &size_value, AT(max_memory), 0, "for all requests together"},
    {"max-batch", "10000", &count_value, AT(job.max_batch), 0, "items in a batch"},
    {"max-connections", "10000", &count_value, AT(max_connections), 0, "further ones wait"},
    {"request-timeout", "30", &timeout_value, AT(request_timeout), 0,
     "to send, to wait, to read the answer"},
    {"idle-timeout", "130", &timeout_value, AT(idle_timeout), 0, "waiting for a request line"},
    {"max-connection-age", "none", &optional_timeout_value, AT(max_connection_age), 0,
     "then the next response closes it"},
    {"drain-delay", "0", &delay_value, AT(drain_delay), 0, "serving on once told to stop"},
    {"drain-timeout", "20", &timeout_value, AT(drain_timeout), 0, "then, for requests in flight"},
    {"cors-origin", "none", &origin_value, AT(cors_origin), 0, "whose pages may call, or *"},
    {"log-level", "info", &level_value, AT(log_level), 0, "info logs each request; warn, error"},
};

static bool has(enum command command, const struct setting *setting) {
    return command == COMMAND_SERVE || setting->also & command;
}

static bool read_flags(enum command command, int count, char **words, const char *given[]) {
    struct option flags[COUNT_OF(settings) + 1] = {0};
    const char **values[COUNT_OF(settings)];
    int known = 0;
    for (size_t k = 0; k < COUNT_OF(settings); k++) {
        if (has(command, &settings[k])) {
            flags[known] =
                (struct option){settings[k].name, required_argument, NULL, FIRST_FLAG + known};
            values[known++] = &given[k];
        }
    }
    int found = 0;
    while ((found = next_argument((struct arguments){count, words, flags})) >= FIRST_FLAG) {
        *values[found - FIRST_FLAG] = optarg;
    }
    const char *last = words[optind - 1];
    bool is_stray = found == OPERAND || strcmp(last, "--") == 0;
    return found != BAD_ARGUMENT && (!is_stray || complain_of_word(last, words[0]));
}

/* Empty counts as unset, since that is how Compose passes on a variable that has no value. */
static const char *variable(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static bool apply(const struct setting *setting, const char *text, struct server_config *config) {
    char source[32];
    snprintf(source, sizeof source, "%s%s", text ? "--" : "MINHP_", setting->name);
    for (char *at = source; !text && *at; at++) {
        *at = (char)(*at == '-' ? '_' : toupper(*at));
    }
    text = text ? text : variable(source);
    if (!text && setting->kind == &port_value) {
        snprintf(source, sizeof source, "PORT");
        text = variable(source);
    }
    config->max_memory_given |= text && setting->offset == AT(max_memory);
    config->max_connections_given |= text && setting->offset == AT(max_connections);
    text = text ? text : setting->preset;
    return setting->kind->parse(text, (char *)config + setting->offset) ||
           complain("%s is `%s`, but %s must be %s.", source, excerpt_of(span_of(text)).text,
                    setting->name, setting->kind->expected);
}

bool settings_read(enum command command, int count, char **words, struct server_config *config) {
    const char *given[COUNT_OF(settings)] = {0};
    *config = (struct server_config){0};
    if (words && !read_flags(command, count, words, given)) {
        return false;
    }
    for (size_t k = 0; k < COUNT_OF(settings); k++) {
        if (has(command, &settings[k]) && !apply(&settings[k], given[k], config)) {
            return false;
        }
    }
    return true;
}

void settings_print_help(void) {
    for (size_t k = 0; k < COUNT_OF(settings); k++) {
        const struct setting *setting = &settings[k];
        printf("  --%s %-*s %-10s %s\n", setting->name, 25 - (int)strlen(setting->name),
               setting->kind->placeholder, setting->preset, setting->help);
    }
}
