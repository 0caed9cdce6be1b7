/* The server's settings. One table in settings.c gives their flags, their variables and --help. */
#ifndef CLI_SETTINGS_H
#define CLI_SETTINGS_H

#include "server/config.h"

enum command { COMMAND_SERVE = 1, COMMAND_HEALTH = 2, COMMAND_SOLVE = 4 };

/* Fills in the settings that the command has. A flag wins over a variable, and a variable over the
 * default. It prints an error for the first bad value, and returns false. */
bool settings_read(enum command command, int count, char **words, struct server_config *config);

void settings_print_help(void);

/* values.c: the kinds of value that a setting can have. */
struct value_kind {
    bool (*parse)(const char *text, void *value);
    const char *placeholder; /* for --help */
    const char *expected;    /* follows "must be" in a complaint */
};

/* The comment beside each gives the type that `value` points to. A string is borrowed. */
extern const struct value_kind host_value;             /* const char * */
extern const struct value_kind port_value;             /* size_t */
extern const struct value_kind optional_port_value;    /* size_t, NO_PORT for none */
extern const struct value_kind threads_value;          /* size_t */
extern const struct value_kind count_value;            /* size_t */
extern const struct value_kind size_value;             /* size_t */
extern const struct value_kind bound_value;            /* int64_t */
extern const struct value_kind timeout_value;          /* nanoseconds */
extern const struct value_kind optional_timeout_value; /* nanoseconds, NEVER for none */
extern const struct value_kind delay_value;            /* nanoseconds */
extern const struct value_kind kernel_value;           /* const struct kernel * */
extern const struct value_kind origin_value;           /* const char *, NULL for none */
extern const struct value_kind level_value;            /* enum log_level */

#endif
