#ifndef SERVER_REPLY_H
#define SERVER_REPLY_H

#include "server/service.h"

/* Queues the response for a request that has a problem, a solved job, or a route that needs none.
 * The bytes stay in the job's response, which must be freed only when the request has ended. */
enum MHD_Result reply_send(struct service *service, struct request *request);

#endif
