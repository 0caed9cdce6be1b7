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

/* First reservations of costly bodies may fill three quarters of the costly share. The rest is for
 * bodies that outgrow their reservations, and for the jobs that will read them. */
static size_t share_of_newcomers(const struct budget *budget) {
    return budget_share(budget, true, 0) / 4 * 3;
}

static size_t progress_of(const struct ticket *ticket) {
    return ticket->was_reserved ? account_held(ticket->account) : 0;
}

static bool goes_before(const struct ticket *ticket, const struct ticket *other) {
    return progress_of(ticket) == progress_of(other) ? ticket->arrival < other->arrival
                                                     : progress_of(ticket) > progress_of(other);
}

static void enqueue(struct admission *admission, struct ticket *newcomer) {
    FOR_EACH_TICKET (&admission->queue) {
        if (goes_before(newcomer, ticket)) {
            list_move(&ticket->link, &newcomer->link);
            return;
        }
    }
    list_move(&admission->queue, &newcomer->link);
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

/* Cheap and costly requests are served apart, so that no cheap one waits behind a costly one. */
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

/* A stalled client's reservation keeps others waiting for nothing. So while memory is plentiful,
 * uploads go on without reservations, and those that stall early never get one.
 *
 * Reserved bytes count as taken, except after a stall. The other uploads with reservations may then
 * be stalled too, and it is quicker to try the whole queue at once than a few at a time. */
static bool is_plentiful(const struct admission *admission, struct reserved reserved,
                         const struct ticket *ticket) {
    const struct budget *budget = admission->budget;
    size_t taken = budget->held + (admission->saw_stall ? 0 : reserved.untaken);
    return taken < budget->limit / 4 && ticket->size <= share_of_newcomers(budget);
}

/* How much may be held and reserved in all, once a body has its reservation beside others. Even
 * bodies that grow leave a quarter of the memory, since a job that finds none has to wait. */
static size_t allowed_beside_others(const struct budget *budget, const struct ticket *ticket) {
    if (!is_costly(ticket)) {
        return budget_share(budget, false, ticket->size);
    }
    return ticket->was_reserved ? budget->limit / 4 * 3 : share_of_newcomers(budget);
}

static enum ticket_state judge(const struct admission *admission, const struct ticket *ticket) {
    const struct budget *budget = admission->budget;
    struct reserved reserved = sum_reservations(admission, is_costly(ticket));
    if (reserved.has_rerun) {
        return TICKET_WAITING; /* nobody knows how much that job takes, so it gets all there is */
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

/* Waiting requests keep their memory. If they hold so much that the next one could never fit, then
 * waiting cannot help it. So only as many stay as fit beside it, starting at the front. */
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

/* Serves both kinds, and refuses the last if the queue is too long. The queue's length is
 * published only at the end, so that a request that is served at once never shows as waiting. */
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
