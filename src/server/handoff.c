#include "server/handoff.h"

enum { TINY_BODY = 2048, MOST_RUNS_GATHERED = 6 };

/* The longest that the network thread stands still for tiny requests in one turn. */
#define BRIEF_WAIT (MILLISECOND / 5)

static void fail_unstarted(struct request *request) {
    fail(&request->task.job.problem, PROBLEM_OVERLOADED,
         "No worker could start on this request in time. Try again shortly.");
}

static void enqueue(struct service *service, struct request *request) {
    if (service->out_of_time) {
        fail_unstarted(request);
        request->stage = STAGE_SOLVED;
        return;
    }
    request->stage = STAGE_SOLVING;
    connection_enter(&service->connections, request->connection, PHASE_WAITING, service->now);
    list_init(&request->task.link);
    list_move(&service->to_submit, &request->task.link);
    service->solving++;
}

void handoff_begin(struct service *service, struct request *request) {
    request->upload.complete = true;
    request->suspended = false;
    request->stage = STAGE_COMPLETE;
    if (!request->account.large && request->upload.size <= TINY_BODY) {
        enqueue(service, request);
        service->tiny_came = true;
    }
}

void handoff_continue(struct service *service, struct request *request) {
    bool tiny = request->stage != STAGE_COMPLETE;
    if (!tiny) {
        enqueue(service, request);
    }
    if (request->stage == STAGE_SOLVING && !(tiny && service->runs_gathered > 0)) {
        MHD_suspend_connection(request->connection->http);
        request->suspended = true;
    }
}

/* Waking a worker costs more than several tiny requests, so they gather while more keep coming. */
void handoff_submit(struct service *service) {
    bool tiny_came = service->tiny_came;
    service->tiny_came = false;
    if (tiny_came && ++service->runs_gathered < MOST_RUNS_GATHERED) {
        return;
    }
    pool_submit(service->pool, &service->to_submit);
    if (service->runs_gathered > 0) {
        service->runs_gathered = 0;
        pool_wait(service->pool, BRIEF_WAIT);
        handoff_collect(service);
    }
}

static void take_back(struct service *service, struct request *request, enum stage stage) {
    request->stage = stage;
    upload_end(&request->upload);
    connection_enter(&service->connections, request->connection, PHASE_SENDING, service->now);
    service->solving--;
    if (request->suspended) {
        MHD_resume_connection(request->connection->http);
        service->resumed = true;
    }
}

void handoff_collect(struct service *service) {
    struct link finished;
    list_init(&finished);
    if (service->solving > 0) {
        pool_collect(service->pool, &finished);
    }
    while (!list_empty(&finished)) {
        struct request *request = CONTAINER_OF(finished.next, struct request, task.link);
        list_remove(finished.next);
        take_back(service, request, STAGE_SOLVED);
    }
}

void handoff_abandon(void *service, struct connection *connection, bool reset) {
    struct request *request = request_on(connection);
    if (!pool_cancel(((struct service *)service)->pool, &request->task)) {
        return;
    }
    if (!reset) {
        fail_unstarted(request);
    }
    take_back(service, request, reset ? STAGE_DROPPED : STAGE_SOLVED);
}

/* Only a tiny request can end while a worker has it, so this is never a long wait. */
void handoff_withdraw(struct service *service, struct request *request) {
    while (request->stage == STAGE_SOLVING) {
        pool_submit(service->pool, &service->to_submit);
        handoff_abandon(service, request->connection, true);
        handoff_collect(service);
        if (request->stage == STAGE_SOLVING) {
            pool_wait(service->pool, BRIEF_WAIT);
        }
    }
}
