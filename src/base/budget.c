#include "base/budget.h"

/* A small body can have a large answer that is never read, so what an account holds counts too. */
enum { TINY_HOLDING = 128 * 1024, SMALL_HOLDING = 4 * 1024 * 1024 };

void budget_init(struct budget *budget, size_t limit) {
    budget->limit = limit;
    atomic_init(&budget->held, 0);
    blocks_init(&budget->blocks);
}

void budget_trim(struct budget *budget) {
    blocks_trim(&budget->blocks, 0);
}

void budget_settle(struct budget *budget) {
    size_t room = budget->limit - budget->held;
    if (budget->blocks.spare > room) {
        blocks_trim(&budget->blocks, room);
    }
}

size_t budget_excess(const struct budget *budget, size_t size) {
    size_t wanted = budget->held + size;
    size_t comfortable = budget->limit - budget->limit / 16;
    return wanted > comfortable ? wanted - comfortable : 0;
}

size_t account_ceiling(const struct account *account, size_t size) {
    size_t limit = account->budget->limit;
    if (account->large || account->held + size > SMALL_HOLDING) {
        return limit - limit / 8;
    }
    return account->held + size > TINY_HOLDING ? limit - limit / 32 : limit;
}

bool account_charge(struct account *account, size_t size) {
    size_t ceiling = account_ceiling(account, size);
    if (account->held + size > ceiling) {
        account->hopeless = true;
        return false;
    }
    size_t held = account->budget->held;
    do {
        if (held + size > ceiling) {
            return false;
        }
    } while (!atomic_compare_exchange_weak(&account->budget->held, &held, held + size));
    account->held += size;
    return true;
}

void account_refund(struct account *account, size_t size) {
    account->held -= size;
    account->budget->held -= size;
}
