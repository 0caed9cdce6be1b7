/* A request, from its first line to its end. Only its worker touches it, except that admission has
 * its ticket, and that a solver has its task, job and account while it is in STATE_SOLVING. */
#ifndef SERVER_HTTP_REQUEST_H
#define SERVER_HTTP_REQUEST_H

#include "server/http/routes.h"
#include "server/http/service.h"
#include "server/net/connection.h"

#include <stdalign.h>

enum { POCKET_SIZE = 2048 };

/* An upload is asked for a quota of bytes every STALL_TIME. */
struct pace {
    nanoseconds since; /* when it last met its quota, or began to be read */
    size_t received;   /* the bytes that have come since then */
};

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
    bool is_whole;   /* all of its body has arrived */
    size_t promised; /* the Content-Length, or 0 */
    struct pace pace;
    struct account account;
    struct ticket ticket;
    struct task task;
    struct job job; /* it also holds the problem and the response of a request that needs no job */
    alignas(max_align_t) char pocket[POCKET_SIZE];
};

static inline struct request *request_on(struct connection *connection) {
    return (struct request *)(void *)connection->request;
}

static inline enum state request_state(const struct request *request) {
    return state_of(request->connection);
}

/* Begins a request whose first line has arrived. */
void request_begin(struct connection *connection, const char *target);

/* The caller's id, or else one that is made up at the first call. */
const char *request_id(struct request *request);

/* Frees the memory that it holds, and takes it out of admission. It may be called again. */
void request_free(struct request *request);

/* Counts and logs the request as ended. `code` is NULL unless something went wrong that its
 * response, if it has one, does not tell. */
void request_report(struct request *request, const char *code);

/* Ends the request with no further word to its client, and closes the connection. */
void request_cut_off(struct request *request, const char *code);

/* For when libmicrohttpd is done with the request, whether or not it has been reported. */
void request_end(struct connection *connection, bool completed);

#endif
