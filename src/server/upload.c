#include "server/upload.h"

#include "server/request.h"
#include "server/sizing.h"
#include "server/sockets.h"
#include "server/worker.h"

/* A large upload sends this much before it needs a turn, so one that never starts gets none. */
enum { EARNEST_SIZE = 16 * 1024 };

/* The expected pace is 1 MB a second. Being ahead earns nothing, and old delays are forgiven. */
#define TIME_PER_BYTE INT64_C(1000)
#define LONGEST_LAG (STALL_TIME + STALL_TIME / 4)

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
    return capacity <= budget_share(&service->budget, size > LARGE_BODY, capacity) ||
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
                           job_guess_from_size(final_size, request->job.body.gzip)};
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

/* A cheap upload takes memory without asking, for as long as there is any. */
static bool make_room(struct connection *connection, size_t more) {
    struct request *request = &connection->request;
    struct buffer *bytes = &request->job.body.bytes;
    size_t size = bytes->size + more;
    request->account.costly =
        size > LARGE_BODY || (request->promised > LARGE_BODY && size > EARNEST_SIZE);
    for (bool needs_turn = request->account.costly; !needs_turn || get_turn(connection, size);
         needs_turn = true) {
        request->account.refused = 0;
        if (buffer_reserve(bytes, more)) {
            return true;
        }
        if (request->account.refused == 0 || account_is_hopeless(&request->account)) {
            request_refuse(connection, REFUSAL_NO_MEMORY);
            return false;
        }
        /* Others took more than their guesses, so any turn that it has is worth nothing. */
        admission_mark(&connection->worker->service->admission, &request->ticket, STANDING_NONE);
        bytes->failed = false;
    }
    return false;
}

static void count_piece(struct connection *connection, size_t size) {
    struct request *request = &connection->request;
    nanoseconds lag = earlier(upload_lag(connection), LONGEST_LAG);
    nanoseconds paid = earlier(lag, (nanoseconds)size * TIME_PER_BYTE);
    request->paid_until = connection->worker->now - lag + paid;
    request->received += size;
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
    count_piece(connection, size);
    return true;
}

void upload_resume(struct connection *connection) {
    connection->request.paid_until += connection->worker->now - connection->lifecycle.entered;
    connection_enter(connection, STATE_UPLOADING);
}

nanoseconds upload_lag(const struct connection *connection) {
    return connection->worker->now - connection->request.paid_until;
}

bool upload_is_cut_short(const struct connection *connection) {
    const struct request *request = &connection->request;
    return request->received + LIBRARY_BUFFER + socket_unread(connection->fd) < request->promised;
}
