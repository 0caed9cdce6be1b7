/* Admission decides which requests may go on taking memory, and which must wait. All workers share
 * it.
 *
 * If every upload took memory as its bytes came, many uploads could split the memory so evenly that
 * none finished. So a request asks for a reservation that covers its whole body. A reservation
 * allocates nothing. It only makes other requests wait in the queue.
 *
 * A request frees its memory only when it finishes, so those that are under way are served first.
 * These are the requests that have had a reservation and now ask for more. The one that holds the
 * most goes first. All others are newcomers, and follow in order of arrival.
 *
 * Admission never touches a request. It changes the state of the request's ticket, and wakes the
 * worker that owns it. That worker does the rest. */
#ifndef SERVER_LOAD_ADMISSION_H
#define SERVER_LOAD_ADMISSION_H

#include "base/budget.h"
#include "base/clock.h"
#include "base/list.h"
#include "base/wakeup.h"

enum ticket_state {
    TICKET_UNRESERVED, /* it has no reservation, and does not wait for one */
    TICKET_WAITING,
    TICKET_RESERVED,

    /* With these two, the owner must refuse the request and then call admission_leave. */
    TICKET_QUEUE_FULL,
    TICKET_IN_THE_WAY /* it holds memory without which a request ahead of it cannot go on */
};

enum purpose {
    /* The memory is for the request's body, which may or may not have arrived. */
    PURPOSE_BODY,
    PURPOSE_RERUN /* its job has run out of memory, and is to run again */
};

/* A request's entry in admission. Cheap and costly tickets are served separately. So call
 * admission_leave before the account turns costly. */
struct ticket {
    struct link link; /* in the queue or among the reservations */
    nanoseconds arrival;
    const struct account *account;
    struct wakeup *owner;
    _Atomic enum ticket_state state; /* the owner may read it at any time */

    /* What it last asked for. The size is 0 until it asks, and again once it has left. */
    enum purpose purpose;
    size_t size;
    bool was_reserved; /* it has had a reservation, so it is no newcomer */
    bool owner_waits;  /* so the owner must be woken when the state changes */
};

struct admission {
    struct budget *budget;
    size_t most_waiting;
    atomic_size_t waiting; /* any thread may read it */
    /* An upload was cut off for stalling, and no reservation has ended since. */
    atomic_bool saw_stall;

    pthread_mutex_t lock;
    struct link queue;        /* the tickets that wait, in the order in which they are served */
    struct link reservations; /* the tickets that have one */
};

void admission_init(struct admission *admission, struct budget *budget, size_t most_waiting);

void ticket_start(struct ticket *ticket, const struct account *account, struct wakeup *owner,
                  nanoseconds arrival);

static inline bool ticket_has_asked(const struct ticket *ticket) {
    return ticket->size > 0;
}

static inline bool ticket_covers(const struct ticket *ticket, size_t size) {
    return ticket->state == TICKET_RESERVED && ticket->size >= size;
}

/* Asks for a reservation of `size` bytes, in place of any earlier one. `size` includes what the
 * request holds already. Returns the ticket's new state. TICKET_UNRESERVED means that memory is
 * plentiful. The request then goes on without a reservation, and asks again when its buffer next
 * has to grow. */
enum ticket_state admission_ask(struct admission *admission, struct ticket *ticket,
                                enum purpose purpose, size_t size);

/* Returns what to ask for when a chunked body has reached this size. Its length is unknown, so this
 * is a guess: six times the size for a costly newcomer, and otherwise twice. A low first guess lets
 * in more uploads than can finish, and a high one leaves memory unused. tests/server/crowds_test.c
 * simulates crowds under these factors. */
static inline size_t ticket_guess_length(const struct ticket *ticket, size_t size) {
    return size * (ticket->account->costly && !ticket->was_reserved ? 6 : 2);
}

/* Ends the ticket's reservation or its wait. Free the request's memory first, so that the next
 * request in the queue finds it. */
void admission_leave(struct admission *admission, struct ticket *ticket);

/* Serves the waiting requests that fit now. A request without a reservation does not tell admission
 * when it frees memory. So call this regularly while any request waits. */
void admission_review(struct admission *admission);

/* Call it when a stalled upload has left. */
static inline void admission_note_stall(struct admission *admission) {
    admission->saw_stall = true;
}

static inline bool admission_is_full(const struct admission *admission) {
    return admission->waiting >= admission->most_waiting;
}

#endif
