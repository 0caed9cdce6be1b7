#include "server/http/handoff.h"

#include "server/http/request.h"
#include "server/net/worker.h"

#include <assert.h>

/* The most that a worker spends on a job while its other connections stand still: about 0.5 ms. */
enum { CHEAP_EFFORT = 550000 };

/* A gzip job that takes a worker longer than OVERRUN starts a pause of this many times as long. */
#define OVERRUN (2 * MILLISECOND)
enum { PAUSE_PER_OVERRUN = 100 };

static enum job_status run_cheaply(struct connection *connection) {
    struct request *request = &connection->request;
    request->account.most_effort = CHEAP_EFFORT;
    return job_run(&request->job, &connection->worker->service->config->job);
}

/* Inflating cannot be interrupted, and crafted data takes many times what its size suggests. After
 * such a body the worker leaves gzip to the solvers for a while, which keeps the harm to a
 * hundredth of its time. */
static enum job_status run_in_place(struct connection *connection) {
    struct worker *worker = connection->worker;
    if (!connection->request.job.body.gzip) {
        return run_cheaply(connection);
    }
    nanoseconds started = clock_now();
    if (started < worker->inflates_again_at) {
        return JOB_COSTLY;
    }
    enum job_status status = run_cheaply(connection);
    nanoseconds taken = clock_now() - started;
    worker->inflates_again_at = taken > OVERRUN ? started + PAUSE_PER_OVERRUN * taken : 0;
    return status;
}

static void submit(struct connection *connection) {
    struct request *request = &connection->request;
    request->account.most_effort = 0;
    request->task.arrival.time = request->started;
    request->task.large = request_is_large(request);
    request->task.job = &request->job;
    request->task.owner = &connection->worker->doorbell;
    connection_enter(connection, STATE_SOLVING);
    solvers_submit(connection->worker->service->solvers, &request->task);
}

/* A job that ran out of memory asks for well over what it was refused, so that it seldom runs out a
 * second time. */
static struct demand demand_of(const struct connection *connection) {
    const struct request *request = &connection->request;
    size_t refused = request->account.refused;
    size_t guess = job_guess(&request->job, &connection->worker->service->config->job);
    if (refused == 0) {
        return (struct demand){account_held(&request->account), guess};
    }
    return (struct demand){refused + refused / 8, guess > 2 * refused ? guess : 2 * refused};
}

static void move_on(struct connection *connection, enum job_status status) {
    struct request *request = &connection->request;
    struct admission *admission = &connection->worker->service->admission;
    if (status == JOB_DONE) {
        admission_leave(admission, &request->ticket);
        connection_enter(connection, STATE_SOLVED);
        return;
    }
    if (status == JOB_STARVED) {
        admission_mark(admission, &request->ticket, STANDING_NONE);
    } else {
        request->account.costly = true;
    }
    if (!request_ask(connection, demand_of(connection))) {
        request_refuse_job(connection, REFUSAL_LINE_FULL);
    } else if (request->account.costly && request->ticket.standing == STANDING_TURN) {
        submit(connection);
    } else {
        /* If a cheap job got its turn at once, the doorbell has rung, and that will resume it. */
        connection_enter(connection, STATE_JOB_WAITING);
    }
}

void handoff_begin(struct connection *connection) {
    assert(state_of(connection) == STATE_UPLOADING);
    bool large = request_is_large(&connection->request);
    move_on(connection, large ? JOB_COSTLY : run_in_place(connection));
}

void handoff_resume(struct connection *connection) {
    assert(state_of(connection) == STATE_JOB_WAITING);
    if (connection->request.account.costly) {
        submit(connection);
    } else {
        move_on(connection, run_in_place(connection));
    }
}

void handoff_collect(struct connection *connection) {
    assert(state_of(connection) == STATE_SOLVING);
    if (connection->request.task.finished) {
        /* Time spent running does not count as waiting. */
        connection->lifecycle.wait_left += connection->request.task.run_time;
        move_on(connection, connection->request.task.status);
    }
}

bool handoff_cancel(struct connection *connection) {
    assert(state_of(connection) == STATE_SOLVING);
    return solvers_cancel(connection->worker->service->solvers, &connection->request.task);
}
