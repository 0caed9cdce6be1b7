/* The real binary as a child process. It dies with the test at the latest. */
#ifndef TESTS_PROCESS_H
#define TESTS_PROCESS_H

#include "base/buffer.h"
#include "server/clock.h"
#include "support/test.h"

#include <sys/types.h>

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

#define PATIENCE (30 * SECOND)

#define WAIT_UNTIL(condition)                                                                      \
    for (nanoseconds give_up = clock_now() + PATIENCE; !(condition);                               \
         nanosleep(&(struct timespec){0, MILLISECOND}, NULL))                                      \
    EXPECT(clock_now() < give_up, "waited in vain for %s", #condition)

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

/* A number from the line of /proc/PID/status that starts with the name. */
long process_status(const struct process *process, const char *name);

/* Serves on a free port, with launch.words as settings. False if it ended instead. */
bool server_try(struct process *server, struct launch launch);
void server_start(struct process *server, struct launch launch);

/* Expects exit status 0, which a sanitizer's report would change. */
void server_await_exit(struct process *server);
void server_stop(struct process *server);

void rig_await_held(const struct process *server);
void rig_release(const struct process *server);

#endif
