/* A circular, doubly linked list whose links lie inside the listed structs. The list's head is a
 * link too. A link that is in no list points at itself. */
#ifndef BASE_LIST_H
#define BASE_LIST_H

#include <stdbool.h>
#include <stddef.h>

struct link {
    struct link *next;
    struct link *prev;
};

#define CONTAINER_OF(pointer, type, member)                                                        \
    ((type *)(void *)((char *)(pointer)-offsetof(type, member)))

static inline void list_init(struct link *link) {
    link->next = link->prev = link;
}

static inline bool list_empty(const struct link *head) {
    return head->next == head;
}

/* Harmless on a link that is in no list. */
static inline void list_remove(struct link *link) {
    link->prev->next = link->next;
    link->next->prev = link->prev;
    list_init(link);
}

/* Takes the link out of whichever list holds it and puts it last in this one. */
static inline void list_move(struct link *head, struct link *link) {
    list_remove(link);
    link->prev = head->prev;
    link->next = head;
    head->prev->next = link;
    head->prev = link;
}

static inline void list_move_all(struct link *head, struct link *from) {
    while (!list_empty(from)) {
        list_move(head, from->next);
    }
}

#endif
