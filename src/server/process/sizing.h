/* The sizing rule: how much memory the process may come to use under its settings. */
#ifndef SERVER_PROCESS_SIZING_H
#define SERVER_PROCESS_SIZING_H

#include "server/config.h"

size_t sizing_needed(const struct server_config *config);

/* Divides the container's memory: five eighths for requests, and the rest for the program and
 * for connections with their sockets. It only lowers defaults. */
void sizing_fit(struct server_config *config);

#endif
