/* A request, from its first line to its end. Only its worker touches it, except that admission has
 * its ticket, and that a solver has its task, job and account while it is in STATE_SOLVING. */
#ifndef SERVER_HTTP_REQUEST_H
#define SERVER_HTTP_REQUEST_H

#include "server/http/pace.h"
#include "server/http/routes.h"
#include "server/http/service.h"
#include "server/net/connection.h"

struct request {
    struct connection *connection;
    struct service *service;
    struct reporter *reporter;
    nanoseconds started;
    struct record record;
    const struct asset *asset; /* the file that its route serves, or NULL */
    bool nul_in_path;
    bool preflight;
    bool bad_coding; /* its Content-Encoding is not supported */
    bool has_whole_body;
    size_t length; /* the Content-Length, or 0 */
    struct pace pace;
    struct account account;
    struct ticket ticket;
    struct task task;
    struct job job; /* it also holds the problem and the response of a request that needs no job */
};

static inline struct request *request_on(struct connection *connection) {
    return (struct request *)(void *)connection->request;
}

static inline enum state request_state(const struct request *request) {
    return state_of(request->connection);
}

static inline bool is_on_admin_port(const struct request *request) {
    return request->connection->all->pool == &request->service->admin_pool;
}

static inline bool has_job(const struct request *request) {
    return route_kinds[request->record.route].post && !request->preflight;
}

/* Frees the memory that it holds, and takes it out of admission. It may be called again. */
static inline void request_free(struct request *request) {
    job_free(&request->job);
    admission_leave(&request->service->admission, &request->ticket);
}

#endif
