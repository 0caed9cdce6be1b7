#include "server/http/turn.h"

#include "server/http/reply.h"

bool fail_refused(struct problem *problem, enum refusal refusal) {
    static const char *const reasons[] = {
        [REFUSAL_NO_MEMORY] = "There is no memory for this request right now",
        [REFUSAL_LINE_FULL] = "Too many requests are waiting for their turn already",
        [REFUSAL_STALLED] = "This upload stalled while other requests were waiting for memory",
        [REFUSAL_WAITED_TOO_LONG] = "This request's turn did not come within request-timeout",
        [REFUSAL_SHUTTING_DOWN] = "The server shut down before it could answer this request",
    };
    return fail(problem, PROBLEM_OVERLOADED, "%s. Try again shortly.", reasons[refusal]);
}

/* An unfinished upload is answered at once, since its client may never send the rest. */
void request_fail(struct request *request) {
    request_free(request);
    if (!request->is_whole) {
        reply_interrupt(request, &request->job.problem);
    }
    connection_enter(request->connection, request->is_whole ? STATE_SOLVED : STATE_CLOSING);
}

void request_refuse(struct request *request, enum refusal refusal) {
    fail_refused(&request->job.problem, refusal);
    request_fail(request);
}

static bool obey(struct request *request, enum standing standing) {
    if (standing == STANDING_LINE_FULL) {
        request_refuse(request, REFUSAL_LINE_FULL);
    } else if (standing == STANDING_IN_THE_WAY) {
        request_refuse(request, REFUSAL_NO_MEMORY);
    }
    return standing == STANDING_FREE || standing == STANDING_TURN;
}

bool turn_ask(struct request *request, enum purpose purpose, size_t need) {
    enum standing standing =
        admission_ask(&request->service->admission, &request->ticket, purpose, need);
    if (standing == STANDING_WAITING) {
        connection_enter(request->connection,
                         request->is_whole ? STATE_JOB_WAITING : STATE_UPLOAD_WAITING);
    }
    return obey(request, standing);
}

bool turn_has_come(struct request *request) {
    return obey(request, request->ticket.standing);
}
