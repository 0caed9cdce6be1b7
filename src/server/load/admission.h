/* Decides which requests may go on taking memory, and which must wait. All workers share it.
 *
 * If every upload took memory as its bytes came, a crowd could share the memory out so evenly that
 * nobody finished. So a request asks for a turn, which sets room aside for its whole body. Nothing
 * is allocated for a turn: it only keeps others waiting.
 *
 * Admission never touches a request. It changes the standing of the request's ticket and rings the
 * doorbell of its owner, who does the rest. */
#ifndef SERVER_LOAD_ADMISSION_H
#define SERVER_LOAD_ADMISSION_H

#include "base/budget.h"
#include "base/doorbell.h"
#include "base/timeline.h"

enum standing {
    STANDING_FREE, /* it has no turn, and does not wait for one */
    STANDING_WAITING,
    STANDING_TURN,
    STANDING_LINE_FULL, /* this and the next: its owner must refuse it, and then leave */
    STANDING_IN_THE_WAY
};

enum purpose {
    PURPOSE_UPLOAD,
    PURPOSE_RERUN /* its job has run out of memory, and is to run again */
};

struct ticket {
    struct moment arrival;
    const struct account *account;
    struct doorbell *owner;
    _Atomic enum standing standing; /* the owner may read it at any time */

    /* As of the last time that it asked. */
    enum purpose purpose;
    size_t need;
    bool costly;
    bool asleep; /* it was left waiting, so its owner must be told of a change */
};

struct admission {
    struct budget *budget;
    size_t most_waiting;
    atomic_size_t waiting; /* any thread may read it */
    atomic_bool saw_stall; /* since a turn last ended */

    pthread_mutex_t lock;
    struct link line;  /* the tickets that wait, in order of arrival */
    struct link turns; /* those that have a turn */
};

void admission_init(struct admission *admission, struct budget *budget, size_t most_waiting);

void ticket_start(struct ticket *ticket, const struct account *account, struct doorbell *owner,
                  nanoseconds arrival);

/* Gives up any turn, and asks for room to hold `need` bytes, including those that the request holds
 * already. Returns the new standing. With STANDING_FREE it may take one more step, and must then
 * ask again. */
enum standing admission_ask(struct admission *admission, struct ticket *ticket,
                            enum purpose purpose, size_t need);

/* Ends the ticket's turn or its wait. Free the request's memory first, so that the next in line
 * finds it. */
void admission_leave(struct admission *admission, struct ticket *ticket);

/* Serves those for whom there is room now. Requests without a turn free memory too, and do not say
 * so. Therefore call this now and then while anyone waits. */
void admission_review(struct admission *admission);

/* Call it when a stalled upload has left. */
static inline void admission_note_stall(struct admission *admission) {
    admission->saw_stall = true;
}

static inline bool admission_is_full(const struct admission *admission) {
    return admission->waiting >= admission->most_waiting;
}

#endif
