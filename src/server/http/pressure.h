/* A worker's side of admission: it carries out the verdicts on its requests and, while anyone
 * waits, reports which of its clients hold memory without getting anywhere. */
#ifndef SERVER_HTTP_PRESSURE_H
#define SERVER_HTTP_PRESSURE_H

#include "server/net/worker.h"

/* Call it when the worker's doorbell has rung. */
void pressure_take_verdicts(struct worker *worker);

/* Call it after each run of the daemon. Returns when it next has something to do. */
nanoseconds pressure_tend(struct worker *worker);

#endif
