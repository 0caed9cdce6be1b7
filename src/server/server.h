/* The HTTP service. */
#ifndef SERVER_SERVER_H
#define SERVER_SERVER_H

#include "server/config.h"

/* Serves until SIGTERM or SIGINT, and returns the exit status. Call it before any thread exists. */
int server_run(const struct server_config *wanted);

#endif
