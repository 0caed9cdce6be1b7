#include "server/http/pressure.h"

#include "server/http/handoff.h"
#include "server/http/reply.h"
#include "server/http/turn.h"
#include "server/http/upload.h"
#include "server/net/sockets.h"

/* The kernel sends more to a slow reader only once that has emptied a good part of its buffer. So a
 * silent client is given the time to read what it has been sent at 20 KB a second, up to a limit.
 */
#define READ_TIME_PER_BYTE INT64_C(50000)
#define MOST_READ_TIME (10 * SECOND)

static bool response_has_stalled(const struct connection *connection) {
    if (connection->all->now - connection->lifecycle.entered < STALL_TIME) {
        return false;
    }
    nanoseconds silence = socket_since_sent(connection->fd);
    nanoseconds read_time = (nanoseconds)socket_delivered(connection->fd) * READ_TIME_PER_BYTE;
    return silence > STALL_TIME && silence > earlier(read_time, MOST_READ_TIME);
}

static void end_if_stalled(struct connection *connection) {
    struct request *request = request_on(connection);
    if (account_held(&request->account) == 0 && request->ticket.standing == STANDING_FREE) {
        return; /* it is in nobody's way */
    }
    if (!admission_wants(&request->service->admission, &request->account)) {
        return;
    }
    if (state_of(connection) == STATE_SENDING && response_has_stalled(connection)) {
        request_cut_off(request, "shed");
    } else if (state_of(connection) == STATE_UPLOADING && upload_has_stalled(request)) {
        request_refuse(request, REFUSAL_STALLED);
        admission_note_stall(&request->service->admission);
    }
}

static void move_on_if_due(struct connection *connection) {
    struct request *request = request_on(connection);
    if (state_of(connection) == STATE_SOLVING) {
        handoff_collect(request);
    } else if (turn_has_come(request)) {
        (request->is_whole ? handoff_resume : upload_start)(request);
    }
}

/* Nothing tells a worker that another's request has begun to wait. So it keeps looking for as long
 * as it has a request that waits, or that could be in the way. */
static nanoseconds check_pressure(struct connections *all, struct desk *desk) {
    const struct lifecycles *states = &all->lifecycles;
    if (!lifecycles_any(states, STATE_UPLOADING) && !lifecycles_any(states, STATE_SENDING) &&
        !lifecycles_any(states, STATE_UPLOAD_WAITING) &&
        !lifecycles_any(states, STATE_JOB_WAITING)) {
        return NEVER;
    }
    if (all->now >= desk->next_pressure_check) {
        desk->next_pressure_check = all->now + RECHECK_TIME;
        if (desk->service->admission.waiting > 0) {
            connections_visit(all, STATE_UPLOADING, end_if_stalled);
            connections_visit(all, STATE_SENDING, end_if_stalled);
            admission_review(&desk->service->admission);
        }
    }
    return desk->next_pressure_check;
}

nanoseconds pressure_tend(struct connections *all, bool doorbell_rang) {
    if (doorbell_rang) {
        connections_visit(all, STATE_SOLVING, move_on_if_due);
        connections_visit(all, STATE_JOB_WAITING, move_on_if_due);
        connections_visit(all, STATE_UPLOAD_WAITING, move_on_if_due);
    }
    return check_pressure(all, all->context);
}

/* Takes the request's job back from the solvers, if they have it. False if it is running,
 * since that cannot be stopped. */
static bool withdraw(struct request *request) {
    return request_state(request) != STATE_SOLVING ||
           solvers_cancel(request->service->solvers, &request->task);
}

/* A client that has only closed its sending side may still be waiting for its answer. */
static bool is_abandoned(const struct request *request) {
    return socket_is_broken(request->connection->fd) ||
           (!request->is_whole && upload_is_cut_short(request));
}

/* A refused request is answered only at the end of its body, so it may have a problem already. */
static void fail_unfinished(struct request *request) {
    struct problem *problem = &request->job.problem;
    struct problem earlier_problem = *problem;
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
            request_refuse(request, REFUSAL_WAITED_TOO_LONG);
        }
    } else if (state == STATE_SOLVED || state == STATE_SENDING) {
        request_cut_off(request, "timed_out");
    } else {
        fail_unfinished(request);
        request_fail(request);
    }
}

/* A request whose job is running gets its 503 but is not freed, since its solver still uses it. */
static void abandon(struct request *request) {
    if (request_state(request) == STATE_SENDING) {
        request_cut_off(request, "aborted");
        return;
    }
    struct problem problem;
    fail_refused(&problem, REFUSAL_SHUTTING_DOWN);
    reply_interrupt(request, &problem);
    if (withdraw(request)) {
        request_free(request);
        connection_enter(request->connection, STATE_CLOSING);
    }
}

void pressure_interrupt(struct connection *connection, enum interruption interruption) {
    struct request *request = request_on(connection);
    if (interruption == INTERRUPTION_DEADLINE) {
        time_out(request);
    } else if (interruption == INTERRUPTION_EXIT) {
        abandon(request);
    } else if (is_abandoned(request) && withdraw(request)) {
        request_cut_off(request, "aborted");
    }
}
