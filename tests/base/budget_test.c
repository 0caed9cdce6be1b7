/* The memory budget, and the buffers that are charged to it. */
#include "base/buffer.h"
#include "support/failing.h"
#include "support/test.h"

#define MIB ((size_t)1 << 20)

TEST(costly_requests_leave_memory_for_cheap_ones) {
    struct budget budget;
    budget_init(&budget, 64 * MIB);
    struct account costly = {.budget = &budget, .costly = true};
    struct account other = {.budget = &budget, .costly = true};
    struct account cheap = {.budget = &budget};
    struct account light = {.budget = &budget};
    ck_assert(account_charge(&costly, 56 * MIB));
    ck_assert(!account_charge(&costly, 1) && account_is_hopeless(&costly));
    ck_assert(account_charge(&other, 4 * MIB));
    ck_assert(!account_charge(&other, 1) && !account_is_hopeless(&other));
    ck_assert_uint_eq(other.wanted_total, 4 * MIB + 1);
    ck_assert(account_charge(&cheap, 2 * MIB) && !account_charge(&cheap, 1));
    ck_assert(account_charge(&light, MIB / 16));
}

TEST(kept_memory_is_reused_but_never_held_or_over_the_limit) {
    struct budget budget;
    budget_init(&budget, 16 * MIB);
    struct account account = {.budget = &budget};
    struct buffer first = {.account = &account};
    struct buffer second = first;
    ck_assert(buffer_reserve(&first, 12 * MIB));
    const char *memory = first.data;
    buffer_free(&first);
    ck_assert(budget.held == 0 && budget.blocks.spare == 12 * MIB);

    ck_assert(buffer_reserve(&first, MIB) && first.data == memory && budget.held == MIB);
    memset(first.data, 'x', MIB);
    first.size = MIB;
    ck_assert(buffer_reserve(&second, 10 * MIB));
    ck_assert_uint_le(budget.held + budget.blocks.spare, budget.limit);
    ck_assert(buffer_append(&first, "y", 1) && memcmp(first.data + MIB - 1, "xy", 2) == 0);
    buffer_free(&first);
    buffer_free(&second);
    budget_trim(&budget);
    ck_assert(budget.held == 0 && budget.blocks.spare == 0);
}

TEST(a_buffer_is_charged_little_more_than_it_holds) {
    for (size_t size = MIB; size < 1000 * MIB; size += size / 7) {
        size_t capacity = buffer_capacity_for(size);
        ck_assert(capacity >= size && capacity <= size + size / 16);
    }
}

TEST(spare_blocks_are_given_back_when_a_mapping_fails) {
    struct budget budget;
    budget_init(&budget, 64 << 20);
    struct account account = {.budget = &budget};
    struct buffer spare = {.account = &account};
    struct buffer growing = {.account = &account};
    ck_assert(buffer_reserve(&growing, 1 << 20) && buffer_reserve(&spare, 8 << 20));
    buffer_free(&spare);
    fail_allocation(1);
    ck_assert(buffer_reserve(&growing, 2 << 20) && allocation_failed());
    ck_assert_uint_eq(budget.blocks.spare, 0);
    buffer_free(&growing);
    budget_trim(&budget);
}
