/* Gets a whole request's job run: in place if it is cheap, and by a solver, in its turn, if not.
 * Each function that moves a request on leaves it solved, with the solvers, or waiting. */
#ifndef SERVER_HTTP_HANDOFF_H
#define SERVER_HTTP_HANDOFF_H

#include "server/net/connection.h"

/* For the call of the handler that ends the body. */
void handoff_begin(struct connection *connection);

/* For a waiting job whose turn has come. */
void handoff_resume(struct connection *connection);

/* For a request in STATE_SOLVING: moves it on if its solver has finished. */
void handoff_collect(struct connection *connection);

/* For a request in STATE_SOLVING: takes its job back, unless a solver has started it. If it returns
 * true, the caller must end the request. */
bool handoff_cancel(struct connection *connection);

#endif
