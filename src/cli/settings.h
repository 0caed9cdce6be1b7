/* The one table of settings, from which the flags, the variables and --help all come. */
#ifndef CLI_SETTINGS_H
#define CLI_SETTINGS_H

#include "server/config.h"

enum command { COMMAND_SERVE = 1, COMMAND_HEALTH = 2, COMMAND_SOLVE = 4 };

/* Fills in the settings that the command has, each from its flag among the words, if any,
 * else its variable, else its default. Complains of the first that is bad. */
bool settings_read(enum command command, int count, char **words, struct server_config *config);

void settings_print_help(void);

#endif
