/* Gets the job of a whole request run: by its worker while it is cheap, and by a solver once it
 * proves costly. Each function leaves the request solved, with the solvers, or waiting. */
#ifndef SERVER_HTTP_HANDOFF_H
#define SERVER_HTTP_HANDOFF_H

#include "server/http/request.h"

/* For the call of the handler that ends the body. */
void handoff_begin(struct request *request);

/* For a waiting job whose turn has come. */
void handoff_resume(struct request *request);

/* For a request in STATE_SOLVING: moves it on if its solver has finished. */
void handoff_collect(struct request *request);

#endif
