/* Each takes the words after its name, up to a NULL, and returns the exit status. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

int solve_command(char **words);
int health_command(char **words);

#endif
