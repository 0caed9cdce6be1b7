/* The real binary as a child process. It dies with the test at the latest. */
#ifndef TESTS_PROCESS_H
#define TESTS_PROCESS_H

#include "base/buffer.h"
#include "base/clock.h"
#include "support/test.h"

#include <sys/types.h>

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

#define PATIENCE (30 * SECOND)

#define WAIT_UNTIL(condition)                                                                      \
    for (nanoseconds give_up = clock_now() + PATIENCE; !(condition);                               \
         nanosleep(&(struct timespec){0, MILLISECOND}, NULL))                                      \
    EXPECT(clock_now() < give_up, "waited in vain for %s", #condition)

/* How many workers, and so job threads, a server gets. It is 0, for the default, unless the test is
 * a SERVER_TEST. */
extern size_t server_threads;

enum { SEVERAL_THREADS = 3 };

/* Like TEST_EACH, but each round runs with one worker and then with several. In Check's report an
 * odd round is one with several. */
#define SERVER_TEST_EACH(name, rounds)                                                             \
    static void name##_round(int _i);                                                              \
    TEST_EACH(name, 2 * (rounds)) {                                                                \
        server_threads = _i % 2 ? SEVERAL_THREADS : 1;                                             \
        name##_round(_i / 2);                                                                      \
        server_threads = 0;                                                                        \
    }                                                                                              \
    static void name##_round(int _i __attribute__((unused)))

#define SERVER_TEST(name) SERVER_TEST_EACH(name, 1)

/* For a test that takes most of a second or more. It runs with several workers only. */
#define SLOW_SERVER_TEST(name)                                                                     \
    static void name##_round(void);                                                                \
    TEST(name) {                                                                                   \
        server_threads = SEVERAL_THREADS;                                                          \
        name##_round();                                                                            \
        server_threads = 0;                                                                        \
    }                                                                                              \
    static void name##_round(void)

struct launch {
    const char *const *words;
    const char *const *variables; /* NAME=value */
    const char *input;
    bool rigged;
    int output; /* this and the next: a descriptor to use, or 0 to have the stream captured */
    int errors;
    size_t open_files; /* the limit, or 0 */
};

struct process {
    pid_t pid;
    int output;
    int errors;
    int rig;
    struct rig_clock *clock;
    int status; /* once it has ended; 128 more than a signal's number if one killed it */
    bool ended;
    unsigned port;
    char text[1 << 16];
};

void process_start(struct process *process, struct launch launch);
bool process_ended(struct process *process);
int process_wait(struct process *process);

/* The start of what a captured stream has received. It lasts until the next call. */
const char *process_output(struct process *process);
const char *process_errors(struct process *process);

/* Searches all of the captured errors, however long they are. */
bool process_logged(const struct process *process, const char *part);

/* How often its threads of that name have given up the processor of their own accord, which a busy
 * loop never does. */
long process_sleeps(const struct process *process, const char *thread_name);

/* Serves on a free port, with launch.words as settings. False if it ended instead. */
bool server_try(struct process *server, struct launch launch);
void server_start(struct process *server, struct launch launch);

/* Starts a server with an admin port. Returns the same server as seen at that port. */
struct process server_start_with_admin(struct process *server, struct launch launch);

/* The two halves of server_try, so that many servers can start side by side. */
void server_launch(struct process *server, struct launch launch);
bool server_await_start(struct process *server);

/* Expects exit status 0, which a sanitizer's report would change. */
void server_await_exit(struct process *server);
void server_stop(struct process *server);

/* A release lets any one of the held threads go on. */
void rig_await_held(const struct process *server);
void rig_release(const struct process *server);

/* Moves a rigged server's clock on, and waits until every worker has acted on the new time. The
 * second does not wait, since a worker that is held cannot act. */
void rig_skip(const struct process *server, nanoseconds time);
void rig_skip_while_held(const struct process *server, nanoseconds time);

#endif
