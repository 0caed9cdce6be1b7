/* Decides which requests may go on taking memory, and which must wait. All workers share it.
 *
 * If every upload took memory as its bytes came, a crowd could share the memory out so evenly that
 * nobody finished. So a request asks for a reservation that covers its whole body. Nothing is
 * allocated for a reservation: it only keeps other requests waiting in the queue.
 *
 * A request frees its memory only when it finishes. So one that has had a reservation and needs
 * more goes before those that have had none, and may use memory that they may not. Among such
 * requests, the one that holds the most goes first.
 *
 * Admission never touches a request. It changes the state of the request's ticket and wakes the
 * worker that owns it, which does the rest. */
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
    PURPOSE_BODY,
    PURPOSE_RERUN /* its job has run out of memory, and is to run again */
};

/* A request's entry in admission. Its account may turn costly only after admission_leave. */
struct ticket {
    struct link link; /* in the queue or among the reservations */
    nanoseconds arrival;
    const struct account *account;
    struct wakeup *owner;
    _Atomic enum ticket_state state; /* the owner may read it at any time */

    /* What it last asked for. The size is 0 until it asks, and again once it has left. */
    enum purpose purpose;
    size_t size;
    bool was_reserved; /* at any time since it last left */
    bool owner_waits;  /* so the owner must be woken when the state changes */
};

struct admission {
    struct budget *budget;
    size_t most_waiting;
    atomic_size_t waiting; /* any thread may read it */
    atomic_bool saw_stall; /* since a reservation last ended */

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

/* Gives up any reservation, and asks for one of `size` bytes, including those that the request
 * holds already. Returns the new state. TICKET_UNRESERVED means that memory is plentiful: the
 * request may grow its buffer once, and must then ask again. */
enum ticket_state admission_ask(struct admission *admission, struct ticket *ticket,
                                enum purpose purpose, size_t size);

/* What to ask for when a body of unknown length has reached this size. A first guess that is too
 * low lets in more uploads than can finish, and one that is too high leaves memory unused. Of the
 * factors tried on simulated crowds, these answered the most. */
static inline size_t ticket_guess_length(const struct ticket *ticket, size_t size) {
    return size * (ticket->account->costly && !ticket->was_reserved ? 6 : 2);
}

/* Ends the ticket's reservation or its wait. Free the request's memory first, so that the next
 * request in the queue finds it. */
void admission_leave(struct admission *admission, struct ticket *ticket);

/* Serves the requests that fit now. Requests without a reservation free memory too, and do not tell
 * admission. Therefore call this now and then while anyone waits. */
void admission_review(struct admission *admission);

/* Call it when a stalled upload has left. */
static inline void admission_note_stall(struct admission *admission) {
    admission->saw_stall = true;
}

static inline bool admission_is_full(const struct admission *admission) {
    return admission->waiting >= admission->most_waiting;
}

#endif
