/* The sizing rule: how much memory the process may come to use under its settings. */
#ifndef SERVER_PROCESS_SIZING_H
#define SERVER_PROCESS_SIZING_H

#include "server/config.h"

/* How many requests may wait if the container has memory enough; at least 1. */
size_t sizing_most_waiting(size_t max_connections);

size_t sizing_needed(const struct server_config *config);

/* Sets max_waiting, and lowers it and the settings that were left at their defaults until they fit
 * in the container's memory, as far as that is possible. */
void sizing_fit(struct server_config *config);

#endif
