#include "server/load/admission.h"

#include "base/span.h"

#include <assert.h>

#define FOR_EACH_TICKET(list)                                                                      \
    for (struct ticket *ticket = ticket_after(list, list); ticket;                                 \
         ticket = ticket_after(list, &ticket->link))

static struct ticket *ticket_after(const struct link *list, const struct link *link) {
    return link->next == list ? NULL : CONTAINER_OF(link->next, struct ticket, link);
}

static size_t excess(size_t size, size_t limit) {
    return size > limit ? size - limit : 0;
}

static bool is_costly(const struct ticket *ticket) {
    return ticket->account->costly;
}

/* Newcomers together may reserve 21/32 of the budget. That is three quarters of what one costly
 * request may hold. The rest is for bodies that outgrow their reservations, and for the jobs that
 * will read the bodies. */
static size_t limit_for_newcomers(const struct budget *budget) {
    return budget_share(budget, true, 0) / 4 * 3;
}

/* A newcomer's progress counts as 0, so newcomers go by arrival. */
static size_t progress_of(const struct ticket *ticket) {
    return ticket->was_reserved ? account_held(ticket->account) : 0;
}

static bool goes_before(const struct ticket *ticket, const struct ticket *other) {
    return progress_of(ticket) == progress_of(other) ? ticket->arrival < other->arrival
                                                     : progress_of(ticket) > progress_of(other);
}

static void enqueue(struct admission *admission, struct ticket *entering) {
    FOR_EACH_TICKET (&admission->queue) {
        if (goes_before(entering, ticket)) {
            list_move(&ticket->link, &entering->link);
            return;
        }
    }
    list_move(&admission->queue, &entering->link);
}

/* The state is stored last, because an owner that sees TICKET_UNRESERVED may reuse the ticket
 * without taking the lock. */
static void set_state(struct admission *admission, struct ticket *ticket, enum ticket_state state) {
    list_remove(&ticket->link);
    if (state == TICKET_WAITING) {
        enqueue(admission, ticket);
    } else if (state == TICKET_RESERVED) {
        list_move(&admission->reservations, &ticket->link);
        ticket->was_reserved = true;
    }
    struct wakeup *to_wake = ticket->owner_waits ? ticket->owner : NULL;
    ticket->owner_waits = false;
    ticket->state = state;
    if (to_wake) {
        wakeup_send(to_wake);
    }
}

/* Returns the first waiting ticket of one kind. The two kinds are served separately, so that a
 * cheap request never waits behind a costly one. */
static struct ticket *next_to_serve(const struct admission *admission, bool costly) {
    FOR_EACH_TICKET (&admission->queue) {
        if (is_costly(ticket) == costly) {
            return ticket;
        }
    }
    return NULL;
}

/* A summary of the reservations of cheap requests, or of those of costly ones. */
struct reserved {
    size_t count;
    size_t untaken; /* the bytes that are reserved and not yet held */
    bool has_rerun;
};

static struct reserved sum_reservations(const struct admission *admission, bool costly) {
    struct reserved reserved = {0};
    FOR_EACH_TICKET (&admission->reservations) {
        if (is_costly(ticket) == costly) {
            reserved.count++;
            reserved.untaken += excess(ticket->size, account_held(ticket->account));
            reserved.has_rerun |= ticket->purpose == PURPOSE_RERUN;
        }
    }
    return reserved;
}

/* Whether memory is so plentiful that an upload may go on without a reservation. A client that
 * stalls with a reservation keeps others waiting for nothing. This way, most stalled clients never
 * get one.
 *
 * Reserved bytes normally count as taken. After a stall they do not, since the other reservations
 * may belong to stalled clients too. All waiting uploads then go on at once, and the stalled ones
 * among them are found together. */
static bool is_plentiful(const struct admission *admission, struct reserved reserved,
                         const struct ticket *ticket) {
    const struct budget *budget = admission->budget;
    size_t taken = budget->held + (admission->saw_stall ? 0 : reserved.untaken);
    return taken < budget->limit / 4 && ticket->size <= limit_for_newcomers(budget);
}

/* The most that all requests may hold and reserve together, if this body joins other reservations.
 * A body that is under way may go higher than a newcomer. Even so it leaves a quarter of the budget
 * for jobs. */
static size_t allowed_beside_others(const struct budget *budget, const struct ticket *ticket) {
    if (!is_costly(ticket)) {
        return budget_share(budget, false, ticket->size);
    }
    return ticket->was_reserved ? budget->limit / 4 * 3 : limit_for_newcomers(budget);
}

/* Decides whether the first ticket in the queue may go on. A body that would have the only
 * reservation may use all memory up to its ceiling, and so may a rerun. */
static enum ticket_state judge(const struct admission *admission, const struct ticket *ticket) {
    const struct budget *budget = admission->budget;
    struct reserved reserved = sum_reservations(admission, is_costly(ticket));
    if (reserved.has_rerun) {
        /* Nobody knows how much memory a rerun takes. So other tickets of its kind, cheap or
         * costly, wait until it ends. */
        return TICKET_WAITING;
    }
    if (ticket->purpose == PURPOSE_BODY && is_plentiful(admission, reserved, ticket)) {
        return TICKET_UNRESERVED;
    }
    size_t wanted = excess(budget->held, account_held(ticket->account)) + ticket->size;
    bool fits = ticket->purpose == PURPOSE_BODY && reserved.count > 0
                    ? wanted + reserved.untaken <= allowed_beside_others(budget, ticket)
                    : wanted <= budget_ceiling(budget, is_costly(ticket), ticket->size);
    return fits ? TICKET_RESERVED : TICKET_WAITING;
}

/* A cheap request that waits never loses its memory to a costly one. */
static bool yields_to(const struct ticket *ticket, const struct ticket *other) {
    return is_costly(ticket) || !is_costly(other);
}

/* Waiting requests keep their memory. Together they may hold so much that `next` could never fit,
 * and then all would wait for ever. So this goes through the queue from the front. It refuses each
 * request that yields to `next`, and whose memory does not fit beside it. */
static void refuse_those_in_the_way(struct admission *admission, const struct ticket *next) {
    size_t spare = budget_share(admission->budget, is_costly(next), next->size) - next->size;
    struct link *queue = &admission->queue;
    for (struct ticket *following = ticket_after(queue, queue); following;) {
        struct ticket *ticket = following;
        following = ticket_after(queue, &ticket->link);
        size_t held = ticket != next && yields_to(ticket, next) ? account_held(ticket->account) : 0;
        if (held <= spare) {
            spare -= held;
        } else {
            set_state(admission, ticket, TICKET_IN_THE_WAY);
        }
    }
}

static void serve(struct admission *admission, bool costly) {
    for (struct ticket *next; (next = next_to_serve(admission, costly));) {
        enum ticket_state state = judge(admission, next);
        if (state == TICKET_WAITING) {
            refuse_those_in_the_way(admission, next);
            return;
        }
        set_state(admission, next, state);
    }
}

/* Serves the cheap and the costly requests. If the queue is then too long, it refuses the last
 * costly one, or else the last of all. The queue's length is published only at the end, so a
 * request that is served at once never shows as waiting. */
static void serve_all(struct admission *admission) {
    serve(admission, false);
    serve(admission, true);
    size_t count = 0;
    struct ticket *last_costly = NULL;
    FOR_EACH_TICKET (&admission->queue) {
        count++;
        last_costly = is_costly(ticket) ? ticket : last_costly;
    }
    bool too_long = count > admission->most_waiting;
    if (too_long) {
        struct ticket *last = ticket_after(&admission->queue, admission->queue.prev->prev);
        set_state(admission, last_costly ? last_costly : last, TICKET_QUEUE_FULL);
    }
    admission->waiting = count - too_long;
}

void admission_init(struct admission *admission, struct budget *budget, size_t most_waiting) {
    assert(most_waiting > 0);
    *admission = (struct admission){
        .budget = budget, .most_waiting = most_waiting, .lock = PTHREAD_MUTEX_INITIALIZER};
    list_init(&admission->queue);
    list_init(&admission->reservations);
}

void ticket_start(struct ticket *ticket, const struct account *account, struct wakeup *owner,
                  nanoseconds arrival) {
    *ticket = (struct ticket){.arrival = arrival, .account = account, .owner = owner};
    list_init(&ticket->link);
}

enum ticket_state admission_ask(struct admission *admission, struct ticket *ticket,
                                enum purpose purpose, size_t size) {
    assert(size > 0 && (ticket->state == TICKET_UNRESERVED || ticket->state == TICKET_RESERVED));
    pthread_mutex_lock(&admission->lock);
    ticket->purpose = purpose;
    ticket->size = at_most(size, budget_share(admission->budget, is_costly(ticket), size));
    set_state(admission, ticket, TICKET_WAITING);
    serve_all(admission);
    enum ticket_state state = ticket->state;
    ticket->owner_waits = state == TICKET_WAITING;
    pthread_mutex_unlock(&admission->lock);
    return state;
}

void admission_leave(struct admission *admission, struct ticket *ticket) {
    if (ticket->state != TICKET_UNRESERVED) {
        pthread_mutex_lock(&admission->lock);
        admission->saw_stall = admission->saw_stall && ticket->state != TICKET_RESERVED;
        ticket->owner_waits = false;
        set_state(admission, ticket, TICKET_UNRESERVED);
        serve_all(admission);
        pthread_mutex_unlock(&admission->lock);
    }
    ticket->size = 0;
    ticket->was_reserved = false;
}

void admission_review(struct admission *admission) {
    pthread_mutex_lock(&admission->lock);
    serve_all(admission);
    pthread_mutex_unlock(&admission->lock);
}
