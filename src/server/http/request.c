#include "server/http/request.h"

#include "server/http/reply.h"
#include "server/net/worker.h"

#include <assert.h>

bool fail_refused(struct problem *problem, enum refusal refusal) {
    static const char *const reasons[] = {
        [REFUSAL_NO_MEMORY] = "There is no memory for this request right now",
        [REFUSAL_LINE_FULL] = "Too many requests are waiting for their turn already",
        [REFUSAL_TOO_SLOW] = "This upload fell below 1 MB a second while others needed its memory",
        [REFUSAL_WAITED_TOO_LONG] = "This request's turn did not come within request-timeout",
        [REFUSAL_SHUTTING_DOWN] = "The server shut down before it could answer this request",
    };
    return fail(problem, PROBLEM_OVERLOADED, "%s. Try again shortly.", reasons[refusal]);
}

void request_start(struct connection *connection) {
    struct worker *worker = connection->worker;
    struct request *request = &connection->request;
    assert(account_held(&request->account) == 0 && request->ticket.standing == STANDING_NONE);
    request->started = worker->now = clock_now();
    request->pace = pace_start(request->started);
    request->id[0] = request->trace_id[0] = request->method[0] = '\0';
    request->route = ROUTE_UNKNOWN;
    request->promised = request->received = request->response_size = 0;
    request->status = 0;
    request->account = (struct account){
        .budget = &worker->service->budget, .pocket = request->pocket, .pocket_left = POCKET_SIZE};
    ticket_start(&request->ticket, &request->account, &worker->doorbell, request->started);
    job_start(&request->job, &request->account);
    connection_enter(connection, STATE_HEAD);
    report_start(connection);
}

bool request_ask(struct connection *connection, struct demand demand) {
    struct service *service = connection->worker->service;
    size_t queued = request_is_large(&connection->request) ? solvers_large(service->solvers) : 0;
    return admission_ask(&service->admission, &connection->request.ticket, demand, queued);
}

void request_free(struct connection *connection) {
    job_free(&connection->request.job);
    admission_leave(&connection->worker->service->admission, &connection->request.ticket);
}

void request_refuse_job(struct connection *connection, enum refusal refusal) {
    request_free(connection);
    fail_refused(&connection->request.job.problem, refusal);
    connection_enter(connection, STATE_SOLVED);
}

/* It answers at once, since the client may be slow to send the rest of the body, or never do so. */
static void refuse_upload(struct connection *connection, enum refusal refusal) {
    struct job *job = &connection->request.job;
    request_free(connection);
    fail_refused(&job->problem, refusal);
    reply_interrupt(connection, &job->problem);
    report_end(connection, ENDING_ANSWERED);
    connection_enter(connection, STATE_CLOSING);
}

void request_refuse(struct connection *connection, enum refusal refusal) {
    enum state state = state_of(connection);
    assert(state == STATE_UPLOADING || state_is_suspended(state));
    if (state == STATE_UPLOADING || state == STATE_UPLOAD_WAITING) {
        refuse_upload(connection, refusal);
    } else {
        request_refuse_job(connection, refusal);
    }
}

void request_cut_off(struct connection *connection, enum ending ending) {
    assert(state_has_request(state_of(connection)));
    report_end(connection, ending);
    if (state_of(connection) == STATE_SENDING) {
        /* Only a reset makes the kernel drop its part of the response. Our buffer is freed later,
         * by request_end, since libmicrohttpd still points at it. */
        setsockopt(connection->fd, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0},
                   sizeof(struct linger));
    } else {
        request_free(connection);
    }
    connection_close(connection);
}

void request_end(struct connection *connection, enum ending ending) {
    assert(!state_is_suspended(state_of(connection)));
    request_free(connection);
    if (state_has_request(state_of(connection))) {
        connection->worker->now = clock_now();
        report_end(connection, ending);
        connection_enter(connection, STATE_IDLE);
    }
}
