/* Admission by itself, with no sockets or threads. Sizes are in MiB. Of the 64 here, 16 are given
 * out without turns, costly bodies have 42, one costly request may have 56, and all together 60. */
#include "server/load/admission.h"
#include "support/random.h"
#include "support/test.h"

#define MIB ((size_t)1 << 20)

enum { CALLERS = 12, MOST_WAITING = 8, BYSTANDER = CALLERS - 1 };

static struct budget budget;
static struct admission admission;
static struct caller {
    struct account account;
    struct ticket ticket;
    struct wakeup wakeup;
} callers[CALLERS];

static void arrive(size_t k, nanoseconds arrival) {
    callers[k].account = (struct account){.budget = &budget, .costly = true};
    callers[k].wakeup.fd = -1;
    ticket_start(&callers[k].ticket, &callers[k].account, &callers[k].wakeup, arrival);
}

static void take(size_t k, size_t size) {
    ck_assert(account_charge(&callers[k].account, size * MIB));
}

/* The callers have arrived in the order of their numbers, and a bystander holds some memory. */
static void start(size_t held) {
    budget_init(&budget, 64 * MIB);
    admission_init(&admission, &budget, MOST_WAITING);
    for (size_t k = 0; k < CALLERS; k++) {
        arrive(k, (nanoseconds)k);
    }
    take(BYSTANDER, held);
}

static void ask(size_t k, enum purpose purpose, size_t need) {
    admission_ask(&admission, &callers[k].ticket, purpose, need * MIB);
}

static void upload(size_t k, size_t need) {
    ask(k, PURPOSE_BODY, need);
}

static void leave(size_t k) {
    account_refund(&callers[k].account, account_held(&callers[k].account));
    admission_leave(&admission, &callers[k].ticket);
    admission_review(&admission);
}

/* A letter for each of the first callers: unreserved, Waiting, Reserved, Queue full, or In the way.
 */
#define EXPECT_STATES(wanted)                                                                      \
    do {                                                                                           \
        char letters[CALLERS + 1] = "";                                                            \
        for (size_t at = 0; at < strlen(wanted); at++) {                                           \
            letters[at] = "-WRQI"[callers[at].ticket.state];                                       \
        }                                                                                          \
        ck_assert_str_eq(letters, wanted);                                                         \
    } while (0)

TEST(turns_go_in_order_of_arrival_while_the_bodies_fit) {
    start(16);
    upload(0, 13), upload(1, 13), upload(3, 12), upload(2, 12), upload(4, 1);
    EXPECT_STATES("RRWWW");
    ck_assert(admission.waiting == 3 && !callers[0].wakeup.is_pending &&
              !callers[2].wakeup.is_pending);
    leave(1);
    EXPECT_STATES("R-RWW");
    ck_assert(callers[2].wakeup.is_pending && !callers[3].wakeup.is_pending);
    leave(0);
    EXPECT_STATES("--RRR");
}

TEST(what_a_turn_has_taken_is_not_counted_twice) {
    start(16);
    upload(0, 20);
    take(0, 20);
    take(1, 2);
    upload(1, 6), upload(2, 1);
    EXPECT_STATES("RRW");
}

TEST(uploads_need_no_turn_while_under_a_quarter_is_held_or_set_aside) {
    start(15);
    upload(0, 42), upload(1, 42);
    take(0, 1);
    upload(2, 20), upload(3, 20), upload(4, 20);
    EXPECT_STATES("--RWW");
    leave(0);
    EXPECT_STATES("--RWW");
    leave(2);
    EXPECT_STATES("-----");
    ck_assert(callers[4].wakeup.is_pending);
    upload(5, 43); /* any larger body might find too little left */
    EXPECT_STATES("-----R");
}

TEST(alone_a_body_may_have_all_that_there_is) {
    start(20);
    upload(0, 41);
    EXPECT_STATES("W");
    leave(0);
    upload(0, 40);
    EXPECT_STATES("R");
}

TEST(a_cheap_request_does_not_wait_behind_costly_ones) {
    start(16);
    upload(0, 26), upload(1, 26);
    callers[2].account.costly = false;
    upload(2, 40);
    EXPECT_STATES("RWR");
    callers[3].account.costly = false;
    upload(3, 10);
    EXPECT_STATES("RWRW");
}

TEST(a_starved_job_keeps_its_place_and_then_has_all_there_is) {
    start(30);
    upload(0, 10), upload(1, 10);
    ask(2, PURPOSE_RERUN, 1), upload(3, 1);
    EXPECT_STATES("RWWW");
    leave(0);
    EXPECT_STATES("-RRW");
    leave(2);
    EXPECT_STATES("-R-R");
}

TEST(after_a_stall_the_line_goes_free_despite_turns_until_one_ends) {
    start(16);
    upload(0, 20), upload(1, 1), upload(2, 30), upload(3, 30);
    leave(BYSTANDER);
    EXPECT_STATES("RRWW");
    admission_note_stall(&admission);
    admission_review(&admission);
    EXPECT_STATES("RR--");
    leave(1);
    upload(2, 30);
    EXPECT_STATES("R-W-");
}

TEST(the_youngest_go_if_they_hold_what_the_oldest_needs) {
    start(0);
    for (size_t k = 0; k < 4; k++) {
        take(k, 13);
    }
    for (size_t k = 0; k < 4; k++) {
        ask(k, PURPOSE_RERUN, 30);
    }
    EXPECT_STATES("WWWI");
    leave(3);
    EXPECT_STATES("RWW-");
}

TEST(a_waiting_cheap_request_never_goes_for_a_costly_one) {
    start(30);
    callers[1].account.costly = false;
    take(1, 30);
    upload(1, 33);
    ask(0, PURPOSE_RERUN, 40);
    EXPECT_STATES("WW");
}

TEST(a_line_that_is_too_long_loses_its_youngest) {
    start(16);
    for (size_t k = 1; k <= MOST_WAITING + 1; k++) {
        upload(k, 20);
    }
    ck_assert(admission_is_full(&admission));
    upload(10, 1);
    EXPECT_STATES("-RWWWWWWWWQ");
    upload(0, 20);
    EXPECT_STATES("WRWWWWWWWQQ");
    callers[BYSTANDER].account.costly = false;
    take(1, 20);
    upload(BYSTANDER, 50);
    EXPECT_STATES("WRWWWWWWQQQW");
    ck_assert(admission.waiting == MOST_WAITING);
}

TEST(an_upload_that_outgrows_its_reservation_goes_first_and_may_use_more) {
    start(16);
    upload(1, 13), upload(2, 13), upload(0, 8);
    take(1, 13), take(2, 13);
    EXPECT_STATES("WRR");
    upload(1, 19), upload(2, 19);
    EXPECT_STATES("WRW");
    leave(1);
    EXPECT_STATES("W-R");
    leave(2);
    EXPECT_STATES("R--");
}

TEST(of_uploads_that_have_outgrown_their_reservations_the_largest_goes_first) {
    start(16);
    upload(0, 4), upload(1, 10), upload(2, 12);
    take(0, 4), take(1, 10), take(2, 12);
    upload(0, 16), upload(1, 20);
    EXPECT_STATES("WWR");
    leave(2);
    EXPECT_STATES("WR-");
}

/* One step of a caller who uploads `size` MiB without saying so. Returns whether it is whole. */
static bool act(size_t k, size_t size) {
    struct caller *caller = &callers[k];
    size_t held = account_held(&caller->account) / MIB;
    if (held == size || caller->ticket.state == TICKET_WAITING) {
        return held == size;
    }
    if (caller->ticket.state != TICKET_RESERVED || caller->ticket.size <= held * MIB) {
        upload(k, 2 * held + 1);
    }
    bool may_go =
        caller->ticket.state == TICKET_RESERVED || caller->ticket.state == TICKET_UNRESERVED;
    if (may_go && !account_charge(&caller->account, MIB)) {
        upload(k, held + 1);
    }
    return false;
}

TEST(bodies_of_unknown_size_never_block_each_other_for_good) {
    uint64_t seed = 174;
    size_t sizes[MOST_WAITING] = {56, 56, 56, 56, 56, 56, 56, 56};
    start(0);
    size_t steps = 0;
    for (nanoseconds arrival = CALLERS; arrival < 3000; steps++) {
        EXPECT(steps < 20000, "nobody finishes");
        size_t k = random_below(&seed, MOST_WAITING);
        bool refused = callers[k].ticket.state == TICKET_IN_THE_WAY;
        if (refused || act(k, sizes[k])) {
            leave(k);
            arrive(k, arrival++);
            sizes[k] = 1 + random_below(&seed, 56);
            steps = refused ? steps : 0;
        }
    }
}
