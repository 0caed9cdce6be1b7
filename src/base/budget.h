/* The memory that all requests may hold together, and each request's share of it. */
#ifndef BASE_BUDGET_H
#define BASE_BUDGET_H

#include "base/blocks.h"

/* Thread-safe. What is held and the spare part of the blocks together stay within the limit. */
struct budget {
    size_t limit;
    atomic_size_t held;
    struct blocks blocks;
};

/* One request's holdings, used by one thread at a time. */
struct account {
    struct budget *budget;
    size_t held;
    bool large;    /* kept out of the share for small requests */
    bool hopeless; /* a charge failed that an empty budget would have refused too */
};

void budget_init(struct budget *budget, size_t limit);

/* Returns all spare memory to the system. With nothing held, that frees the budget altogether. */
void budget_trim(struct budget *budget);

/* Drops the spare memory for which the limit no longer leaves room. */
void budget_settle(struct budget *budget);

/* By how much, with `size` more, it would be too full to solve a small request; else 0. */
size_t budget_excess(const struct budget *budget, size_t size);

/* How far the budget may be filled for the sake of this account holding `size` more. */
size_t account_ceiling(const struct account *account, size_t size);

bool account_charge(struct account *account, size_t size);
void account_refund(struct account *account, size_t size);

#endif
