#include "server/net/drain.h"

#include "server/http/handoff.h"
#include "server/http/reply.h"
#include "server/http/request.h"
#include "server/net/sockets.h"

/* How long a drain waits for a new client to start its request, or for a last response to leave. */
#define GRACE (250 * MILLISECOND)
/* How long after drain-timeout a running job, which cannot be stopped, may still be answered. */
#define OVERTIME (750 * MILLISECOND)

static bool any_unsent(const struct worker *worker, enum state state) {
    const struct link *list = &worker->lifecycles.members[state];
    for (const struct link *link = list->next; link != list; link = link->next) {
        if (socket_unsent(connection_at(link)->fd) > 0) {
            return true;
        }
    }
    return false;
}

static bool is_busy(const struct worker *worker) {
    if (worker->connections == 0) {
        return false;
    }
    return worker->must_run || worker->doorbell.rung ||
           counter_read(&worker->metrics.totals[TOTAL_IN_FLIGHT]) > 0 ||
           worker->now < worker->last_arrival + GRACE || any_unsent(worker, STATE_IDLE) ||
           any_unsent(worker, STATE_CLOSING) || any_unsent(worker, STATE_LINGERING);
}

static void refuse_unless_running(struct connection *connection) {
    if (state_of(connection) != STATE_SOLVING || handoff_cancel(connection)) {
        request_refuse(connection, REFUSAL_SHUTTING_DOWN);
    }
}

/* Returns whether there is still time for what is left. */
static bool use_overtime(struct worker *worker) {
    worker->out_of_time_since = earlier(worker->out_of_time_since, worker->now);
    connections_visit(worker, STATE_UPLOAD_WAITING, refuse_unless_running);
    connections_visit(worker, STATE_JOB_WAITING, refuse_unless_running);
    connections_visit(worker, STATE_SOLVING, refuse_unless_running);
    const struct lifecycles *all = &worker->lifecycles;
    bool answering = lifecycles_any(all, STATE_SOLVING) || lifecycles_any(all, STATE_SOLVED) ||
                     lifecycles_any(all, STATE_SENDING);
    return worker->now < worker->out_of_time_since + (answering ? OVERTIME : GRACE);
}

bool drain_tend(struct worker *worker, nanoseconds *next) {
    enum phase phase = worker->service->phase;
    if (phase < PHASE_CLOSED) {
        return true;
    }
    *next = earlier(*next, worker->now + RECHECK_TIME);
    return (phase == PHASE_CLOSED || use_overtime(worker)) && is_busy(worker);
}

static void end_unfinished(struct connection *connection) {
    if (state_of(connection) != STATE_SOLVING) {
        request_cut_off(connection, ENDING_ABORTED);
        return;
    }
    struct problem problem;
    fail_refused(&problem, REFUSAL_SHUTTING_DOWN);
    reply_interrupt(connection, &problem);
    report_end(connection, ENDING_OVERTAKEN);
}

void drain_finish(struct worker *worker) {
    for (enum state state = STATE_HEAD; state_has_request(state); state++) {
        connections_visit(worker, state, end_unfinished);
    }
}
