#include "server/http/handoff.h"

#include "job/price.h"
#include "server/http/turn.h"

#include <assert.h>

/* JOB_READ means that the answer is too costly for a worker. */
static enum job_status run_while_cheap(struct request *request) {
    const struct job_settings *settings = &request->service->config->job;
    enum job_status status = job_read(&request->job, settings);
    return status == JOB_READ && is_cheap_to_answer(&request->job)
               ? job_run(&request->job, settings)
               : status;
}

/* Acts on the outcome of a run. Returns whether the job is to run again now. A starved job asks for
 * more than it was refused, so that each run gets further than the last. */
static bool must_run_again(struct request *request, enum job_status status) {
    if (status == JOB_READ) {
        /* Any turn that it has is a cheap one, which must not last while it is with a solver. */
        admission_leave(&request->service->admission, &request->ticket);
        request->account.costly = true;
        return true;
    }
    if (status == JOB_STARVED) {
        size_t refused = request->account.refused;
        return turn_ask(request, PURPOSE_RERUN, refused + refused / 8);
    }
    admission_leave(&request->service->admission, &request->ticket);
    connection_enter(request->connection, STATE_SOLVED);
    return false;
}

void handoff_resume(struct request *request) {
    while (!request->account.costly) {
        if (!must_run_again(request, run_while_cheap(request))) {
            return;
        }
    }
    connection_enter(request->connection, STATE_SOLVING);
    solvers_submit(request->service->solvers, &request->task, &request->job,
                   &request->connection->all->doorbell);
}

void handoff_begin(struct request *request) {
    assert(request_state(request) == STATE_UPLOADING && request->is_whole);
    request->account.costly = !is_cheap_to_read(&request->job, request->record.bytes_in);
    handoff_resume(request);
}

void handoff_collect(struct request *request) {
    assert(request_state(request) == STATE_SOLVING);
    if (request->task.finished && must_run_again(request, request->task.status)) {
        handoff_resume(request);
    }
}
