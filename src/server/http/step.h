/* Decides what a request does next. handler.c carries the decision out. */
#ifndef SERVER_HTTP_STEP_H
#define SERVER_HTTP_STEP_H

#include "server/http/cutoff.h"

enum action {
    ACTION_RECEIVE,           /* read on, and keep the bytes that arrive */
    ACTION_RUN_HERE,          /* do the job's next phase on this worker */
    ACTION_RUN_ON_JOB_THREAD, /* hand the rest of the job to a job thread */
    ACTION_WAIT,              /* for memory, in admission's queue */
    ACTION_REFUSE,            /* with a 503 */
    ACTION_REPLY              /* the job has its response or its problem */
};

struct step {
    enum action action;
    enum refusal refusal; /* only for ACTION_REFUSE */
};

/* `arriving` is the size of the piece of body that libmicrohttpd is offering, or 0.
 *
 * This function has side effects: it may mark the request as costly, and it may ask admission for
 * memory. It never touches the connection, and never runs the job. */
struct step next_step(struct request *request, size_t arriving);

#endif
