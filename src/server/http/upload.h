/* Takes in a request's body, as far as admission lets it. */
#ifndef SERVER_HTTP_UPLOAD_H
#define SERVER_HTTP_UPLOAD_H

#include "server/net/connection.h"

/* False, with the problem set, if a body of this size is too large to be taken at any time. */
bool upload_check_size(struct connection *connection, uint64_t size);

/* Returns whether it has dealt with the piece. If not, the request has been refused, or it waits
 * for its turn and libmicrohttpd must offer the piece again. */
bool upload_take(struct connection *connection, struct span piece);

/* For a waiting upload whose turn has come. */
void upload_resume(struct connection *connection);

/* For a waiting upload whose client has closed: whether part of the body is certainly missing. */
bool upload_is_cut_short(const struct connection *connection);

#endif
