/* A request's side of admission: asking for a turn, and being refused. */
#ifndef SERVER_HTTP_TURN_H
#define SERVER_HTTP_TURN_H

#include "server/http/request.h"

/* Why a request gets a 503. */
enum refusal {
    REFUSAL_NO_MEMORY,
    REFUSAL_LINE_FULL,
    REFUSAL_STALLED,
    REFUSAL_WAITED_TOO_LONG,
    REFUSAL_SHUTTING_DOWN
};

/* Fills in the problem and returns false. */
bool fail_refused(struct problem *problem, enum refusal refusal);

/* Frees what the request holds, and answers with its job's problem. It may be in any state before
 * STATE_SOLVED, but no solver may have its job. */
void request_fail(struct request *request);

/* The same, with a 503 for its problem. */
void request_refuse(struct request *request, enum refusal refusal);

/* Returns whether the request may go on now. If not, it waits or has been refused. */
bool turn_ask(struct request *request, enum purpose purpose, size_t need);

/* The same for a request that has been waiting. */
bool turn_has_come(struct request *request);

#endif
