/* Counts memory. The budget is what all requests may hold together. Each request has an account,
 * which is charged for every buffer that the request grows. */
#ifndef BASE_BUDGET_H
#define BASE_BUDGET_H

#include "base/blocks.h"

/* Any thread may use it. The bytes that are held, plus the spare bytes of the blocks, stay within
 * the limit. */
struct budget {
    size_t limit;
    atomic_size_t held;
    struct blocks blocks;
};

/* One request's use of memory. Only one thread at a time may change it. Other threads may call
 * account_held. Initialise it as {.budget = budget}. */
struct account {
    struct budget *budget;
    atomic_size_t held;
    bool costly; /* A costly request may not use the memory that is kept for cheap ones. */
    /* After a refused charge, the total that the account would have held. Otherwise 0. */
    size_t wanted_total;
};

void budget_init(struct budget *budget, size_t limit);

/* Returns all spare memory to the system. If nothing is held, the budget then owns no memory. */
void budget_trim(struct budget *budget);

/* Unmaps spare memory until held and spare bytes together fit within the limit again. */
void budget_settle(struct budget *budget);

/* Part of the budget is kept for cheap requests, so that large ones cannot lock them out. Two
 * bounds apply to an account that wants to hold `holding` bytes in total. Its ceiling bounds what
 * all accounts hold together. Its share bounds what it holds by itself.
 *
 *     the account is                   ceiling   share
 *     costly                           15/16     7/8
 *     cheap, and holds over 128 KiB    31/32    31/32
 *     cheap                             all      all */
size_t budget_ceiling(const struct budget *budget, bool costly, size_t holding);

/* An account that wants more than its share can never fit, even in an idle server. */
size_t budget_share(const struct budget *budget, bool costly, size_t holding);

bool account_charge(struct account *account, size_t size);
void account_refund(struct account *account, size_t size);

/* Whether the last refused charge was above the account's share, so that waiting cannot help. */
bool account_is_hopeless(const struct account *account);

static inline size_t account_held(const struct account *account) {
    return atomic_load_explicit(&account->held, memory_order_relaxed);
}

#endif
