/* The sizing rule: how much memory the process may come to use under its settings. */
#ifndef SERVER_PROCESS_SIZING_H
#define SERVER_PROCESS_SIZING_H

#include "server/config.h"

/* How many requests may wait if the container has memory enough; at least 1. */
size_t sizing_most_waiting(size_t max_connections);

size_t sizing_needed(const struct server_config *config);

/* Divides the container's memory: five eighths for requests, an eighth for waiting uploads, and the
 * rest for the program and connections. It only lowers defaults, and sets max_waiting. */
void sizing_fit(struct server_config *config);

#endif
