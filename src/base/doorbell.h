/* How any thread tells another that something has changed. It carries no message and no pointer:
 * the thread that is woken looks at its own requests to see what is new. */
#ifndef BASE_DOORBELL_H
#define BASE_DOORBELL_H

#include <stdatomic.h>
#include <stdbool.h>
#include <sys/eventfd.h>
#include <unistd.h>

struct doorbell {
    int fd;           /* wakes a sleeping thread */
    atomic_bool rung; /* lets a busy thread notice without a system call */
};

static inline bool doorbell_open(struct doorbell *doorbell) {
    atomic_init(&doorbell->rung, false);
    doorbell->fd = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    return doorbell->fd >= 0;
}

static inline void doorbell_close(struct doorbell *doorbell) {
    if (doorbell->fd >= 0) {
        close(doorbell->fd);
    }
}

static inline void doorbell_ring(struct doorbell *doorbell) {
    if (!atomic_exchange(&doorbell->rung, true)) {
        eventfd_write(doorbell->fd, 1);
    }
}

/* Call it when the descriptor is readable, and before doorbell_answer. */
static inline void doorbell_silence(struct doorbell *doorbell) {
    eventfd_read(doorbell->fd, &(eventfd_t){0});
}

/* Whether it has rung since the last call. */
static inline bool doorbell_answer(struct doorbell *doorbell) {
    return doorbell->rung && atomic_exchange(&doorbell->rung, false);
}

#endif
