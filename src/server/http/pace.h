/* Whether an upload keeps the pace that is expected of it, 1 MB a second. The body is measured in
 * laps of LAP_SIZE bytes, each of which may take STALL_TIME. A trial is a lap that starts with an
 * empty socket, so that it measures the client and not bytes that had piled up. */
#ifndef SERVER_HTTP_PACE_H
#define SERVER_HTTP_PACE_H

#include "base/clock.h"

#include <stdbool.h>
#include <stddef.h>

#define STALL_TIME (250 * MILLISECOND)

enum { LAP_SIZE = 250000 };

struct pace {
    nanoseconds lap_started; /* moved on by any time that the upload was made to wait */
    size_t lap_received;
    enum {
        PACE_UNTRIED,  /* quick laps prove nothing yet: the bytes may have piled up during a wait */
        PACE_ON_TRIAL, /* the socket was empty when this lap began */
        PACE_PROVEN,   /* such a lap was in time */
        PACE_SLOW      /* the last lap was late */
    } verdict;
};

static inline struct pace pace_start(nanoseconds now) {
    return (struct pace){now, 0, PACE_UNTRIED};
}

/* Call it only when nothing lies unread in the socket. */
static inline void pace_start_trial(struct pace *pace, nanoseconds now) {
    *pace = (struct pace){now, 0, PACE_ON_TRIAL};
}

static inline nanoseconds pace_lap_time(const struct pace *pace, nanoseconds now) {
    return now - pace->lap_started;
}

static inline bool pace_is_slow(const struct pace *pace, nanoseconds now) {
    return pace->verdict == PACE_SLOW || pace_lap_time(pace, now) > STALL_TIME;
}

static inline void pace_count(struct pace *pace, size_t size, nanoseconds now) {
    pace->lap_received += size;
    if (pace->lap_received < LAP_SIZE) {
        return;
    }
    bool trusted = pace->verdict == PACE_ON_TRIAL || pace->verdict == PACE_PROVEN;
    bool late = pace_lap_time(pace, now) > STALL_TIME;
    *pace = (struct pace){now, 0, late ? PACE_SLOW : trusted ? PACE_PROVEN : PACE_UNTRIED};
}

#endif
