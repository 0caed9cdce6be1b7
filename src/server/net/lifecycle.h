/* The states of a connection and of the request on it. Each state has a deadline. A worker keeps a
 * list of its connections for each state, and no other thread touches those lists. */
#ifndef SERVER_NET_LIFECYCLE_H
#define SERVER_NET_LIFECYCLE_H

#include "base/timeline.h"

enum state {
    STATE_NEW,  /* no request has begun yet */
    STATE_IDLE, /* between requests */

    STATE_HEAD,           /* the headers are arriving */
    STATE_UPLOADING,      /* the body is arriving, and is kept */
    STATE_DISCARDING,     /* the body is arriving, and the answer does not depend on it */
    STATE_UPLOAD_WAITING, /* the rest of the body stays in the socket until its turn */
    STATE_JOB_WAITING,    /* the body is whole, and its job waits for its turn */
    STATE_SOLVING,        /* the job threads have the job, in their queue or running */
    STATE_SOLVED,         /* the outcome is known, and libmicrohttpd has yet to ask for it */
    STATE_SENDING,

    STATE_CLOSING,   /* libmicrohttpd has yet to close it; any request is over */
    STATE_LINGERING, /* it is closed there; we drop input until the client closes too */
    STATES
};

struct lifecycles {
    nanoseconds idle_timeout;
    nanoseconds request_timeout;
    struct link members[STATES]; /* in order of deadline */
};

struct lifecycle {
    struct moment deadline;
    enum state state;
    nanoseconds entered;
    /* The time that the request has left for uploading, and for waiting. Each clock stops while the
     * other runs. */
    nanoseconds upload_left;
    nanoseconds wait_left;
};

void lifecycles_init(struct lifecycles *all, nanoseconds idle_timeout, nanoseconds request_timeout);

/* The earliest deadline, or NEVER. */
nanoseconds lifecycles_next_deadline(const struct lifecycles *all);

/* Returns a lifecycle whose deadline has passed, or NULL. The caller must change its state, or lift
 * its deadline. */
struct lifecycle *lifecycles_overdue(const struct lifecycles *all, nanoseconds now);

static inline bool lifecycles_any(const struct lifecycles *all, enum state state) {
    return !list_empty(&all->members[state]);
}

/* Starts it in STATE_NEW. To end it, take its deadline out of the list. */
void lifecycle_start(struct lifecycles *all, struct lifecycle *one, nanoseconds now);

/* The only way to change the state. It asserts that the change is allowed. */
void lifecycle_enter(struct lifecycles *all, struct lifecycle *one, enum state state,
                     nanoseconds now);

void lifecycle_lift_deadline(struct lifecycles *all, struct lifecycle *one);

bool state_may_follow(enum state state, enum state next);

/* Whether a request has begun and not ended. */
static inline bool state_has_request(enum state state) {
    return state >= STATE_HEAD && state <= STATE_SENDING;
}

/* libmicrohttpd neither reads nor closes a suspended connection. So the body waits unread, and a
 * job thread can safely use the request. */
static inline bool state_is_suspended(enum state state) {
    return state >= STATE_UPLOAD_WAITING && state <= STATE_SOLVING;
}

#endif
