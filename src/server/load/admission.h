/* Decides who may take memory next, and who must give it up. All workers share it.
 *
 * A request asks for a turn with a guess at the most that it will hold, and turns are given in
 * order of arrival while the guesses fit. Nothing is allocated for a turn: it only keeps others
 * waiting. Admission never touches a request. It changes the standing of its ticket and rings its
 * owner's doorbell, and the owner does the rest. */
#ifndef SERVER_LOAD_ADMISSION_H
#define SERVER_LOAD_ADMISSION_H

#include "base/budget.h"
#include "base/doorbell.h"
#include "base/timeline.h"

enum standing {
    STANDING_NONE, /* admission does not know of it */
    STANDING_WAITING,
    STANDING_TURN,
    STANDING_PAUSED,  /* an upload that has lent its turn while its pace is on trial */
    STANDING_STALLED, /* its memory may be taken */
    STANDING_EVICTED, /* its owner is asked to free its memory and leave */
    STANDINGS
};

/* Both count what the request holds already. */
struct demand {
    size_t least; /* what it cannot go on without */
    size_t guess; /* what it may come to hold */
};

struct ticket {
    struct moment arrival;
    const struct account *account;
    struct doorbell *owner;
    _Atomic enum standing standing; /* the owner may read it at any time */

    /* The rest is admission's own. */
    struct demand demand;
    bool costly;
    bool has_asked;
};

struct admission {
    struct budget *budget;
    size_t most_waiting;
    atomic_size_t waiting;      /* any thread may read it */
    atomic_size_t longest_line; /* the peak of `waiting` since it was last 0 */

    pthread_mutex_t lock;
    struct link tickets[STANDINGS]; /* in order of arrival */
    nanoseconds stuck_since;        /* the first review since a costly turn ended, or NEVER */
    bool stuck_too_long;            /* so that stalled requests are evicted for costly ones too */
};

void admission_init(struct admission *admission, struct budget *budget, size_t most_waiting);

void ticket_start(struct ticket *ticket, const struct account *account, struct doorbell *owner,
                  nanoseconds arrival);

/* Whether a newcomer would be turned away. `queued` requests wait for a solver, and count too. */
bool admission_is_full(const struct admission *admission, size_t queued);

/* Leaves the ticket with a turn or waiting for one. A ticket that has a turn keeps it, unless its
 * guess has grown. Returns false, and changes nothing, for a newcomer that is turned away. */
bool admission_ask(struct admission *admission, struct ticket *ticket, struct demand demand,
                   size_t queued);

/* Takes any turn from a ticket that is not waiting, and makes it STALLED or NONE. Nobody is
 * served until the next review. */
void admission_mark(struct admission *admission, struct ticket *ticket, enum standing standing);

/* Makes a ticket that has a turn PAUSED. Returns false, and changes nothing, if the memory has no
 * room for another trial. Nobody is served until the next review. */
bool admission_pause(struct admission *admission, struct ticket *ticket);

/* Ends the ticket's turn, its wait or its eviction. Free first whatever is to be freed. */
void admission_leave(struct admission *admission, struct ticket *ticket);

/* Gives the turns and asks for the evictions that are due. Memory is also freed by requests that
 * admission does not know of, so call it now and then while anyone waits. */
void admission_review(struct admission *admission, nanoseconds now);

/* How long an upload of unproven pace may take for a lap, and keep its turn while others wait. */
nanoseconds admission_patience(const struct admission *admission);

#endif
