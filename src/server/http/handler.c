/* A request's way, from top to bottom: its first line, its head, its body, its job and its end.
 * Wherever it waits, move_on takes it up again. cutoff.c has the ways in which it ends early. */
#include "server/http/service.h"

#include "job/job.h"
#include "server/http/cutoff.h"
#include "server/http/head.h"
#include "server/http/reply.h"

#include <assert.h>

static void begin(struct connection *connection, const char *target) {
    struct desk *desk = connection->all->context;
    struct request *request = request_on(connection);
    assert(account_held(&request->account) == 0 && request->ticket.standing == STANDING_FREE);
    request->connection = connection;
    request->service = desk->service;
    request->reporter = &desk->reporter;
    request->started = connections_read_clock(connection->all);
    request->record = (struct record){.peer = connection->peer_name, .route = ROUTE_UNKNOWN};
    request->is_whole = false;
    request->account = (struct account){
        .budget = &desk->service->budget, .pocket = request->pocket, .pocket_left = POCKET_SIZE};
    ticket_start(&request->ticket, &request->account, &connection->all->doorbell, request->started);
    job_start(&request->job, &request->account);
    head_read_target(request, target);
    connection_enter(connection, STATE_HEAD);
    report_start(request->reporter);
}

/* The head. */

/* Whether a body of this size can be taken at any time. */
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

/* A client that asks before it uploads is spared an upload that would be turned away. */
static bool check_line(struct request *request, const struct head *head) {
    return !head->expects_continue || head->length <= LONGEST_CHEAP_BODY ||
           !admission_is_full(&request->service->admission) ||
           fail_refused(&request->job.problem, REFUSAL_LINE_FULL);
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
        (!has_job(request) || (check_size(request, head.length) && check_line(request, &head)));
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

/* Turns. Each of these returns whether the request may go on. If not, it waits or was refused. */

static bool obey(struct request *request, enum standing standing) {
    if (standing == STANDING_LINE_FULL || standing == STANDING_IN_THE_WAY) {
        cutoff_refuse(request,
                      standing == STANDING_LINE_FULL ? REFUSAL_LINE_FULL : REFUSAL_NO_MEMORY);
    }
    return standing == STANDING_FREE || standing == STANDING_TURN;
}

static bool ask_for_turn(struct request *request, enum purpose purpose, size_t need) {
    enum standing standing =
        admission_ask(&request->service->admission, &request->ticket, purpose, need);
    if (standing == STANDING_WAITING) {
        connection_enter(request->connection,
                         request->is_whole ? STATE_JOB_WAITING : STATE_UPLOAD_WAITING);
    }
    return obey(request, standing);
}

/* What a request took while it was cheap may be of the part that is kept for cheap ones. It must
 * not wait with that. */
static bool become_costly(struct request *request) {
    struct account *account = &request->account;
    bool holds_reserve = !account->costly && account_held(account) > 0 &&
                         account->budget->held > budget_ceiling(account->budget, true, 0);
    account->costly = true;
    if (holds_reserve) {
        cutoff_refuse(request, REFUSAL_NO_MEMORY);
    }
    return !holds_reserve;
}

/* The body. */

/* The memory to set aside for a body that has reached this size. If its final size is unknown, the
 * room doubles whenever it is used up. A costly one starts with a lot: with less, a crowd of them
 * would all be let in, fill the memory half sent, and have to finish one by one. */
static size_t room_wanted(const struct request *request, size_t size) {
    enum { FIRST_ROOM = 16 * 1024 * 1024 };
    if (request->promised) {
        return buffer_capacity_for(request->promised);
    }
    const struct server_config *config = request->service->config;
    size_t room = request->account.costly ? at_most(FIRST_ROOM, config->max_memory / 8) : 0;
    while (room < size) {
        room = room > 0 ? 2 * room : SHORT_BODY;
    }
    return buffer_capacity_for(at_most(room, config->job.max_body));
}

static bool try_to_grow(struct request *request, size_t more) {
    request->account.refused = 0;
    request->job.body.bytes.failed = false;
    return buffer_reserve(&request->job.body.bytes, more);
}

/* Only a costly upload asks before it takes memory, and not for its first few bytes, so that a
 * client that stops early never holds a turn. Any upload asks if it finds no memory. */
static bool make_room(struct request *request, size_t more) {
    size_t size = request->job.body.bytes.size + more;
    if (!is_cheap_to_read(&request->job, request->promised ? request->promised : size) &&
        !become_costly(request)) {
        return false;
    }
    size_t wanted = room_wanted(request, size);
    bool has_turn = request->ticket.standing == STANDING_TURN &&
                    request->ticket.costly == request->account.costly &&
                    request->ticket.need >= buffer_capacity_for(size);
    bool goes_on = !request->account.costly || size <= SHORT_BODY || has_turn ||
                   ask_for_turn(request, PURPOSE_UPLOAD, wanted);
    while (goes_on && !try_to_grow(request, more)) {
        if (request->account.refused == 0 || account_is_hopeless(&request->account)) {
            cutoff_refuse(request, REFUSAL_NO_MEMORY);
            return false;
        }
        goes_on = ask_for_turn(request, PURPOSE_UPLOAD, wanted);
    }
    return goes_on;
}

/* Returns whether it has dealt with the piece. If the request waits, libmicrohttpd offers that
 * piece again afterwards. */
static bool take_piece(struct request *request, const char *piece, size_t size) {
    struct buffer *bytes = &request->job.body.bytes;
    if (request_state(request) == STATE_UPLOADING && !request->promised &&
        !check_size(request, request->record.bytes_in + size)) {
        request_free(request);
        connection_enter(request->connection, STATE_DISCARDING);
    }
    if (request_state(request) == STATE_UPLOADING) {
        if (size > bytes->capacity - bytes->size && !make_room(request, size)) {
            return false;
        }
        buffer_append(bytes, piece, size);
    }
    request->record.bytes_in += size;
    return true;
}

/* The job. Its worker runs it while it is cheap, and a solver once it proves costly. */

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
    if (status == JOB_STARVED) {
        size_t refused = request->account.refused;
        return ask_for_turn(request, PURPOSE_RERUN, refused + refused / 8);
    }
    admission_leave(&request->service->admission, &request->ticket);
    if (status == JOB_READ) {
        return become_costly(request);
    }
    connection_enter(request->connection, STATE_SOLVED);
    return false;
}

/* A costly job whose body was too short to need a turn must not pass those that wait for theirs. So
 * it asks for one after the fact, for the body that it holds. */
static bool may_start_costly_job(struct request *request) {
    bool has_had_its_turn = request->ticket.costly;
    return has_had_its_turn || request->service->admission.waiting == 0 ||
           ask_for_turn(request, PURPOSE_UPLOAD, account_held(&request->account));
}

static void run_job(struct request *request) {
    while (!request->account.costly) {
        if (!must_run_again(request, run_while_cheap(request))) {
            return;
        }
    }
    if (may_start_costly_job(request)) {
        connection_enter(request->connection, STATE_SOLVING);
        solvers_submit(request->service->solvers, &request->task, &request->job,
                       &request->connection->all->doorbell);
    }
}

static enum MHD_Result take_end_of_body(struct request *request) {
    request->is_whole = true;
    if (request_state(request) == STATE_UPLOADING &&
        (is_cheap_to_read(&request->job, request->record.bytes_in) || become_costly(request))) {
        run_job(request);
    }
    return state_is_suspended(request_state(request)) ? MHD_YES : reply_send(request);
}

/* The end. libmicrohttpd is done with the request, whether or not that has been reported. */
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

/* What leads to each step: libmicrohttpd's calls, and the doorbell. */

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

static void move_on(struct connection *connection) {
    struct request *request = request_on(connection);
    bool is_due = state_of(connection) == STATE_SOLVING
                      ? request->task.finished && must_run_again(request, request->task.status)
                      : obey(request, request->ticket.standing);
    if (is_due) {
        (request->is_whole ? run_job : start_upload)(request);
    }
}

static nanoseconds tend(struct connections *all, bool doorbell_rang) {
    if (doorbell_rang) {
        connections_visit(all, STATE_SOLVING, move_on);
        connections_visit(all, STATE_JOB_WAITING, move_on);
        connections_visit(all, STATE_UPLOAD_WAITING, move_on);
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
