#include "server/pressure.h"

#include "server/handoff.h"
#include "server/request.h"
#include "server/sockets.h"
#include "server/upload.h"

/* Longer than for an upload, since TCP shows a slow reader's progress only in steps. */
#define RESPONSE_STALL_TIME (2 * SECOND)

static enum standing standing_of(const struct connection *connection) {
    return connection->request.ticket.standing;
}

static void mark(struct connection *connection, enum standing standing) {
    admission_mark(&connection->worker->service->admission, &connection->request.ticket, standing);
}

/* Bytes that lie unread are the worker's delay, not the client's. */
static bool upload_lags(const struct connection *connection, nanoseconds time) {
    return upload_lag(connection) > time && socket_unread(connection->fd) == 0;
}

static bool has_stalled(const struct connection *connection) {
    if (account_held(&connection->request.account) == 0) {
        return false;
    }
    if (state_of(connection) == STATE_UPLOADING) {
        return upload_lags(connection, STALL_TIME);
    }
    return connection->worker->now - connection->lifecycle.entered > RESPONSE_STALL_TIME &&
           socket_since_sent(connection->fd) > RESPONSE_STALL_TIME;
}

static void judge_transfer(struct connection *connection) {
    const struct admission *admission = &connection->worker->service->admission;
    enum standing standing = standing_of(connection);
    if (standing == STANDING_STALLED || standing == STANDING_EVICTED) {
        return; /* it is judged again before it loses anything */
    }
    if (has_stalled(connection)) {
        mark(connection, STANDING_STALLED);
    } else if (standing == STANDING_TURN &&
               upload_lags(connection, admission_patience(admission))) {
        mark(connection,
             account_held(&connection->request.account) > 0 ? STANDING_PAUSED : STANDING_NONE);
    }
}

static void evict_if_asked(struct connection *connection) {
    if (standing_of(connection) != STANDING_EVICTED) {
        return;
    }
    if (!has_stalled(connection)) {
        mark(connection, STANDING_NONE);
    } else if (state_of(connection) == STATE_UPLOADING) {
        request_refuse(connection, REFUSAL_TOO_SLOW);
    } else {
        request_cut_off(connection, ENDING_SHED);
    }
}

static void end_wait_if_due(struct connection *connection) {
    enum standing standing = standing_of(connection);
    if (standing == STANDING_EVICTED) {
        request_refuse(connection, REFUSAL_NO_MEMORY);
    } else if (standing == STANDING_TURN && state_of(connection) == STATE_UPLOAD_WAITING) {
        upload_resume(connection);
    } else if (standing == STANDING_TURN) {
        handoff_resume(connection);
    }
}

void pressure_take_verdicts(struct worker *worker) {
    connections_visit(worker, STATE_UPLOADING, evict_if_asked);
    connections_visit(worker, STATE_SENDING, evict_if_asked);
    connections_visit(worker, STATE_UPLOAD_WAITING, end_wait_if_due);
    connections_visit(worker, STATE_JOB_WAITING, end_wait_if_due);
}

static bool is_concerned(const struct lifecycles *all) {
    return lifecycles_any(all, STATE_UPLOADING) || lifecycles_any(all, STATE_SENDING) ||
           lifecycles_any(all, STATE_UPLOAD_WAITING) || lifecycles_any(all, STATE_JOB_WAITING);
}

/* Nothing tells a worker that another's request has begun to wait, so it keeps looking for as long
 * as it has a request that could be in the way. */
nanoseconds pressure_tend(struct worker *worker) {
    struct admission *admission = &worker->service->admission;
    if (!is_concerned(&worker->lifecycles)) {
        return NEVER;
    }
    if (worker->now >= worker->next_pressure_check) {
        if (admission->waiting > 0) {
            connections_visit(worker, STATE_UPLOADING, judge_transfer);
            connections_visit(worker, STATE_SENDING, judge_transfer);
            admission_review(admission);
        }
        worker->next_pressure_check =
            worker->now + earlier(RECHECK_TIME, admission_patience(admission) / 2);
    }
    return worker->next_pressure_check;
}
