/* Crowds of uploads on slow links, in simulated time. The decisions are the server's own, from
 * next_step and admission. Nothing is sent, and no thread runs. */
#include "server/http/step.h"
#include "support/test.h"

#include <stdlib.h>

#define MB 1e6

enum { TICKS_PER_SECOND = 20, REQUEST_TIMEOUT = 30, MOST_WAITING = 256 };

struct crowd {
    size_t max_memory; /* in MiB */
    size_t count;
    double size;
    double seconds; /* that one upload takes by itself */
    double spacing; /* the seconds between two arrivals */
    size_t burst;   /* how many arrive at the start, all at once */
};

struct member {
    struct request request;
    struct wakeup wakeup;
    size_t ticks_waited;
    enum { ABSENT, PRESENT, ANSWERED, REFUSED } fate;
};

static void arrive(struct member *member, struct service *service, size_t length, size_t order) {
    struct request *request = &member->request;
    request->service = service;
    request->length = length;
    request->account = (struct account){.budget = &service->budget};
    member->wakeup.fd = -1;
    ticket_start(&request->ticket, &request->account, &member->wakeup, (nanoseconds)order);
    job_start(&request->job, &request->account);
    member->fate = PRESENT;
}

/* The bytes are never written, so the system gives them no memory. */
static bool receive(struct request *request, size_t piece, size_t size) {
    struct buffer *body = &request->job.body.bytes;
    if (!buffer_reserve(body, piece)) {
        return false;
    }
    request->record.bytes_in = body->size += piece;
    request->has_whole_body = body->size == size;
    return !request->has_whole_body;
}

/* A job takes about as much memory again as its body, for a moment. */
static bool run(struct request *request, size_t size) {
    bool fits = account_charge(&request->account, size);
    account_refund(&request->account, fits ? size : 0);
    return fits;
}

static void take_tick(struct member *member, struct crowd crowd) {
    struct request *request = &member->request;
    size_t size = (size_t)crowd.size;
    size_t each_tick = (size_t)(crowd.size / crowd.seconds / TICKS_PER_SECOND) + 1;
    while (member->fate == PRESENT) {
        size_t piece = at_most(each_tick, size - request->record.bytes_in);
        enum action action = request->ticket.state == TICKET_WAITING ? ACTION_WAIT
                             : request->ticket.state >= TICKET_QUEUE_FULL
                                 ? ACTION_REFUSE
                                 : next_step(request, piece).action;
        if (action == ACTION_RECEIVE) {
            if (receive(request, piece, size)) {
                return;
            }
        } else if (action == ACTION_WAIT) {
            if (++member->ticks_waited <= (size_t)REQUEST_TIMEOUT * TICKS_PER_SECOND) {
                return;
            }
            member->fate = REFUSED;
        } else if (action == ACTION_REFUSE) {
            member->fate = REFUSED;
        } else if (run(request, size)) {
            member->fate = ANSWERED;
        }
    }
    request_free(request);
}

static size_t count_answered(struct crowd crowd, bool is_chunked) {
    struct server_config config = {.job.max_body = 64 << 20};
    struct service service = {.config = &config};
    budget_init(&service.budget, crowd.max_memory << 20);
    admission_init(&service.admission, &service.budget, MOST_WAITING);
    struct member *members = calloc(crowd.count, sizeof *members);
    ck_assert(members);
    size_t answered = 0;
    for (size_t tick = 0, gone = 0; gone < crowd.count; tick++) {
        for (size_t k = 0; k < crowd.count; k++) {
            struct member *member = &members[k];
            double due = k < crowd.burst ? 0 : (double)(k - crowd.burst) * crowd.spacing;
            if (member->fate == ABSENT && due * TICKS_PER_SECOND <= (double)tick) {
                /* The order of arrival is not quite the order in which they ask. */
                arrive(member, &service, is_chunked ? 0 : (size_t)crowd.size, k ^ 15);
            }
            if (member->fate == PRESENT) {
                take_tick(member, crowd);
                gone += member->fate != PRESENT;
                answered += member->fate == ANSWERED;
            }
        }
        admission_review(&service.admission);
    }
    ck_assert(service.budget.held == 0 && service.admission.waiting == 0);
    budget_trim(&service.budget);
    free(members);
    return answered;
}

static const struct crowd crowds[] = {
    {512, 250, 0.4 * MB, 9},
    {512, 250, 1.1 * MB, 11},
    {512, 250, 2.3 * MB, 9},
    {512, 180, 5 * MB, 9},
    {512, 90, 10 * MB, 9},
    {512, 48, 17.6 * MB, 9},
    {512, 79, 17.6 * MB, 4},
    {512, 22, 40 * MB, 4},
    {512, 1200, 1.1 * MB, 6, 1.0 / 16, 240},
    {512, 600, 5 * MB, 4, 0.07},
    {512, 200, 17.6 * MB, 4, 0.25},
    {512, 46, 40 * MB, 4},
    {512, 62, 30 * MB, 2},
    {512, 75, 25 * MB, 4},
    {320, 66, 17.6 * MB, 2},
    {320, 39, 30 * MB, 4},
    {32, 34, 3.6 * MB, 4},
};

TEST_EACH(a_crowd_that_is_answered_with_lengths_is_answered_without, COUNT_OF(crowds)) {
    ck_assert_uint_eq(count_answered(crowds[_i], false), crowds[_i].count);
    ck_assert_uint_eq(count_answered(crowds[_i], true), crowds[_i].count);
}
