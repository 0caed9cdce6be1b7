/* Lets any thread wake another, through an eventfd. A wakeup carries no message and no pointer, so
 * it cannot refer to memory that has been freed. The woken thread looks through its own requests to
 * see what has changed. */
#ifndef BASE_WAKEUP_H
#define BASE_WAKEUP_H

#include <stdatomic.h>
#include <stdbool.h>
#include <sys/eventfd.h>
#include <unistd.h>

struct wakeup {
    int fd;                 /* wakes a sleeping thread */
    atomic_bool is_pending; /* lets a busy thread notice without a system call */
};

static inline bool wakeup_open(struct wakeup *wakeup) {
    atomic_init(&wakeup->is_pending, false);
    wakeup->fd = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    return wakeup->fd >= 0;
}

static inline void wakeup_close(struct wakeup *wakeup) {
    if (wakeup->fd >= 0) {
        close(wakeup->fd);
    }
}

static inline void wakeup_send(struct wakeup *wakeup) {
    if (!atomic_exchange(&wakeup->is_pending, true)) {
        eventfd_write(wakeup->fd, 1);
    }
}

/* Call this when the descriptor is readable, and before wakeup_take. */
static inline void wakeup_clear_fd(struct wakeup *wakeup) {
    eventfd_read(wakeup->fd, &(eventfd_t){0});
}

/* Returns whether a wakeup was sent since the last call. */
static inline bool wakeup_take(struct wakeup *wakeup) {
    return wakeup->is_pending && atomic_exchange(&wakeup->is_pending, false);
}

#endif
