#include "server/http/cutoff.h"

#include "server/http/reply.h"
#include "server/net/daemon.h"
#include "server/net/sockets.h"

#include <assert.h>

static const struct {
    const char *name; /* in the log */
    const char *detail;
} refusals[] = {
    [REFUSAL_NO_MEMORY] = {"no_memory", "There is no memory for this request right now"},
    [REFUSAL_CHEAP_SHARE] = {"cheap_share", "The memory that is left is kept for small requests"},
    [REFUSAL_IN_THE_WAY] = {"in_the_way", "Another request needed the memory that this one held"},
    [REFUSAL_QUEUE_FULL] = {"queue_full", "Too many requests are waiting for memory already"},
    [REFUSAL_STALLED] = {"stalled",
                         "This upload stalled while other requests were waiting for memory"},
    [REFUSAL_WAITED_TOO_LONG] = {"waited_too_long",
                                 "This request's turn did not come within request-timeout"},
    [REFUSAL_SHUTTING_DOWN] = {"shutting_down",
                               "The server shut down before it could answer this request"},
};

bool fail_refused(struct request *request, struct problem *problem, enum refusal refusal) {
    request->record.refusal = refusals[refusal].name;
    return fail(problem, PROBLEM_OVERLOADED, "%s. Try again shortly.", refusals[refusal].detail);
}

/* An unfinished upload is answered at once, since its client may never send the rest. */
static void answer_with_problem(struct request *request) {
    request_free(request);
    if (!request->has_whole_body) {
        reply_interrupt(request, &request->job.problem);
    }
    connection_enter(request->connection, request->has_whole_body ? STATE_SOLVED : STATE_CLOSING);
}

void cutoff_refuse(struct request *request, enum refusal refusal) {
    fail_refused(request, &request->job.problem, refusal);
    answer_with_problem(request);
}

/* Ends the request and closes its connection, without sending anything more. */
static void hang_up(struct request *request, const char *code) {
    assert(state_has_request(request_state(request)));
    reply_report(request, code);
    if (request_state(request) == STATE_SENDING) {
        /* libmicrohttpd still points at the response, which is freed when it lets go. */
        socket_reset_on_close(request->connection->fd);
    } else {
        request_free(request);
    }
    connection_close(request->connection);
}

static bool has_stalled(struct request *request) {
    const struct connection *connection = request->connection;
    const struct record *record = &request->record;
    bool is_upload = state_of(connection) == STATE_UPLOADING;
    struct transfer transfer = {
        .is_upload = is_upload,
        .size = !is_upload        ? record->bytes_out
                : request->length ? request->length
                                  : record->bytes_in,
        .moved = is_upload ? record->bytes_in : socket_delivered(connection->fd),
        .timeout = request->service->config->request_timeout,
    };
    /* If the socket has unread bytes, or nothing left to send, then the worker is slow and not the
     * client. */
    return pace_is_stalled(&request->pace, transfer, connection->all->now) &&
           request->service->admission.waiting > 0 &&
           (is_upload ? socket_unread(connection->fd) == 0 : socket_unsent(connection->fd) > 0);
}

static void end_if_stalled(struct connection *connection) {
    struct request *request = request_on(connection);
    bool holds_memory =
        account_held(&request->account) > 0 || request->ticket.state != TICKET_UNRESERVED;
    if (!holds_memory || !has_stalled(request)) {
        return;
    }
    if (state_of(connection) == STATE_SENDING) {
        hang_up(request, "shed");
    } else {
        cutoff_refuse(request, REFUSAL_STALLED);
        admission_note_stall(&request->service->admission);
    }
}

/* A request on another worker may begin to wait at any time, and nothing tells this worker. So it
 * polls for as long as it has a transfer that could be in the way, or a request that waits. */
nanoseconds cutoff_stalled(struct connections *all) {
    struct handler *handler = all->context;
    const struct lifecycles *states = &all->lifecycles;
    if (!lifecycles_any(states, STATE_UPLOADING) && !lifecycles_any(states, STATE_SENDING) &&
        !lifecycles_any(states, STATE_UPLOAD_WAITING) &&
        !lifecycles_any(states, STATE_JOB_WAITING)) {
        return NEVER;
    }
    if (all->now >= handler->next_look) {
        handler->next_look = all->now + RECHECK_TIME;
        connections_visit(all, STATE_UPLOADING, end_if_stalled);
        connections_visit(all, STATE_SENDING, end_if_stalled);
        if (handler->service->admission.waiting > 0) {
            admission_review(&handler->service->admission);
        }
    }
    return handler->next_look;
}

/* Takes the request's job out of the job threads' queue, if it is there. Returns false if the job
 * is running, since it cannot be stopped. */
static bool withdraw(struct request *request) {
    return request_state(request) != STATE_SOLVING ||
           job_threads_cancel(request->service->job_threads, &request->task);
}

/* Sets the problem for a request that did not arrive in time. A bad request is answered only at the
 * end of its body, so it may have another problem already. The message then has both. */
static void fail_unfinished(struct request *request) {
    struct problem *problem = &request->job.problem;
    struct problem earlier_problem = *problem;
    if (is_on_admin_port(request)) {
        fail(problem, PROBLEM_TIMED_OUT,
             "The request had not all arrived after %g s, which is all that the admin port allows.",
             (double)request->connection->all->pool->request_timeout / SECOND);
        return;
    }
    fail(problem, PROBLEM_TIMED_OUT,
         "The request had not all arrived after request-timeout, which is %g s. %s%s",
         (double)request->service->config->request_timeout / SECOND,
         earlier_problem.code == PROBLEM_NONE
             ? "Send it faster or send less, with gzip for instance, or raise request-timeout."
             : "It also has another fault. ",
         earlier_problem.code == PROBLEM_NONE ? "" : earlier_problem.detail);
}

static void time_out(struct request *request) {
    enum state state = request_state(request);
    if (state_is_suspended(state)) {
        if (withdraw(request)) {
            cutoff_refuse(request, REFUSAL_WAITED_TOO_LONG);
        }
    } else if (state == STATE_SOLVED || state == STATE_SENDING) {
        hang_up(request, "timed_out");
    } else {
        fail_unfinished(request);
        answer_with_problem(request);
    }
}

/* Answers 503 because the server is about to exit. If a job thread is running the request's job,
 * the request is not freed. */
static void give_up_for_exit(struct request *request) {
    if (request_state(request) == STATE_SENDING) {
        hang_up(request, "aborted");
        return;
    }
    struct problem problem;
    fail_refused(request, &problem, REFUSAL_SHUTTING_DOWN);
    reply_interrupt(request, &problem);
    if (withdraw(request)) {
        request_free(request);
        connection_enter(request->connection, STATE_CLOSING);
    }
}

/* A client may close only its sending side, and still wait for its answer. So a close counts as
 * leaving only if the socket is broken, or if part of the body can no longer arrive. */
static bool is_abandoned(const struct request *request) {
    int fd = request->connection->fd;
    return socket_is_broken(fd) ||
           (!request->has_whole_body &&
            request->record.bytes_in + LIBRARY_BUFFER + socket_unread(fd) < request->length);
}

void cutoff_interrupt(struct connection *connection, enum interruption interruption) {
    struct request *request = request_on(connection);
    if (interruption == INTERRUPTION_DEADLINE) {
        time_out(request);
    } else if (interruption == INTERRUPTION_EXIT) {
        give_up_for_exit(request);
    } else if (is_abandoned(request) && withdraw(request)) {
        hang_up(request, "aborted");
    }
}
