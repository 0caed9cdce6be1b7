#include "server/http/pressure.h"

#include "server/http/handoff.h"
#include "server/http/request.h"
#include "server/http/upload.h"
#include "server/net/sockets.h"

/* A slow reader shows progress only once it has emptied a good part of its socket's buffer. So it
 * gets the time to read what it has been sent at 20 KB a second, within these bounds. */
#define READ_TIME_PER_BYTE INT64_C(50000)
#define LEAST_READ_TIME (2 * SECOND)
#define MOST_READ_TIME (10 * SECOND)

static enum standing standing_of(const struct connection *connection) {
    return connection->request.ticket.standing;
}

static void mark(struct connection *connection, enum standing standing) {
    admission_mark(&connection->worker->service->admission, &connection->request.ticket, standing);
}

static bool response_has_stalled(const struct connection *connection) {
    if (connection->worker->now - connection->lifecycle.entered < LEAST_READ_TIME) {
        return false;
    }
    nanoseconds silence = socket_since_sent(connection->fd);
    nanoseconds read_time = (nanoseconds)socket_delivered(connection->fd) * READ_TIME_PER_BYTE;
    return silence > LEAST_READ_TIME && silence > earlier(read_time, MOST_READ_TIME);
}

/* While bytes lie unread in the socket, the delay is the worker's and not the client's. */
static bool upload_has_stalled(const struct connection *connection) {
    return pace_is_slow(&connection->request.pace, connection->worker->now) &&
           socket_unread(connection->fd) == 0;
}

static bool has_stalled(const struct connection *connection) {
    if (account_held(&connection->request.account) == 0 &&
        standing_of(connection) == STANDING_NONE) {
        return false; /* it is in nobody's way */
    }
    return state_of(connection) == STATE_UPLOADING ? upload_has_stalled(connection)
                                                   : response_has_stalled(connection);
}

/* Finding out that an upload is slow takes STALL_TIME. One that looks slow spends that time without
 * its turn, so that a whole line of them is tried side by side and not one after another. */
static bool looks_slow(const struct connection *connection) {
    const struct worker *worker = connection->worker;
    const struct pace *pace = &connection->request.pace;
    return pace->verdict != PACE_PROVEN &&
           pace_lap_time(pace, worker->now) > admission_patience(&worker->service->admission) &&
           socket_unread(connection->fd) == 0;
}

static void judge_transfer(struct connection *connection) {
    enum standing standing = standing_of(connection);
    if (standing == STANDING_STALLED || standing == STANDING_EVICTED) {
        return; /* it is judged again before it loses anything */
    }
    if (has_stalled(connection)) {
        mark(connection, STANDING_STALLED);
    } else if (standing == STANDING_TURN && looks_slow(connection) &&
               admission_pause(&connection->worker->service->admission,
                               &connection->request.ticket)) {
        pace_start_trial(&connection->request.pace, connection->worker->now);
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
            admission_review(admission, worker->now);
        }
        worker->next_pressure_check =
            worker->now + earlier(RECHECK_TIME, admission_patience(admission) / 2);
    }
    return worker->next_pressure_check;
}
