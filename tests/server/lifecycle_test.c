/* The states of a connection and their deadlines, without sockets. */
#include "server/net/lifecycle.h"
#include "support/test.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { IDLE_TIMEOUT = 1000, REQUEST_TIMEOUT = 100 };

TEST(waits_share_one_clock_and_stop_that_of_the_upload) {
    static const struct {
        nanoseconds now;
        enum state state;
        nanoseconds deadline;
    } steps[] = {
        {10, STATE_HEAD, 110},      {20, STATE_UPLOADING, 110},    {30, STATE_UPLOAD_WAITING, 130},
        {90, STATE_UPLOADING, 170}, {160, STATE_JOB_WAITING, 200}, {170, STATE_SOLVING, 200},
        {300, STATE_SOLVED, 400},   {301, STATE_SENDING, 401},     {310, STATE_IDLE, 1310},
        {320, STATE_HEAD, 420},     {321, STATE_UPLOADING, 420},   {322, STATE_SOLVING, 422},
    };
    struct lifecycles all;
    struct lifecycle one;
    lifecycles_init(&all, IDLE_TIMEOUT, REQUEST_TIMEOUT);
    lifecycle_start(&all, &one, 0);
    for (size_t k = 0; k < COUNT_OF(steps); k++) {
        lifecycle_enter(&all, &one, steps[k].state, steps[k].now);
        ck_assert_int_eq(lifecycles_next_deadline(&all), steps[k].deadline);
        ck_assert(!lifecycles_overdue(&all, steps[k].deadline - 1));
        ck_assert(lifecycles_overdue(&all, steps[k].deadline) == &one);
    }
    lifecycle_lift_deadline(&all, &one);
    ck_assert(lifecycles_next_deadline(&all) == NEVER && lifecycles_any(&all, STATE_SOLVING));
}

TEST(one_that_enters_later_may_be_due_sooner) {
    struct lifecycles all;
    struct lifecycle early;
    struct lifecycle late;
    lifecycles_init(&all, IDLE_TIMEOUT, REQUEST_TIMEOUT);
    lifecycle_start(&all, &early, 0);
    lifecycle_start(&all, &late, 0);
    lifecycle_enter(&all, &early, STATE_HEAD, 0);
    lifecycle_enter(&all, &late, STATE_HEAD, 10);
    lifecycle_enter(&all, &late, STATE_UPLOADING, 20);
    lifecycle_enter(&all, &early, STATE_UPLOADING, 30);
    ck_assert(lifecycles_overdue(&all, 100) == &early);
}

TEST(a_suspended_request_cannot_end_by_itself_and_any_can_be_closed) {
    for (enum state state = STATE_NEW; state < STATE_CLOSING; state++) {
        ck_assert(state_may_follow(state, STATE_CLOSING));
        ck_assert(state_may_follow(state, STATE_IDLE) ==
                  (state_has_request(state) && !state_is_suspended(state)));
    }
}

TEST(a_change_that_is_not_allowed_aborts) {
    pid_t child = fork();
    if (child == 0) {
        struct lifecycles all;
        struct lifecycle one;
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        close(STDERR_FILENO);
        lifecycles_init(&all, IDLE_TIMEOUT, REQUEST_TIMEOUT);
        lifecycle_start(&all, &one, 0);
        lifecycle_enter(&all, &one, STATE_SOLVING, 0);
        _exit(0);
    }
    int status = 0;
    ck_assert(waitpid(child, &status, 0) == child && WTERMSIG(status) == SIGABRT);
}
