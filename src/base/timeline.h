/* A list that is kept in order of time, earliest first. Its head is a plain link. */
#ifndef BASE_TIMELINE_H
#define BASE_TIMELINE_H

#include "base/clock.h"
#include "base/list.h"

struct moment {
    struct link link;
    nanoseconds time;
};

static inline struct moment *moment_at(const struct link *link) {
    return CONTAINER_OF(link, struct moment, link);
}

/* Takes the moment out of whichever list holds it. The search starts at the end, where nearly every
 * new moment belongs. */
static inline void timeline_move(struct link *head, struct moment *moment) {
    list_remove(&moment->link);
    struct link *after = head;
    while (after->prev != head && moment_at(after->prev)->time > moment->time) {
        after = after->prev;
    }
    list_move(after, &moment->link);
}

static inline nanoseconds timeline_earliest(const struct link *head) {
    return list_empty(head) ? NEVER : moment_at(head->next)->time;
}

#endif
