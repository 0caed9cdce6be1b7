#include "base/budget.h"

#include <assert.h>

/* The last 32nd of the budget is for accounts that hold no more than this. */
enum { LIGHT_HOLDING = 128 * 1024 };

void budget_init(struct budget *budget, size_t limit) {
    budget->limit = limit;
    atomic_init(&budget->held, 0);
    blocks_init(&budget->blocks);
}

void budget_trim(struct budget *budget) {
    blocks_trim(&budget->blocks, 0);
}

void budget_settle(struct budget *budget) {
    size_t unused = budget->limit - budget->held;
    if (budget->blocks.spare > unused) {
        blocks_trim(&budget->blocks, unused);
    }
}

size_t budget_ceiling(const struct budget *budget, bool costly, size_t holding) {
    size_t limit = budget->limit;
    if (costly) {
        return limit - limit / 16;
    }
    return holding > LIGHT_HOLDING ? limit - limit / 32 : limit;
}

/* A costly account's share is below its ceiling. Cheap requests always hold a little memory, and
 * without this gap a costly one could never get its whole share. */
size_t budget_share(const struct budget *budget, bool costly, size_t holding) {
    return costly ? budget->limit - budget->limit / 8 : budget_ceiling(budget, false, holding);
}

static bool take_from(struct budget *budget, size_t size, size_t ceiling) {
    size_t held = budget->held;
    do {
        if (held + size > ceiling) {
            return false;
        }
    } while (!atomic_compare_exchange_weak(&budget->held, &held, held + size));
    return true;
}

bool account_charge(struct account *account, size_t size) {
    struct budget *budget = account->budget;
    size_t holding = account_held(account) + size;
    if (holding > budget_share(budget, account->costly, holding) ||
        !take_from(budget, size, budget_ceiling(budget, account->costly, holding))) {
        account->wanted_total = holding;
        return false;
    }
    atomic_store_explicit(&account->held, holding, memory_order_relaxed);
    return true;
}

void account_refund(struct account *account, size_t size) {
    assert(size <= account_held(account));
    atomic_store_explicit(&account->held, account_held(account) - size, memory_order_relaxed);
    account->budget->held -= size;
}

bool account_is_hopeless(const struct account *account) {
    return account->wanted_total >
           budget_share(account->budget, account->costly, account->wanted_total);
}
