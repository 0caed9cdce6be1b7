/* Admission by itself, with no sockets or threads. Costly requests have a share of 56 MiB here. */
#include "server/http/pace.h"
#include "server/load/admission.h"
#include "support/random.h"
#include "support/test.h"

#define MIB ((size_t)1 << 20)

enum { CALLERS = 12, MOST_WAITING = 8 };

static struct budget budget;
static struct admission admission;
static struct caller {
    struct account account;
    struct ticket ticket;
    struct doorbell doorbell;
} callers[CALLERS];

static void arrive(size_t k, nanoseconds arrival) {
    callers[k].account = (struct account){.budget = &budget, .costly = true};
    callers[k].doorbell.fd = -1;
    ticket_start(&callers[k].ticket, &callers[k].account, &callers[k].doorbell, arrival);
}

/* The callers have arrived in the order of their numbers. */
static void start(void) {
    budget_init(&budget, 64 * MIB);
    admission_init(&admission, &budget, MOST_WAITING);
    for (size_t k = 0; k < CALLERS; k++) {
        arrive(k, (nanoseconds)k);
    }
}

static bool ask(size_t k, size_t least, size_t guess) {
    return admission_ask(&admission, &callers[k].ticket, (struct demand){least * MIB, guess * MIB},
                         0);
}

static void take(size_t k, size_t size) {
    ck_assert(account_charge(&callers[k].account, size * MIB));
}

static void leave(size_t k) {
    account_refund(&callers[k].account, account_held(&callers[k].account));
    admission_leave(&admission, &callers[k].ticket);
}

static void mark(size_t k, enum standing standing) {
    if (standing != STANDING_PAUSED || !admission_pause(&admission, &callers[k].ticket)) {
        admission_mark(&admission, &callers[k].ticket,
                       standing == STANDING_PAUSED ? STANDING_NONE : standing);
    }
    admission_review(&admission, 0);
}

/* A letter for each of the first callers: none, Waiting, Turn, Paused, Stalled or Evicted. */
#define EXPECT_STANDINGS(wanted)                                                                   \
    do {                                                                                           \
        char letters[CALLERS + 1] = "";                                                            \
        for (size_t at = 0; at < strlen(wanted); at++) {                                           \
            letters[at] = "-WTPSE"[callers[at].ticket.standing];                                   \
        }                                                                                          \
        ck_assert_str_eq(letters, wanted);                                                         \
    } while (0)

TEST(turns_go_in_order_of_arrival_while_the_guesses_fit) {
    start();
    ck_assert(ask(0, 1, 25) && ask(1, 1, 25) && ask(3, 1, 25) && ask(2, 1, 25) && ask(4, 1, 1));
    EXPECT_STANDINGS("TTWWW");
    ck_assert(admission.waiting == 3 && budget.held == 0 && !callers[2].doorbell.rung);
    leave(1);
    EXPECT_STANDINGS("T-TWW");
    ck_assert(callers[2].doorbell.rung && !callers[3].doorbell.rung);
    leave(0);
    EXPECT_STANDINGS("--TTT");
}

TEST(what_a_turn_has_taken_is_not_counted_twice) {
    start();
    ask(0, 1, 25);
    take(0, 25);
    ask(1, 1, 31);
    ask(2, 1, 1);
    EXPECT_STANDINGS("TTW");
}

TEST(a_turn_is_kept_unless_its_guess_grows) {
    start();
    ask(1, 1, 25);
    ask(2, 1, 25);
    ask(0, 1, 25);
    ask(1, 1, 20);
    EXPECT_STANDINGS("WTT");
    ask(1, 1, 40);
    EXPECT_STANDINGS("TWT");
}

TEST(alone_a_request_needs_only_room_to_go_on) {
    start();
    take(5, 40); /* a response that is being read */
    ask(0, 20, 500);
    ask(1, 1, 1);
    EXPECT_STANDINGS("TW");
    leave(1);
    leave(0);
    ask(2, 21, 500);
    EXPECT_STANDINGS("--W---");
    leave(5);
    admission_review(&admission, 0);
    EXPECT_STANDINGS("--T");
}

TEST(a_cheap_request_does_not_wait_behind_costly_ones) {
    start();
    ask(0, 1, 40);
    ask(1, 1, 40);
    callers[2].account.costly = false;
    ask(2, 1, 1);
    EXPECT_STANDINGS("TWT");
}

TEST(a_paused_upload_lends_its_turn_and_keeps_its_place) {
    start();
    ask(0, 10, 30);
    take(0, 5);
    ask(1, 10, 30);
    ask(2, 10, 30);
    mark(0, STANDING_PAUSED);
    EXPECT_STANDINGS("PTW");
    ask(0, 10, 30);
    leave(1);
    EXPECT_STANDINGS("T-W");
}

TEST(no_trial_starts_once_half_the_memory_is_held_out_of_turn) {
    start();
    take(0, 32);
    ask(0, 33, 33);
    ask(1, 1, 1);
    ask(2, 1, 1);
    ck_assert(admission_pause(&admission, &callers[1].ticket));
    ck_assert(admission_pause(&admission, &callers[0].ticket));
    ck_assert(!admission_pause(&admission, &callers[2].ticket));
    EXPECT_STANDINGS("PPT");
}

TEST(stalled_requests_are_evicted_only_as_far_as_it_helps) {
    start();
    static const size_t holdings[] = {20, 20, 1, 10};
    for (size_t k = 0; k < COUNT_OF(holdings); k++) {
        take(k, holdings[k]);
        mark(k, STANDING_STALLED);
    }
    ask(4, 9, 27);
    EXPECT_STANDINGS("SSSST");
    leave(4);
    ask(5, 35, 40);
    admission_review(&admission, 0);
    admission_review(&admission, SECOND / 2);
    EXPECT_STANDINGS("SSSS-W");
    admission_review(&admission, SECOND);
    EXPECT_STANDINGS("SESE-W");
    leave(1);
    EXPECT_STANDINGS("S-SE-W");
    leave(3);
    ask(6, 1, 40); /* it would not fit even without the other two */
    admission_review(&admission, 2 * SECOND);
    admission_review(&admission, 3 * SECOND);
    EXPECT_STANDINGS("S-S--TW");
}

TEST(the_youngest_of_those_who_block_each_other_are_evicted) {
    start();
    ask(0, 1, 4);
    for (size_t k = 1; k <= 4; k++) {
        take(k, 13);
    }
    for (size_t k = 1; k <= 4; k++) {
        ask(k, 30, 40);
    }
    EXPECT_STANDINGS("TWWWW");
    leave(0);
    EXPECT_STANDINGS("-WWWE");
    leave(4);
    EXPECT_STANDINGS("-TWW-");
}

TEST(a_full_line_turns_away_newcomers_but_not_those_who_ask_again) {
    start();
    for (size_t k = 0; k <= MOST_WAITING; k++) {
        ck_assert(ask(k, 1, 30));
    }
    ck_assert(!ask(9, 1, 1));
    EXPECT_STANDINGS("TWWWWWWWW-");
    leave(8);
    ck_assert(!admission_is_full(&admission, 0) && admission_is_full(&admission, 1));
    ck_assert(ask(9, 1, 30) && ask(0, 1, 40));
}

TEST(patience_shrinks_with_the_line_until_that_is_gone) {
    start();
    ck_assert_int_eq(admission_patience(&admission), STALL_TIME);
    for (size_t k = 0; k <= 5; k++) {
        ask(k, 1, 30);
    }
    for (size_t k = 0; k < 5; k++) {
        ck_assert_int_eq(admission_patience(&admission), 100 * MILLISECOND);
        leave(k);
    }
    ck_assert_int_eq(admission_patience(&admission), STALL_TIME);
}

static bool is_oldest(size_t k) {
    for (size_t other = 0; other < MOST_WAITING; other++) {
        if (callers[other].ticket.arrival.time < callers[k].ticket.arrival.time) {
            return false;
        }
    }
    return true;
}

/* One step of a caller who is out to hold `need` MiB, whatever it guesses. Returns whether it has
 * ended. */
static bool act(size_t k, size_t need, uint64_t *seed) {
    struct caller *caller = &callers[k];
    size_t held = account_held(&caller->account) / MIB;
    enum standing standing = caller->ticket.standing;
    if (standing == STANDING_EVICTED || held == need) {
        return true;
    }
    if (standing == STANDING_TURN &&
        (random_below(seed, 8) == 0 || !account_charge(&caller->account, MIB))) {
        mark(k, STANDING_PAUSED);
    } else if (standing != STANDING_TURN && standing != STANDING_WAITING) {
        ask(k, held + 1, random_below(seed, 60));
    }
    return false;
}

TEST(the_oldest_always_finishes_however_wrong_the_guesses_are) {
    uint64_t seed = 174;
    size_t needs[MOST_WAITING] = {56, 56, 56, 56, 56, 56, 56, 56};
    bool was_oldest_in_time[MOST_WAITING] = {false};
    start();
    size_t steps = 0;
    for (nanoseconds arrival = CALLERS; arrival < 3000; steps++) {
        EXPECT(steps < 20000, "nobody gets anywhere");
        size_t k = random_below(&seed, MOST_WAITING);
        bool evicted = callers[k].ticket.standing == STANDING_EVICTED;
        EXPECT(!evicted || !was_oldest_in_time[k], "the oldest was evicted");
        was_oldest_in_time[k] = !evicted && is_oldest(k);
        if (act(k, needs[k], &seed)) {
            leave(k);
            arrive(k, arrival++);
            needs[k] = 1 + random_below(&seed, 56);
            was_oldest_in_time[k] = false;
            steps = 0;
        }
    }
}

TEST(quick_laps_prove_a_pace_only_on_trial_and_a_late_one_undoes_that) {
    struct pace pace = pace_start(0);
    pace_count(&pace, LAP_SIZE, 1);
    ck_assert(pace.verdict == PACE_UNTRIED && !pace_is_slow(&pace, 1 + STALL_TIME));
    pace_start_trial(&pace, SECOND);
    pace_count(&pace, LAP_SIZE - 1, SECOND);
    ck_assert(pace.verdict == PACE_ON_TRIAL && pace_is_slow(&pace, SECOND + STALL_TIME + 1));
    pace_count(&pace, 1, SECOND + STALL_TIME);
    ck_assert(pace.verdict == PACE_PROVEN);
    pace_count(&pace, LAP_SIZE, 2 * SECOND);
    ck_assert(pace_is_slow(&pace, 2 * SECOND));
    pace_count(&pace, LAP_SIZE, 2 * SECOND + 1);
    ck_assert(pace.verdict == PACE_UNTRIED && !pace_is_slow(&pace, 2 * SECOND + 1));
}
