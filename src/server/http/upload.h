/* Takes in a request's body, as far as admission lets it. */
#ifndef SERVER_HTTP_UPLOAD_H
#define SERVER_HTTP_UPLOAD_H

#include "server/http/request.h"

/* A transfer is judged over this long. */
#define STALL_TIME (2 * SECOND)

/* False, with the problem set, if a body of this size is too large to be taken at any time. */
bool upload_check_size(struct request *request, uint64_t size);

/* Starts reading the body, or goes on with it after a wait. */
void upload_start(struct request *request);

/* Returns whether it has dealt with the piece. If not, the request has been refused, or it waits
 * for its turn and libmicrohttpd must offer the piece again. */
bool upload_take(struct request *request, struct span piece);

bool upload_has_stalled(const struct request *request);

/* For a waiting upload whose client has closed: whether part of the body is certainly missing. */
bool upload_is_cut_short(const struct request *request);

#endif
