#include "server/http/request.h"

#include "server/net/sockets.h"

#include <assert.h>

/* It is looked for in the target as it was sent, since libmicrohttpd 1.0 empties such a value and
 * 0.9.75 keeps it. */
static bool has_broken_escape(const char *target) {
    const char *at = strchr(target, '?');
    while (at && (at = strchr(at + 1, '%'))) {
        if (!isxdigit((unsigned char)at[1]) || !isxdigit((unsigned char)at[2])) {
            return true;
        }
    }
    return false;
}

void request_begin(struct connection *connection, const char *target) {
    struct desk *desk = connection->all->context;
    struct request *request = request_on(connection);
    assert(account_held(&request->account) == 0 && request->ticket.standing == STANDING_FREE);
    request->connection = connection;
    request->service = desk->service;
    request->reporter = &desk->reporter;
    request->started = connections_read_clock(connection->all);
    request->record = (struct record){.peer = connection->peer_name, .route = ROUTE_UNKNOWN};
    /* libmicrohttpd decodes %00 to a NUL, which cuts short the path that it passes on. */
    const char *nul = strstr(target, "%00");
    request->nul_in_path = nul && !memchr(target, '?', (size_t)(nul - target));
    request->is_whole = false;
    request->account = (struct account){
        .budget = &desk->service->budget, .pocket = request->pocket, .pocket_left = POCKET_SIZE};
    ticket_start(&request->ticket, &request->account, &connection->all->doorbell, request->started);
    job_start(&request->job, &request->account);
    request->job.query.has_broken_escape = has_broken_escape(target);
    connection_enter(connection, STATE_HEAD);
    report_start(request->reporter);
}

const char *request_id(struct request *request) {
    if (request->record.id[0] == '\0') {
        reporter_make_id(request->reporter, request->record.id);
    }
    return request->record.id;
}

void request_free(struct request *request) {
    job_free(&request->job);
    admission_leave(&request->service->admission, &request->ticket);
}

void request_report(struct request *request, const char *code) {
    struct record *record = &request->record;
    request_id(request);
    record->route_name = route_kinds[record->route].path;
    record->code = code ? code : record->code;
    report_end(request->reporter, record, request->connection->all->now - request->started);
}

void request_cut_off(struct request *request, const char *code) {
    assert(state_has_request(request_state(request)));
    request_report(request, code);
    if (request_state(request) == STATE_SENDING) {
        /* libmicrohttpd still points at the response, so request_end will free it. */
        socket_reset_on_close(request->connection->fd);
    } else {
        request_free(request);
    }
    connection_close(request->connection);
}

void request_end(struct connection *connection, bool completed) {
    struct request *request = request_on(connection);
    assert(!state_is_suspended(state_of(connection)));
    if (!request->connection) {
        return; /* none was ever begun */
    }
    request_free(request);
    if (state_has_request(state_of(connection))) {
        connections_read_clock(connection->all);
        request_report(request, completed && request->record.status != 0 ? NULL : "aborted");
        connection_enter(connection, STATE_IDLE);
    }
}
