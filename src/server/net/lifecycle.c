#include "server/net/lifecycle.h"

#include <assert.h>

enum clock {
    CLOCK_IDLE,   /* a full idle-timeout on entering the state */
    CLOCK_UPLOAD, /* one request-timeout for the headers and the body, stopped while it waits */
    CLOCK_WAIT,   /* one request-timeout for all of a request's waits */
    CLOCK_FINAL   /* a full request-timeout on entering the state */
};

#define TO(state) (1U << STATE_##state)

/* libmicrohttpd may end a request, which leads to IDLE, in any state that is not suspended. */
static const struct {
    enum clock clock;
    unsigned next;
} states[STATES] = {
    [STATE_NEW] = {CLOCK_IDLE, TO(HEAD) | TO(CLOSING)},
    [STATE_IDLE] = {CLOCK_IDLE, TO(HEAD) | TO(CLOSING)},
    [STATE_HEAD] = {CLOCK_UPLOAD,
                    TO(UPLOADING) | TO(DISCARDING) | TO(SENDING) | TO(IDLE) | TO(CLOSING)},
    [STATE_UPLOADING] = {CLOCK_UPLOAD, TO(DISCARDING) | TO(UPLOAD_WAITING) | TO(JOB_WAITING) |
                                           TO(SOLVING) | TO(SOLVED) | TO(IDLE) | TO(CLOSING)},
    [STATE_DISCARDING] = {CLOCK_UPLOAD, TO(SENDING) | TO(IDLE) | TO(CLOSING)},
    [STATE_UPLOAD_WAITING] = {CLOCK_WAIT, TO(UPLOADING) | TO(CLOSING)},
    [STATE_JOB_WAITING] = {CLOCK_WAIT, TO(JOB_WAITING) | TO(SOLVING) | TO(SOLVED) | TO(CLOSING)},
    [STATE_SOLVING] = {CLOCK_WAIT, TO(JOB_WAITING) | TO(SOLVING) | TO(SOLVED) | TO(CLOSING)},
    [STATE_SOLVED] = {CLOCK_FINAL, TO(SENDING) | TO(IDLE) | TO(CLOSING)},
    [STATE_SENDING] = {CLOCK_FINAL, TO(IDLE) | TO(CLOSING)},
    [STATE_CLOSING] = {CLOCK_FINAL, TO(LINGERING)},
    [STATE_LINGERING] = {CLOCK_FINAL, 0},
};

bool state_may_follow(enum state state, enum state next) {
    return states[state].next >> next & 1;
}

void lifecycles_init(struct lifecycles *all, nanoseconds idle_timeout,
                     nanoseconds request_timeout) {
    all->idle_timeout = idle_timeout;
    all->request_timeout = request_timeout;
    for (size_t state = 0; state < STATES; state++) {
        list_init(&all->members[state]);
    }
}

nanoseconds lifecycles_next_deadline(const struct lifecycles *all) {
    nanoseconds next = NEVER;
    for (size_t state = 0; state < STATES; state++) {
        next = earlier(next, timeline_earliest(&all->members[state]));
    }
    return next;
}

struct lifecycle *lifecycles_overdue(const struct lifecycles *all, nanoseconds now) {
    for (size_t state = 0; state < STATES; state++) {
        if (timeline_earliest(&all->members[state]) <= now) {
            return CONTAINER_OF(all->members[state].next, struct lifecycle, deadline.link);
        }
    }
    return NULL;
}

static nanoseconds time_left(const struct lifecycles *all, const struct lifecycle *one) {
    switch (states[one->state].clock) {
    case CLOCK_IDLE:
        return all->idle_timeout;
    case CLOCK_UPLOAD:
        return one->upload_left;
    case CLOCK_WAIT:
        return one->wait_left;
    case CLOCK_FINAL:
        break;
    }
    return all->request_timeout;
}

static void start_clock(struct lifecycles *all, struct lifecycle *one, nanoseconds now) {
    one->entered = now;
    one->deadline.time = now + time_left(all, one);
    timeline_move(&all->members[one->state], &one->deadline);
}

static void stop_clock(struct lifecycle *one, nanoseconds now) {
    if (states[one->state].clock == CLOCK_UPLOAD) {
        one->upload_left -= now - one->entered;
    } else if (states[one->state].clock == CLOCK_WAIT) {
        one->wait_left -= now - one->entered;
    }
}

void lifecycle_start(struct lifecycles *all, struct lifecycle *one, nanoseconds now) {
    list_init(&one->deadline.link);
    one->state = STATE_NEW;
    start_clock(all, one, now);
}

void lifecycle_enter(struct lifecycles *all, struct lifecycle *one, enum state state,
                     nanoseconds now) {
    assert(state_may_follow(one->state, state));
    stop_clock(one, now);
    if (state == STATE_HEAD) {
        one->upload_left = one->wait_left = all->request_timeout;
    }
    one->state = state;
    start_clock(all, one, now);
}

void lifecycle_lift_deadline(struct lifecycles *all, struct lifecycle *one) {
    one->deadline.time = NEVER;
    timeline_move(&all->members[one->state], &one->deadline);
}
