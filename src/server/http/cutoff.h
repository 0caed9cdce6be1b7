/* The ways in which a request ends early: it is refused, it stalls, its time runs out, its client
 * leaves, or the server stops. */
#ifndef SERVER_HTTP_CUTOFF_H
#define SERVER_HTTP_CUTOFF_H

#include "server/http/request.h"

/* Why a request gets a 503. */
enum refusal {
    REFUSAL_NO_MEMORY,   /* the system had none, or the request could never fit */
    REFUSAL_CHEAP_SHARE, /* it turned costly while it held memory that is kept for cheap requests */
    REFUSAL_IN_THE_WAY,  /* it waited with memory that a request ahead of it could not do without */
    REFUSAL_QUEUE_FULL,
    REFUSAL_STALLED,
    REFUSAL_WAITED_TOO_LONG,
    REFUSAL_SHUTTING_DOWN
};

/* Fills in the problem, notes the reason for the log, and returns false. */
bool fail_refused(struct request *request, struct problem *problem, enum refusal refusal);

/* Frees the request's memory, and answers 503. The request may be in any state before STATE_SOLVED,
 * but no job thread may have its job. */
void cutoff_refuse(struct request *request, enum refusal refusal);

/* Ends the worker's stalled transfers, if any request is waiting for memory. Returns the time at
 * which to call it again. */
nanoseconds cutoff_stalled(struct connections *all);

/* Deals with a deadline, a hang-up or the server's exit. */
void cutoff_interrupt(struct connection *connection, enum interruption interruption);

#endif
