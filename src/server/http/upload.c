#include "server/http/upload.h"

#include "server/http/request.h"
#include "server/net/sockets.h"
#include "server/net/worker.h"
#include "server/process/sizing.h"

#include <assert.h>

/* Any upload may send this much without a turn, so a client that stops early never holds one. */
enum { FREE_SIZE = 16 * 1024 };

bool upload_check_size(struct connection *connection, uint64_t size) {
    const struct service *service = connection->worker->service;
    struct problem *problem = &connection->request.job.problem;
    size_t most = service->config->job.max_body;
    if (size > most) {
        return fail_limit(problem, "max-body", most,
                          "The body is larger than %zu bytes. Send a smaller one, with fewer "
                          "blanks for instance, or raise max-body.",
                          most);
    }
    size_t capacity = buffer_capacity_for((size_t)size);
    return capacity <= budget_share(&service->budget, size > FREE_SIZE, capacity) ||
           fail_never_fits(problem, service->budget.limit);
}

/* A body of unknown size is guessed in a few large steps, since each new guess may mean a wait. */
static size_t guess_final_size(size_t size, size_t max_body) {
    size_t guess = LARGE_BODY;
    while (guess < size) {
        guess *= 16;
    }
    return guess < max_body ? guess : max_body;
}

static struct demand demand_of(const struct connection *connection, size_t size) {
    const struct request *request = &connection->request;
    size_t max_body = connection->worker->service->config->job.max_body;
    size_t final_size = request->promised ? request->promised : guess_final_size(size, max_body);
    return (struct demand){buffer_capacity_for(request->promised ? request->promised : size),
                           job_guess_from_size(&request->job, final_size)};
}

/* Returns whether it has a turn now. */
static bool get_turn(struct connection *connection, size_t size) {
    if (!request_ask(connection, demand_of(connection, size))) {
        request_refuse(connection, REFUSAL_LINE_FULL);
        return false;
    }
    if (connection->request.ticket.standing != STANDING_TURN) {
        connection_enter(connection, STATE_UPLOAD_WAITING);
        return false;
    }
    return true;
}

static bool has_lost_its_turn(const struct connection *connection) {
    enum standing standing = connection->request.ticket.standing;
    return (standing == STANDING_STALLED || standing == STANDING_EVICTED) &&
           pace_is_slow(&connection->request.pace, connection->worker->now);
}

/* An upload that is on trial or slow would waste a turn, so it uses free memory without one. A slow
 * one is evicted if that memory is needed. */
static bool needs_turn(const struct connection *connection) {
    const struct request *request = &connection->request;
    if (request->ticket.standing == STANDING_PAUSED) {
        return request->pace.verdict == PACE_PROVEN;
    }
    return request->account.costly && !has_lost_its_turn(connection);
}

static bool try_to_grow(struct request *request, size_t more) {
    request->account.refused = 0;
    request->job.body.bytes.failed = false;
    return buffer_reserve(&request->job.body.bytes, more);
}

/* If it returns false, the request has been refused or is waiting. */
static bool make_room(struct connection *connection, size_t more) {
    struct request *request = &connection->request;
    size_t size = request->job.body.bytes.size + more;
    bool looks_costly =
        size > LARGE_BODY || request_is_large(request) || job_looks_costly(&request->job);
    request->account.costly |= looks_costly && size > FREE_SIZE;
    if (needs_turn(connection) && !get_turn(connection, size)) {
        return false;
    }
    while (!try_to_grow(request, more)) {
        if (request->account.refused == 0 || account_is_hopeless(&request->account)) {
            request_refuse(connection, REFUSAL_NO_MEMORY);
            return false;
        }
        if (has_lost_its_turn(connection)) {
            request_refuse(connection, REFUSAL_TOO_SLOW);
            return false;
        }
        /* Others have taken more than they guessed, so it gives up any turn and asks again. */
        admission_mark(&connection->worker->service->admission, &request->ticket, STANDING_NONE);
        request->account.costly |= looks_costly;
        if (!get_turn(connection, size)) {
            return false;
        }
    }
    return true;
}

bool upload_take(struct connection *connection, struct span piece) {
    struct request *request = &connection->request;
    struct buffer *bytes = &request->job.body.bytes;
    size_t size = span_size(piece);
    if (state_of(connection) == STATE_UPLOADING && !request->promised &&
        !upload_check_size(connection, request->received + size)) {
        request_free(connection);
        connection_enter(connection, STATE_DISCARDING);
    }
    if (state_of(connection) == STATE_UPLOADING) {
        if (size > bytes->capacity - bytes->size && !make_room(connection, size)) {
            return false;
        }
        buffer_append(bytes, piece.at, size);
    }
    request->received += size;
    pace_count(&request->pace, size, connection->worker->now);
    return true;
}

void upload_resume(struct connection *connection) {
    assert(state_of(connection) == STATE_UPLOAD_WAITING);
    connection->request.pace.lap_started += connection->worker->now - connection->lifecycle.entered;
    connection_enter(connection, STATE_UPLOADING);
}

bool upload_is_cut_short(const struct connection *connection) {
    assert(state_of(connection) == STATE_UPLOAD_WAITING);
    const struct request *request = &connection->request;
    return request->received + LIBRARY_BUFFER + socket_unread(connection->fd) < request->promised;
}
