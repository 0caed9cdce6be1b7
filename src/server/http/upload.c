#include "server/http/upload.h"

#include "job/price.h"
#include "server/http/turn.h"
#include "server/net/daemon.h"
#include "server/net/sockets.h"

#include <assert.h>

enum { FIRST_ROOM = 16 * 1024 * 1024 };

bool upload_check_size(struct request *request, uint64_t size) {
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

/* The memory to set aside for a body that has reached this size. If its final size is unknown, the
 * room doubles whenever it is used up. A costly one starts with a lot: with less, a crowd of them
 * would all be let in, fill the memory half sent, and have to finish one by one. */
static size_t room_wanted(const struct request *request, size_t size) {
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

/* Only a costly upload asks before it takes memory, and not for its first few bytes: a short body
 * then needs no turn, and a client that stops early never holds a turn. Any upload
 * asks if it finds no memory. If this returns false, the request waits or has been refused. */
static bool make_room(struct request *request, size_t more) {
    size_t size = request->job.body.bytes.size + more;
    request->account.costly =
        !is_cheap_to_read(&request->job, request->promised ? request->promised : size);
    size_t wanted = room_wanted(request, size);
    bool has_turn = request->ticket.standing == STANDING_TURN &&
                    request->ticket.costly == request->account.costly &&
                    request->ticket.need >= buffer_capacity_for(size);
    if (request->account.costly && size > SHORT_BODY && !has_turn &&
        !turn_ask(request, PURPOSE_UPLOAD, wanted)) {
        return false;
    }
    while (!try_to_grow(request, more)) {
        if (request->account.refused == 0 || account_is_hopeless(&request->account)) {
            request_refuse(request, REFUSAL_NO_MEMORY);
            return false;
        }
        if (!turn_ask(request, PURPOSE_UPLOAD, wanted)) {
            return false;
        }
    }
    return true;
}

/* The quota is what arrives in STALL_TIME at a quarter of the pace that would finish the body
 * within request-timeout. */
static void count_for_pace(struct request *request, size_t size) {
    size_t body_size = request->promised ? request->promised : request->record.bytes_in;
    double share = (double)STALL_TIME / (double)request->service->config->request_timeout / 4;
    request->pace.received += size;
    if ((double)request->pace.received >= share * (double)body_size) {
        request->pace = (struct pace){.since = request->connection->all->now};
    }
}

void upload_start(struct request *request) {
    request->pace = (struct pace){.since = request->connection->all->now};
    connection_enter(request->connection, STATE_UPLOADING);
}

bool upload_take(struct request *request, struct span piece) {
    struct buffer *bytes = &request->job.body.bytes;
    size_t size = span_size(piece);
    if (request_state(request) == STATE_UPLOADING && !request->promised &&
        !upload_check_size(request, request->record.bytes_in + size)) {
        request_free(request);
        connection_enter(request->connection, STATE_DISCARDING);
    }
    if (request_state(request) == STATE_UPLOADING) {
        if (size > bytes->capacity - bytes->size && !make_room(request, size)) {
            return false;
        }
        buffer_append(bytes, piece.at, size);
        count_for_pace(request, size);
    }
    request->record.bytes_in += size;
    return true;
}

/* While bytes lie unread in the socket, the delay is the worker's and not the client's. */
bool upload_has_stalled(const struct request *request) {
    assert(request_state(request) == STATE_UPLOADING);
    return request->connection->all->now - request->pace.since > STALL_TIME &&
           socket_unread(request->connection->fd) == 0;
}

bool upload_is_cut_short(const struct request *request) {
    assert(request_state(request) == STATE_UPLOAD_WAITING);
    size_t unread = LIBRARY_BUFFER + socket_unread(request->connection->fd);
    return request->record.bytes_in + unread < request->promised;
}
