/* The ways in which a request can end, and the memory and turn that it holds until then. */
#ifndef SERVER_HTTP_REQUEST_H
#define SERVER_HTTP_REQUEST_H

#include "server/net/connection.h"
#include "server/observe/report.h"

/* Why a request gets a 503. */
enum refusal {
    REFUSAL_NO_MEMORY,
    REFUSAL_LINE_FULL,
    REFUSAL_TOO_SLOW,
    REFUSAL_WAITED_TOO_LONG,
    REFUSAL_SHUTTING_DOWN
};

/* Fills in the problem and returns false. */
bool fail_refused(struct problem *problem, enum refusal refusal);

/* A body over this size makes its request costly, whatever it holds. */
enum { LARGE_BODY = 256 * 1024 };

static inline bool request_is_large(const struct request *request) {
    return request->promised > LARGE_BODY || request->received > LARGE_BODY;
}

/* Begins a request whose first line has arrived. */
void request_start(struct connection *connection);

/* Asks admission for a turn, and returns false if too many wait already. */
bool request_ask(struct connection *connection, struct demand demand);

/* Frees the memory that it holds, and takes it out of admission. It may be called again. */
void request_free(struct connection *connection);

/* Answers 503 to a request that is uploading, waiting, or has been taken back from the solvers. */
void request_refuse(struct connection *connection, enum refusal refusal);

/* The same for one whose body is known to be whole. */
void request_refuse_job(struct connection *connection, enum refusal refusal);

/* Ends the request with no further word to its client, and closes the connection. */
void request_cut_off(struct connection *connection, enum ending ending);

/* For when libmicrohttpd is done with the request, whether or not it has been reported. */
void request_end(struct connection *connection, enum ending ending);

#endif
