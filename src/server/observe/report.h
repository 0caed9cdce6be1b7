/* A request's traces: its id, the metrics, and its line in the log. */
#ifndef SERVER_OBSERVE_REPORT_H
#define SERVER_OBSERVE_REPORT_H

#include "server/net/connection.h"

enum ending {
    ENDING_ANSWERED,
    ENDING_ABORTED,
    ENDING_TIMED_OUT,
    ENDING_SHED,     /* its response lay unread while others needed the memory */
    ENDING_OVERTAKEN /* the process exits while a solver still has its job */
};

/* The caller's id, or else one that is made up at the first call. */
const char *report_id(struct connection *connection);

void report_start(struct connection *connection);

/* Call it before the response leaves, so that a client who has its answer finds it counted, even
 * if another worker answers /metrics. */
void report_answer(struct connection *connection, unsigned status, size_t size);

/* Counts what a successful job has solved. Call it before the response leaves, too. */
void report_solved(struct connection *connection);

void report_end(struct connection *connection, enum ending ending);

#endif
