/* Decides whether an upload or a response has stalled. */
#ifndef SERVER_HTTP_PACE_H
#define SERVER_HTTP_PACE_H

#include "base/clock.h"

#include <stdbool.h>

#define STALL_TIME (2 * SECOND)

struct transfer {
    bool is_upload;
    uint64_t size;
    uint64_t moved; /* a running count of bytes; only its growth is used */
    nanoseconds timeout;
};

/* The time at which a transfer last met its quota of bytes, and its count at that time. */
struct pace {
    nanoseconds since;
    uint64_t moved;
};

/* The clock starts at the next call of pace_is_stalled. So a quick transfer costs no system
 * call. */
static inline void pace_restart(struct pace *pace) {
    pace->since = NEVER;
}

/* Call this often. A transfer's pace is the speed that would just finish it within its timeout. It
 * has stalled if it stays below a quarter of that pace for STALL_TIME.
 *
 * Linux reports a slow reader's progress only in lumps. So a response also gets the time that one
 * lump takes at a quarter of its pace, up to three times STALL_TIME. */
static inline bool pace_is_stalled(struct pace *pace, struct transfer transfer, nanoseconds now) {
    enum { LUMP = 128 * 1024 };
    double quota = (double)transfer.size * STALL_TIME / (double)transfer.timeout / 4;
    if (pace->since == NEVER || (double)(transfer.moved - pace->moved) >= quota) {
        *pace = (struct pace){now, transfer.moved};
    }
    double stall_times = (double)(now - pace->since) / STALL_TIME;
    return stall_times > 1 && (transfer.is_upload || stall_times > 3 || stall_times * quota > LUMP);
}

#endif
