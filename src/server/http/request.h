/* The state of one request. Only its worker touches it, with two exceptions. Admission changes its
 * ticket. And in STATE_SOLVING, a job thread has its task, its job and its account. */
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
    /* A request without a job, such as a probe, also keeps its problem and response here. */
    struct job job;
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

/* Frees the request's memory, and takes it out of admission. It may be called more than once. */
static inline void request_free(struct request *request) {
    job_free(&request->job);
    admission_leave(&request->service->admission, &request->ticket);
}

#endif
