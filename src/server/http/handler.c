/* Leads a request through its life. This file follows that order: the request line, the headers,
 * the body, the job and the end.
 *
 * step.c decides what a request does next, and carry_on here acts on that. cutoff.c has the ways in
 * which a request ends early. */
#include "server/http/service.h"

#include "job/job.h"
#include "server/http/cutoff.h"
#include "server/http/head.h"
#include "server/http/reply.h"
#include "server/http/step.h"

#include <assert.h>

static void begin(struct connection *connection, const char *target) {
    struct handler *handler = connection->all->context;
    struct request *request = request_on(connection);
    assert(account_held(&request->account) == 0 && request->ticket.state == TICKET_UNRESERVED);
    request->connection = connection;
    request->service = handler->service;
    request->reporter = &handler->reporter;
    request->started = connections_read_clock(connection->all);
    request->record = (struct record){.peer = connection->peer_name, .route = ROUTE_UNKNOWN};
    request->has_whole_body = false;
    request->account = (struct account){.budget = &handler->service->budget};
    ticket_start(&request->ticket, &request->account, &connection->all->wakeup, request->started);
    job_start(&request->job, &request->account);
    head_read_target(request, target);
    connection_enter(connection, STATE_HEAD);
    report_start(request->reporter);
}

/* The head: the request line and the headers. */

/* Fails if a body of this size is too large even for an idle server. */
static bool check_size(struct request *request, uint64_t size) {
    const struct service *service = request->service;
    struct problem *problem = &request->job.problem;
    size_t most = service->config->job.max_body;
    if (size > most) {
        return fail_limit(problem, "max-body", most,
                          "The body is larger than %zu bytes. Send a smaller one, with fewer "
                          "blanks for instance, or raise max-body.",
                          most);
    }
    size_t capacity = buffer_capacity_for((size_t)size);
    bool costly = !is_cheap_to_read(&request->job, (size_t)size);
    return capacity <= budget_share(&service->budget, costly, capacity) ||
           fail_never_fits(problem, service->budget.limit);
}

/* A client that sends `Expect: 100-continue` waits before it uploads. If the queue is full, it gets
 * its 503 now, and saves the upload. */
static bool check_queue(struct request *request, const struct head *head) {
    return !head->expects_continue || head->length <= LONGEST_CHEAP_BODY ||
           !admission_is_full(&request->service->admission) ||
           fail_refused(request, &request->job.problem, REFUSAL_QUEUE_FULL);
}

static void start_upload(struct request *request) {
    pace_restart(&request->pace);
    connection_enter(request->connection, STATE_UPLOADING);
}

/* libmicrohttpd closes the connection after an answer that comes before the body's end. So a bad
 * request is answered early only if it sent `Expect: 100-continue`, or if its framing is at
 * fault. */
static enum MHD_Result take_head(struct request *request, const char *path, const char *method,
                                 const char *version) {
    struct head head;
    bool good =
        head_read(request, path, method, version, &head) &&
        (!has_job(request) || (check_size(request, head.length) && check_queue(request, &head)));
    if (!good && (head.expects_continue || request->job.problem.code == PROBLEM_INVALID_FRAMING)) {
        connection_close_after_response(request->connection);
        return reply_send(request);
    }
    if (good && has_job(request)) {
        start_upload(request);
    } else {
        connection_enter(request->connection, STATE_DISCARDING);
    }
    return MHD_YES;
}

/* The body and the job. */

static void run_next_phase(struct request *request) {
    request->job.must_stay_cheap = true;
    (request->job.is_read ? job_run : job_read)(&request->job, &request->service->config->job);
}

/* Acts on next_step until the request has to wait for its client, for memory or for a job thread.
 * Returns true if it has appended the piece to the body. The piece may be empty. */
static bool carry_on(struct request *request, struct span piece) {
    struct connection *connection = request->connection;
    for (;;) {
        struct step step = next_step(request, span_size(piece));
        switch (step.action) {
        case ACTION_RECEIVE:
            if (state_of(connection) != STATE_UPLOADING) {
                start_upload(request);
            }
            if (buffer_append(&request->job.body.bytes, piece.at, span_size(piece))) {
                return true;
            }
            break;
        case ACTION_RUN_HERE:
            run_next_phase(request);
            break;
        case ACTION_RUN_ON_JOB_THREAD:
            request->job.must_stay_cheap = false;
            connection_enter(connection, STATE_SOLVING);
            job_threads_submit(request->service->job_threads, &request->task, &request->job,
                               &connection->all->wakeup);
            return false;
        case ACTION_WAIT:
            connection_enter(connection,
                             request->has_whole_body ? STATE_JOB_WAITING : STATE_UPLOAD_WAITING);
            return false;
        case ACTION_REFUSE:
            cutoff_refuse(request, step.refusal);
            return false;
        case ACTION_REPLY:
            admission_leave(&request->service->admission, &request->ticket);
            connection_enter(connection, STATE_SOLVED);
            return false;
        }
    }
}

/* Returns true if the piece was kept or discarded. If the request has to wait, it returns false,
 * and libmicrohttpd offers the same piece again after the wait. */
static bool take_piece(struct request *request, const char *piece, size_t size) {
    if (request_state(request) == STATE_UPLOADING && !request->length &&
        !check_size(request, request->record.bytes_in + size)) {
        request_free(request);
        connection_enter(request->connection, STATE_DISCARDING);
    }
    if (request_state(request) == STATE_UPLOADING &&
        !carry_on(request, (struct span){piece, piece + size})) {
        return false;
    }
    request->record.bytes_in += size;
    return true;
}

static enum MHD_Result take_end_of_body(struct request *request) {
    request->has_whole_body = true;
    if (request_state(request) == STATE_UPLOADING) {
        carry_on(request, span_of(""));
    }
    return state_is_suspended(request_state(request)) ? MHD_YES : reply_send(request);
}

/* The end. libmicrohttpd is done with the request. This frees it, and logs it unless that has been
 * done. */
static void end(struct connection *connection, bool completed) {
    struct request *request = request_on(connection);
    assert(!state_is_suspended(state_of(connection)));
    if (!request->connection) {
        return; /* none was ever begun */
    }
    request_free(request);
    if (state_has_request(state_of(connection))) {
        connections_read_clock(connection->all);
        reply_report(request, completed && request->record.status != 0 ? NULL : "aborted");
        connection_enter(connection, STATE_IDLE);
    }
}

/* The two things that move a request on: a call from libmicrohttpd, and a wakeup from admission or
 * from a job thread. */

static enum MHD_Result advance(void *unused, struct MHD_Connection *http, const char *path,
                               const char *method, const char *version, const char *data,
                               size_t *size, void **context) {
    (void)unused;
    (void)http;
    struct request *request = request_on(*context);
    switch (state_of(*context)) {
    case STATE_HEAD:
        return take_head(request, path, method, version);
    case STATE_UPLOADING:
    case STATE_DISCARDING:
        if (*size == 0) {
            return take_end_of_body(request);
        }
        *size = take_piece(request, data, *size) ? 0 : *size;
        return request_state(request) == STATE_CLOSING ? MHD_NO : MHD_YES;
    case STATE_SOLVED:
        return reply_send(request);
    default:
        return MHD_NO;
    }
}

/* Resumes a suspended request if its job has finished, or if admission has answered. */
static void resume_if_due(struct connection *connection) {
    struct request *request = request_on(connection);
    bool is_due = state_of(connection) == STATE_SOLVING ? request->task.finished
                                                        : request->ticket.state != TICKET_WAITING;
    if (is_due) {
        carry_on(request, span_of(""));
    }
}

static nanoseconds tend(struct connections *all, bool was_woken) {
    if (was_woken) {
        connections_visit(all, STATE_SOLVING, resume_if_due);
        connections_visit(all, STATE_JOB_WAITING, resume_if_due);
        connections_visit(all, STATE_UPLOAD_WAITING, resume_if_due);
    }
    return cutoff_stalled(all);
}

const struct callbacks handler_callbacks = {
    .request_size = sizeof(struct request),
    .begin = begin,
    .advance = advance,
    .end = end,
    .interrupt = cutoff_interrupt,
    .tend = tend,
};
