#include "server/load/admission.h"

#include "base/span.h"

#include <assert.h>

#define FOR_EACH_TICKET(list)                                                                      \
    for (struct ticket *ticket = ticket_after(list, list); ticket;                                 \
         ticket = ticket_after(list, &ticket->arrival.link))

static struct ticket *ticket_after(const struct link *list, const struct link *link) {
    return link->next == list ? NULL : CONTAINER_OF(link->next, struct ticket, arrival.link);
}

static size_t excess(size_t size, size_t limit) {
    return size > limit ? size - limit : 0;
}

/* Costly bodies leave a quarter of their share to the jobs that will read them. */
static size_t room_for_bodies(const struct budget *budget) {
    return budget_share(budget, true, 0) / 4 * 3;
}

/* The standing is stored last, because an owner that sees STANDING_FREE may reuse the ticket
 * without taking the lock. */
static void set_standing(struct admission *admission, struct ticket *ticket,
                         enum standing standing) {
    list_remove(&ticket->arrival.link);
    if (standing == STANDING_WAITING) {
        timeline_move(&admission->line, &ticket->arrival);
    } else if (standing == STANDING_TURN) {
        list_move(&admission->turns, &ticket->arrival.link);
    }
    struct doorbell *to_wake = ticket->asleep ? ticket->owner : NULL;
    ticket->asleep = false;
    ticket->standing = standing;
    if (to_wake) {
        doorbell_ring(to_wake);
    }
}

/* Cheap and costly requests are served apart, so that no cheap one waits behind a costly one. */
static struct ticket *next_to_serve(const struct admission *admission, bool costly) {
    FOR_EACH_TICKET (&admission->line) {
        if (ticket->costly == costly) {
            return ticket;
        }
    }
    return NULL;
}

/* The turns of cheap requests, or those of costly ones. */
struct turns {
    size_t count;
    size_t promised; /* the memory that is set aside for them and not yet taken */
    bool has_rerun;
};

static struct turns turns_of(const struct admission *admission, bool costly) {
    struct turns turns = {0};
    FOR_EACH_TICKET (&admission->turns) {
        if (ticket->costly == costly) {
            turns.count++;
            turns.promised += excess(ticket->need, account_held(ticket->account));
            turns.has_rerun |= ticket->purpose == PURPOSE_RERUN;
        }
    }
    return turns;
}

/* A turn that a stalled client holds keeps others waiting for nothing. So while memory is
 * plentiful, uploads go on without turns, and those that stall early never get one. What is
 * promised to turns counts as taken, except after a stall: the present turns may then be stalled
 * too, and it is quicker to try the whole line at once than one roomful after another. */
static bool may_go_free(const struct admission *admission, struct turns turns,
                        const struct ticket *ticket) {
    const struct budget *budget = admission->budget;
    size_t taken = budget->held + (admission->saw_stall ? 0 : turns.promised);
    return taken < budget->limit / 4 && ticket->need <= room_for_bodies(budget);
}

static enum standing verdict_on(const struct admission *admission, const struct ticket *ticket) {
    const struct budget *budget = admission->budget;
    struct turns turns = turns_of(admission, ticket->costly);
    if (turns.has_rerun) {
        return STANDING_WAITING; /* nobody knows how much that job needs, so it gets all there is */
    }
    if (ticket->purpose == PURPOSE_UPLOAD && may_go_free(admission, turns, ticket)) {
        return STANDING_FREE;
    }
    size_t wanted = excess(budget->held, account_held(ticket->account)) + ticket->need;
    size_t room = budget_ceiling(budget, ticket->costly, ticket->need);
    if (ticket->purpose == PURPOSE_UPLOAD && turns.count > 0) {
        wanted += turns.promised;
        room = ticket->costly ? room_for_bodies(budget) : room;
    }
    return wanted <= room ? STANDING_TURN : STANDING_WAITING;
}

/* A cheap request that waits never loses its memory to a costly one. */
static bool yields_to(const struct ticket *ticket, const struct ticket *other) {
    return ticket->costly || !other->costly;
}

/* Those in line keep their memory. If that leaves the next one no room, waiting cannot help it, so
 * only as many of them stay as fit beside it, starting with the oldest. */
static void refuse_those_in_the_way(struct admission *admission, const struct ticket *next) {
    size_t room = budget_share(admission->budget, next->costly, next->need) - next->need;
    struct link *line = &admission->line;
    for (struct ticket *following = ticket_after(line, line); following;) {
        struct ticket *ticket = following;
        following = ticket_after(line, &ticket->arrival.link);
        size_t held = ticket != next && yields_to(ticket, next) ? account_held(ticket->account) : 0;
        if (held <= room) {
            room -= held;
        } else {
            set_standing(admission, ticket, STANDING_IN_THE_WAY);
        }
    }
}

static void serve(struct admission *admission, bool costly) {
    for (struct ticket *next; (next = next_to_serve(admission, costly));) {
        enum standing verdict = verdict_on(admission, next);
        if (verdict == STANDING_WAITING) {
            refuse_those_in_the_way(admission, next);
            return;
        }
        set_standing(admission, next, verdict);
    }
}

/* Serves both kinds, and refuses the youngest if the line is too long. It publishes the length only
 * at the end, so that nobody takes a request that was served at once for one that waits. */
static void serve_all(struct admission *admission) {
    serve(admission, false);
    serve(admission, true);
    size_t count = 0;
    struct ticket *youngest_costly = NULL;
    FOR_EACH_TICKET (&admission->line) {
        count++;
        youngest_costly = ticket->costly ? ticket : youngest_costly;
    }
    bool too_long = count > admission->most_waiting;
    if (too_long) {
        struct ticket *youngest = ticket_after(&admission->line, admission->line.prev->prev);
        set_standing(admission, youngest_costly ? youngest_costly : youngest, STANDING_LINE_FULL);
    }
    admission->waiting = count - too_long;
}

void admission_init(struct admission *admission, struct budget *budget, size_t most_waiting) {
    assert(most_waiting > 0);
    *admission = (struct admission){
        .budget = budget, .most_waiting = most_waiting, .lock = PTHREAD_MUTEX_INITIALIZER};
    list_init(&admission->line);
    list_init(&admission->turns);
}

void ticket_start(struct ticket *ticket, const struct account *account, struct doorbell *owner,
                  nanoseconds arrival) {
    *ticket = (struct ticket){.arrival.time = arrival, .account = account, .owner = owner};
    list_init(&ticket->arrival.link);
}

enum standing admission_ask(struct admission *admission, struct ticket *ticket,
                            enum purpose purpose, size_t need) {
    assert(ticket->standing == STANDING_FREE || ticket->standing == STANDING_TURN);
    pthread_mutex_lock(&admission->lock);
    ticket->purpose = purpose;
    ticket->costly = ticket->account->costly;
    ticket->need = at_most(need, budget_share(admission->budget, ticket->costly, need));
    set_standing(admission, ticket, STANDING_WAITING);
    serve_all(admission);
    enum standing standing = ticket->standing;
    ticket->asleep = standing == STANDING_WAITING;
    pthread_mutex_unlock(&admission->lock);
    return standing;
}

void admission_leave(struct admission *admission, struct ticket *ticket) {
    if (ticket->standing == STANDING_FREE) {
        return;
    }
    pthread_mutex_lock(&admission->lock);
    admission->saw_stall = admission->saw_stall && ticket->standing != STANDING_TURN;
    ticket->asleep = false;
    set_standing(admission, ticket, STANDING_FREE);
    serve_all(admission);
    pthread_mutex_unlock(&admission->lock);
}

void admission_review(struct admission *admission) {
    pthread_mutex_lock(&admission->lock);
    serve_all(admission);
    pthread_mutex_unlock(&admission->lock);
}
