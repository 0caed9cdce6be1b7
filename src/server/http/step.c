#include "server/http/step.h"

/* A costly upload receives this much before it asks for a reservation. */
enum { FIRST_BYTES = 16 * 1024 };

static struct step go(enum action action) {
    return (struct step){.action = action};
}

static struct step refuse(enum refusal refusal) {
    return (struct step){ACTION_REFUSE, refusal};
}

/* Before the body has been read, this goes by its size. After that, it goes by the work that the
 * body asks for. */
static bool looks_cheap(const struct request *request, size_t arriving) {
    const struct job *job = &request->job;
    if (job->is_read) {
        return is_cheap_to_answer(job);
    }
    return is_cheap_to_read(job, request->length ? request->length
                                                 : request->record.bytes_in + arriving);
}

/* If the budget is fuller than costly requests may make it, then cheap ones are using the memory
 * that is kept for them. A request that now turns costly, and holds any bytes, would pin some of
 * that memory while it waits. So it must get a 503. */
static bool would_pin_cheap_memory(const struct account *account) {
    return account_held(account) > 0 &&
           account->budget->held > budget_ceiling(account->budget, true, 0);
}

/* Returns the size of the reservation that an upload must ask for now, or 0.
 *
 * Any upload asks when the budget has had no memory for it. A costly one also asks before its
 * buffer grows, unless its reservation covers that already. It does not ask for its FIRST_BYTES, so
 * a client that stops early seldom holds a reservation. */
static size_t wanted_for_upload(const struct request *request, size_t arriving) {
    const struct buffer *body = &request->job.body.bytes;
    size_t size = body->size + arriving;
    bool must_ask = request->account.wanted_total > 0 ||
                    (request->account.costly && size > body->capacity && size > FIRST_BYTES &&
                     !ticket_covers(&request->ticket, buffer_capacity_for(size)));
    if (!must_ask) {
        return 0;
    }
    size_t length = request->length ? request->length : ticket_guess_length(&request->ticket, size);
    return buffer_capacity_for(at_most(length, request->service->config->job.max_body));
}

/* Returns the size of the reservation that a job must ask for before it runs, or 0.
 *
 * A job that ran out of memory asks for the total that it wanted then, plus an eighth. So each run
 * gets further than the last.
 *
 * A costly job may have had a body too short to ask. It must not overtake the requests in the
 * queue. So if there are any, it joins the queue by asking for the memory that it holds. */
static size_t wanted_for_job(const struct request *request) {
    const struct account *account = &request->account;
    if (account->wanted_total > 0) {
        return account->wanted_total + account->wanted_total / 8;
    }
    bool would_pass_others = account->costly && !ticket_has_asked(&request->ticket) &&
                             request->service->admission.waiting > 0;
    return would_pass_others ? account_held(account) : 0;
}

/* Asks admission for a reservation if the request needs a new one. Otherwise it returns the
 * ticket's present state. After a wait, that is admission's decision. */
static enum ticket_state ask_for_memory(struct request *request, size_t arriving) {
    size_t wanted =
        request->has_whole_body ? wanted_for_job(request) : wanted_for_upload(request, arriving);
    if (wanted == 0) {
        return request->ticket.state;
    }
    bool is_rerun = request->has_whole_body && request->account.wanted_total > 0;
    request->account.wanted_total = 0;
    return admission_ask(&request->service->admission, &request->ticket,
                         is_rerun ? PURPOSE_RERUN : PURPOSE_BODY, wanted);
}

/* The body's buffer could not grow, and no wait would change that: either the system itself had no
 * memory, or even an idle server's budget would refuse it. */
static bool can_never_grow(const struct request *request) {
    const struct account *account = &request->account;
    return request->job.body.bytes.failed &&
           (account->wanted_total == 0 || account_is_hopeless(account));
}

struct step next_step(struct request *request, size_t arriving) {
    if (request->job.is_done) {
        /* A job ends as overloaded only if the system itself had no memory for it. */
        return request->job.problem.code == PROBLEM_OVERLOADED ? refuse(REFUSAL_NO_MEMORY)
                                                               : go(ACTION_REPLY);
    }
    if (can_never_grow(request)) {
        return refuse(REFUSAL_NO_MEMORY);
    }
    request->job.body.bytes.failed = false;
    if (!request->account.costly && !looks_cheap(request, arriving)) {
        if (would_pin_cheap_memory(&request->account)) {
            return refuse(REFUSAL_CHEAP_SHARE);
        }
        admission_leave(&request->service->admission, &request->ticket);
        request->account.costly = true;
    }
    switch (ask_for_memory(request, arriving)) {
    case TICKET_WAITING:
        return go(ACTION_WAIT);
    case TICKET_QUEUE_FULL:
        return refuse(REFUSAL_QUEUE_FULL);
    case TICKET_IN_THE_WAY:
        return refuse(REFUSAL_IN_THE_WAY);
    default:
        break;
    }
    if (!request->has_whole_body) {
        return go(ACTION_RECEIVE);
    }
    return go(request->account.costly ? ACTION_RUN_ON_JOB_THREAD : ACTION_RUN_HERE);
}
