#include "server/uploads.h"

/* A cell takes 4 bytes, and at least 2 to write. */
enum { CELL_BYTES_PER_BODY_BYTE = 2 };

static struct upload *upload_at(struct link *link) {
    return CONTAINER_OF(link, struct upload, link);
}

void uploads_init(struct uploads *uploads) {
    list_init(&uploads->large);
    list_init(&uploads->small);
}

void upload_start(struct upload *upload, struct buffer *bytes) {
    *upload = (struct upload){.bytes = bytes};
    list_init(&upload->link);
}

void upload_end(struct upload *upload) {
    list_remove(&upload->link);
    buffer_free(upload->bytes);
}

void upload_refuse(struct upload *upload) {
    upload->refused = true;
    upload_end(upload);
}

static struct upload *youngest_large(struct uploads *uploads) {
    for (struct link *link = uploads->large.prev; link != &uploads->large; link = link->prev) {
        if (!upload_at(link)->complete) {
            return upload_at(link);
        }
    }
    return NULL;
}

static struct upload *oldest_small_over(struct uploads *uploads, size_t capacity) {
    for (struct link *link = uploads->small.next; link != &uploads->small; link = link->next) {
        if (!upload_at(link)->complete && upload_at(link)->bytes->capacity > capacity) {
            return upload_at(link);
        }
    }
    return NULL;
}

static size_t room_for_cells(struct uploads *uploads) {
    size_t largest = 0;
    for (struct link *link = uploads->large.next; link != &uploads->large; link = link->next) {
        largest = upload_at(link)->size > largest ? upload_at(link)->size : largest;
    }
    return CELL_BYTES_PER_BODY_BYTE * largest;
}

/* Who must give way before the asker's buffer may grow, so that room is left for solving: possibly
 * the asker itself. NULL if nobody need or can. */
static struct upload *next_to_refuse(struct uploads *uploads, struct upload *asker) {
    const struct account *account = asker->bytes->account;
    const struct budget *budget = account->budget;
    size_t capacity = buffer_capacity_for(asker->size);
    size_t growth = capacity - asker->bytes->capacity;
    if (account->large) {
        bool alone = uploads->large.next == uploads->large.prev;
        size_t wanted = budget->held + growth + room_for_cells(uploads);
        return alone || wanted <= account_ceiling(account, growth) ? NULL : youngest_large(uploads);
    }
    if (budget_excess(budget, growth) == 0) {
        return NULL;
    }
    struct upload *large = youngest_large(uploads);
    return large ? large : oldest_small_over(uploads, capacity);
}

static void make_room(struct uploads *uploads, struct upload *asker) {
    for (struct upload *other; !asker->refused && (other = next_to_refuse(uploads, asker));) {
        upload_refuse(other);
    }
}

void upload_append(struct uploads *uploads, struct upload *upload, const char *data, size_t size) {
    struct account *account = upload->bytes->account;
    upload->size += size;
    if (upload->refused) {
        return;
    }
    bool turns_large = !account->large && upload->size > SMALL_BODY;
    account->large |= turns_large;
    if (turns_large || list_empty(&upload->link)) {
        list_move(account->large ? &uploads->large : &uploads->small, &upload->link);
    }
    if (upload->size > upload->bytes->capacity) {
        make_room(uploads, upload);
    }
    if (!upload->refused && !buffer_append(upload->bytes, data, size)) {
        upload_refuse(upload);
    }
}
