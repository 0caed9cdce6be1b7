/* The one rule for a stalled transfer, in either direction. */
#ifndef SERVER_HTTP_PACE_H
#define SERVER_HTTP_PACE_H

#include "base/clock.h"

#include <stdbool.h>

#define STALL_TIME (2 * SECOND)

struct transfer {
    bool is_upload;
    uint64_t size;
    uint64_t moved; /* counted from any point */
    nanoseconds timeout;
};

/* When a transfer last met its quota, and how far it had come then. */
struct pace {
    nanoseconds since;
    uint64_t moved;
};

/* The next look starts the count, so a transfer that is over before then costs nothing. */
static inline void pace_restart(struct pace *pace) {
    pace->since = NEVER;
}

/* Call it often. A transfer has stalled once it has spent STALL_TIME below a quarter of the pace
 * that would finish it in time.
 *
 * Linux tells of a slow reader's progress only in lumps. So a short response gets the time that a
 * lump takes at that pace, if that is longer, up to three times STALL_TIME. */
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
