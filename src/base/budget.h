/* The memory that all requests may hold together, and what each one has taken. */
#ifndef BASE_BUDGET_H
#define BASE_BUDGET_H

#include "base/blocks.h"

/* Thread-safe. What is held and the spare part of the blocks together stay within the limit. */
struct budget {
    size_t limit;
    atomic_size_t held;
    struct blocks blocks;
};

/* One request's use of memory. One thread at a time changes it, and other threads may only call
 * account_held. Start one as {.budget = budget}. */
struct account {
    struct budget *budget;
    atomic_size_t held;
    bool costly;    /* keeps it out of the memory that is set aside for cheap requests */
    size_t refused; /* what it would have held, had the budget not refused a charge; else 0 */
};

void budget_init(struct budget *budget, size_t limit);

/* Returns all spare memory to the system. With nothing held, that frees the budget altogether. */
void budget_trim(struct budget *budget);

/* Drops the spare memory for which the limit no longer leaves room. */
void budget_settle(struct budget *budget);

/*                                     ceiling   share
 *     costly                           15/16     7/8
 *     cheap, holding over 128 KiB      31/32    31/32
 *     cheap                             all      all
 *
 * The ceiling is how far the budget may be filled for the sake of an account that is to hold
 * `holding` in all. */
size_t budget_ceiling(const struct budget *budget, bool costly, size_t holding);

/* The most that such an account may hold by itself. More than that could never fit. */
size_t budget_share(const struct budget *budget, bool costly, size_t holding);

bool account_charge(struct account *account, size_t size);
void account_refund(struct account *account, size_t size);

/* Whether the charge that was refused would be refused by an empty budget too. */
bool account_is_hopeless(const struct account *account);

static inline size_t account_held(const struct account *account) {
    return atomic_load_explicit(&account->held, memory_order_relaxed);
}

#endif
