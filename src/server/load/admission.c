#include "server/load/admission.h"

#include "base/span.h"
#include "server/http/pace.h"

#include <assert.h>

/* How long all the slow uploads of a line may keep their turns, added together. */
#define PATIENCE_FOR_ALL (500 * MILLISECOND)

/* How long the line of costly requests may stand still before stalled requests are evicted for it.
 * Uploads from one process all stall whenever it pauses, and should survive a short pause. */
#define EVICTION_DELAY (800 * MILLISECOND)

#define FOR_EACH_TICKET(list)                                                                      \
    for (struct ticket *ticket = ticket_after(list, list); ticket;                                 \
         ticket = ticket_after(list, &ticket->arrival.link))

static struct ticket *ticket_after(const struct link *list, const struct link *link) {
    return link->next == list ? NULL : CONTAINER_OF(link->next, struct ticket, arrival.link);
}

static size_t excess(size_t size, size_t limit) {
    return size > limit ? size - limit : 0;
}

static void note_progress(struct admission *admission) {
    admission->stuck_since = NEVER;
    admission->stuck_too_long = false;
}

static void set_standing(struct admission *admission, struct ticket *ticket,
                         enum standing standing) {
    size_t waiting = admission->waiting + (standing == STANDING_WAITING) -
                     (ticket->standing == STANDING_WAITING);
    admission->waiting = waiting;
    if (waiting == 0 || waiting > admission->longest_line) {
        admission->longest_line = waiting;
    }
    if (waiting == 0) {
        note_progress(admission);
    }
    if (standing == STANDING_NONE) {
        list_remove(&ticket->arrival.link);
    } else {
        timeline_move(&admission->tickets[standing], &ticket->arrival);
    }
    ticket->standing = standing;
}

/* A verdict is never STANDING_NONE, the one standing at which admission_leave skips the lock. So
 * the owner cannot free the ticket while this thread still uses it. */
static void give_verdict(struct admission *admission, struct ticket *ticket,
                         enum standing verdict) {
    assert(verdict == STANDING_TURN || verdict == STANDING_EVICTED);
    set_standing(admission, ticket, verdict);
    doorbell_ring(ticket->owner);
}

/* Cheap and costly requests have separate lines, so that no cheap one waits for a costly one. */
static struct ticket *first_of(const struct admission *admission, enum standing standing,
                               bool costly) {
    FOR_EACH_TICKET (&admission->tickets[standing]) {
        if (ticket->costly == costly) {
            return ticket;
        }
    }
    return NULL;
}

/* What those who have a turn may still come to take. */
static size_t promised(const struct admission *admission, bool costly) {
    size_t size = 0;
    FOR_EACH_TICKET (&admission->tickets[STANDING_TURN]) {
        if (ticket->costly == costly) {
            size += excess(ticket->demand.guess, account_held(ticket->account));
        }
    }
    return size;
}

/* What evicting the ticket would free for the first in line. A cheap request that is only waiting
 * is never evicted for a costly one. */
static size_t to_be_gained(const struct ticket *ticket, const struct ticket *first) {
    bool exempt = ticket == first ||
                  (ticket->standing == STANDING_WAITING && first->costly && !ticket->costly);
    return exempt ? 0 : account_held(ticket->account);
}

static size_t gain_from(const struct link *list, const struct ticket *first) {
    size_t size = 0;
    FOR_EACH_TICKET (list) {
        size += to_be_gained(ticket, first);
    }
    return size;
}

/* Evicts enough tickets of one standing to free `size` bytes, or none if all of them would not do.
 * Starting with the oldest, it spares each one that the younger ones can make up for. */
static bool evict(struct admission *admission, enum standing standing, size_t size,
                  const struct ticket *first) {
    struct link *list = &admission->tickets[standing];
    size_t available = gain_from(list, first);
    if (available < size) {
        return false;
    }
    size_t surplus = available - size;
    for (struct ticket *next = ticket_after(list, list); next;) {
        struct ticket *ticket = next;
        next = ticket_after(list, &ticket->arrival.link);
        size_t gain = to_be_gained(ticket, first);
        if (gain <= surplus) {
            surplus -= gain;
        } else {
            give_verdict(admission, ticket, STANDING_EVICTED);
        }
    }
    return true;
}

/* Waiting requests keep their memory. If that alone leaves the first of them no room, waiting
 * longer cannot help, so the youngest are evicted. The limit lies halfway between share and
 * ceiling, to leave some room for cheap requests that come and go. */
static void break_deadlock(struct admission *admission, const struct ticket *first) {
    size_t least = first->demand.least;
    size_t limit = budget_share(admission->budget, first->costly, least) / 2 +
                   budget_ceiling(admission->budget, first->costly, least) / 2;
    size_t lacking = excess(gain_from(&admission->tickets[STANDING_WAITING], first) + least, limit);
    if (lacking > 0) {
        evict(admission, STANDING_WAITING, lacking, first);
    }
}

/* Returns whether the ticket got its turn. While others have turns, its whole guess must fit. When
 * none has, only its least demand must, so that the oldest request can always finish. */
static bool serve(struct admission *admission, struct ticket *first) {
    const struct budget *budget = admission->budget;
    bool costly = first->costly;
    bool alone = !first_of(admission, STANDING_TURN, costly) &&
                 !first_of(admission, STANDING_PAUSED, costly);
    size_t taken = excess(budget->held, account_held(first->account)) + promised(admission, costly);
    size_t wanted = alone ? first->demand.least : first->demand.guess;
    size_t lacking = excess(taken + wanted, alone ? budget_ceiling(budget, costly, wanted)
                                                  : budget_share(budget, costly, wanted));
    if (lacking == 0) {
        give_verdict(admission, first, STANDING_TURN);
        return true;
    }
    lacking = excess(lacking, gain_from(&admission->tickets[STANDING_EVICTED], first));
    bool may_evict = lacking > 0 && (!costly || admission->stuck_too_long ||
                                     list_empty(&admission->tickets[STANDING_STALLED]));
    if (may_evict && !evict(admission, STANDING_STALLED, lacking, first) && alone) {
        break_deadlock(admission, first);
    }
    return false;
}

static void serve_line(struct admission *admission, bool costly) {
    struct ticket *first = first_of(admission, STANDING_WAITING, costly);
    while (first && serve(admission, first)) {
        first = first_of(admission, STANDING_WAITING, costly);
    }
}

static void review(struct admission *admission) {
    serve_line(admission, false);
    serve_line(admission, true);
}

/* A guess is cut to three quarters of the share. Otherwise a generous one would have to wait until
 * every paused upload, however little it holds, had stalled. */
static struct demand within_reason(const struct budget *budget, bool costly, struct demand demand) {
    size_t share = budget_share(budget, costly, demand.least);
    size_t least = at_most(demand.least, share);
    size_t guess = at_most(demand.guess, share - share / 4);
    return (struct demand){least, guess > least ? guess : least};
}

void admission_init(struct admission *admission, struct budget *budget, size_t most_waiting) {
    assert(most_waiting > 0);
    admission->budget = budget;
    admission->most_waiting = most_waiting;
    atomic_init(&admission->waiting, 0);
    atomic_init(&admission->longest_line, 0);
    note_progress(admission);
    admission->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    for (size_t standing = 0; standing < STANDINGS; standing++) {
        list_init(&admission->tickets[standing]);
    }
}

void ticket_start(struct ticket *ticket, const struct account *account, struct doorbell *owner,
                  nanoseconds arrival) {
    *ticket = (struct ticket){.arrival.time = arrival, .account = account, .owner = owner};
    list_init(&ticket->arrival.link);
}

bool admission_is_full(const struct admission *admission, size_t queued) {
    return admission->waiting + queued >= admission->most_waiting;
}

bool admission_ask(struct admission *admission, struct ticket *ticket, struct demand demand,
                   size_t queued) {
    bool costly = ticket->account->costly;
    demand = within_reason(admission->budget, costly, demand);
    pthread_mutex_lock(&admission->lock);
    bool let_in = ticket->has_asked || !admission_is_full(admission, queued);
    if (let_in) {
        bool keeps_turn = ticket->standing == STANDING_TURN && ticket->costly == costly &&
                          demand.guess <= ticket->demand.guess;
        ticket->has_asked = true;
        ticket->costly = costly;
        ticket->demand = demand;
        if (!keeps_turn) {
            set_standing(admission, ticket, STANDING_WAITING);
            review(admission);
        }
    }
    pthread_mutex_unlock(&admission->lock);
    return let_in;
}

void admission_mark(struct admission *admission, struct ticket *ticket, enum standing standing) {
    assert(standing == STANDING_NONE || standing == STANDING_STALLED);
    pthread_mutex_lock(&admission->lock);
    assert(ticket->standing != STANDING_WAITING);
    set_standing(admission, ticket, standing);
    pthread_mutex_unlock(&admission->lock);
}

/* What uploads without a turn hold, or will by the end of their trials. */
static size_t held_out_of_turn(const struct admission *admission, const struct ticket *newcomer) {
    size_t held = gain_from(&admission->tickets[STANDING_WAITING], newcomer) + LAP_SIZE;
    FOR_EACH_TICKET (&admission->tickets[STANDING_PAUSED]) {
        held += account_held(ticket->account) + LAP_SIZE;
    }
    return held;
}

/* An upload that passes its trial waits again, and then holds up to LAP_SIZE more. Trials are
 * bounded, or a long line of fast uploads could fill the memory until none had room to finish. */
bool admission_pause(struct admission *admission, struct ticket *ticket) {
    pthread_mutex_lock(&admission->lock);
    assert(ticket->standing == STANDING_TURN);
    bool paused = held_out_of_turn(admission, ticket) <= admission->budget->limit / 2;
    if (paused) {
        set_standing(admission, ticket, STANDING_PAUSED);
    }
    pthread_mutex_unlock(&admission->lock);
    return paused;
}

void admission_leave(struct admission *admission, struct ticket *ticket) {
    if (ticket->standing == STANDING_NONE) {
        return;
    }
    pthread_mutex_lock(&admission->lock);
    if (ticket->standing == STANDING_TURN && ticket->costly) {
        note_progress(admission);
    }
    set_standing(admission, ticket, STANDING_NONE);
    review(admission);
    pthread_mutex_unlock(&admission->lock);
}

void admission_review(struct admission *admission, nanoseconds now) {
    pthread_mutex_lock(&admission->lock);
    if (admission->waiting > 0) {
        admission->stuck_since = earlier(admission->stuck_since, now);
        admission->stuck_too_long = now - admission->stuck_since > EVICTION_DELAY;
    }
    review(admission);
    pthread_mutex_unlock(&admission->lock);
}

/* A short patience harms no fast upload, which gets its place in line back after its trial. */
nanoseconds admission_patience(const struct admission *admission) {
    size_t line = admission->longest_line;
    return line == 0 ? STALL_TIME : earlier(STALL_TIME, PATIENCE_FOR_ALL / (nanoseconds)line);
}
