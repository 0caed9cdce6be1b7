#include "support/process.h"

#include "support/rig.h"

#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_WORDS = 24 };

size_t server_threads;

static int memory_file(const char *text) {
    int fd = memfd_create("stream", MFD_CLOEXEC);
    ck_assert(fd >= 0 && pwrite(fd, text, strlen(text), 0) == (ssize_t)strlen(text));
    return fd;
}

/* The programs are built beside this one. */
static void program_path(char path[PATH_MAX], bool rigged) {
    ssize_t size = readlink("/proc/self/exe", path, PATH_MAX - 32);
    ck_assert_int_gt(size, 0);
    snprintf((char *)memrchr(path, '/', (size_t)size), 32,
             rigged ? "/min-hp-rigged" : "/../min-hp");
}

static void become(const char *path, struct launch launch, const int streams[]) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (int fd = 0; fd <= (launch.rigged ? RIG_CLOCK_FD : RIG_FD); fd++) {
        dup2(streams[fd], fd);
    }
    if (launch.open_files) {
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){launch.open_files, launch.open_files});
    }
    const char *words[MOST_WORDS] = {"min-hp"};
    size_t count = 0;
    for (; launch.words && launch.words[count]; count++) {
        words[count + 1] = launch.words[count];
    }
    char threads[32];
    snprintf(threads, sizeof threads, "--threads=%zu", server_threads);
    words[count + 1] = server_threads ? threads : NULL;
    const char *const none[] = {NULL};
    execve(path, (char *const *)words, (char *const *)(launch.variables ? launch.variables : none));
    _exit(127);
}

/* Returns the file that holds it. The mapping lasts until the test ends. */
static int share_clock(struct process *process) {
    int fd = memory_file("");
    ck_assert_int_eq(ftruncate(fd, sizeof *process->clock), 0);
    process->clock = mmap(NULL, sizeof *process->clock, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    ck_assert(process->clock != MAP_FAILED);
    return fd;
}

void process_start(struct process *process, struct launch launch) {
    char path[PATH_MAX];
    program_path(path, launch.rigged);
    int input = memory_file(launch.input ? launch.input : "");
    int rig[2];
    ck_assert_int_eq(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, rig), 0);
    process->output = launch.output ? launch.output : memory_file("");
    process->errors = launch.errors ? launch.errors : memory_file("");
    process->rig = rig[0];
    process->ended = false;
    int clock = share_clock(process);
    process->pid = fork();
    if (process->pid == 0) {
        become(path, launch, (int[]){input, process->output, process->errors, rig[1], clock});
    }
    ck_assert_int_gt(process->pid, 0);
    close(input);
    close(rig[1]);
    close(clock);
}

bool process_ended(struct process *process) {
    int status = 0;
    if (!process->ended && waitpid(process->pid, &status, WNOHANG) == process->pid) {
        process->ended = true;
        process->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    return process->ended;
}

int process_wait(struct process *process) {
    WAIT_UNTIL(process_ended(process));
    return process->status;
}

static const char *captured(struct process *process, int fd) {
    ssize_t size = pread(fd, process->text, sizeof process->text - 1, 0);
    process->text[size > 0 ? size : 0] = '\0';
    return process->text;
}

const char *process_output(struct process *process) {
    return captured(process, process->output);
}

const char *process_errors(struct process *process) {
    return captured(process, process->errors);
}

bool process_logged(const struct process *process, const char *part) {
    struct stat file;
    EXPECT(fstat(process->errors, &file) == 0, "the errors are not captured");
    size_t size = (size_t)file.st_size;
    void *log = mmap(NULL, size, PROT_READ, MAP_SHARED, process->errors, 0);
    EXPECT(log != MAP_FAILED, "there is no log");
    bool found = memmem(log, size, part, strlen(part)) != NULL;
    munmap(log, size);
    return found;
}

long process_sleeps(const struct process *process, const char *thread_name) {
    const char *prefix = "\nvoluntary_ctxt_switches:";
    char pattern[64];
    char name[64];
    snprintf(pattern, sizeof pattern, "/proc/%d/task/*/status", (int)process->pid);
    snprintf(name, sizeof name, "Name:\t%s\n", thread_name);
    glob_t threads;
    ck_assert_int_eq(glob(pattern, 0, NULL, &threads), 0);
    long sleeps = 0;
    for (size_t k = 0; k < threads.gl_pathc; k++) {
        char text[8192] = "";
        int fd = open(threads.gl_pathv[k], O_RDONLY);
        EXPECT(fd >= 0 && read(fd, text, sizeof text - 1) > 0, "a thread has gone");
        close(fd);
        EXPECT_HAS(text, prefix);
        sleeps += strstr(text, name) ? strtol(strstr(text, prefix) + strlen(prefix), NULL, 10) : 0;
    }
    globfree(&threads);
    return sleeps;
}

void server_launch(struct process *server, struct launch launch) {
    const char *words[MOST_WORDS] = {"serve", "--port=0"};
    for (size_t k = 0; launch.words && launch.words[k]; k++) {
        words[k + 2] = launch.words[k];
    }
    launch.words = words;
    process_start(server, launch);
}

bool server_await_start(struct process *server) {
    WAIT_UNTIL(strstr(process_errors(server), "}\n") || process_ended(server));
    const char *port = strstr(server->text, "\"port\":");
    server->port = port ? (unsigned)strtoul(port + strlen("\"port\":"), NULL, 10) : 0;
    return port != NULL;
}

bool server_try(struct process *server, struct launch launch) {
    server_launch(server, launch);
    return server_await_start(server);
}

void server_start(struct process *server, struct launch launch) {
    EXPECT(server_try(server, launch), "it did not start: %.900s", process_errors(server));
}

void server_await_exit(struct process *server) {
    if (process_wait(server) != 0) {
        const char *report = strstr(process_errors(server), "Sanitizer");
        ck_abort_msg("exit status %d: %.3000s", server->status, report ? report : server->text);
    }
}

void server_stop(struct process *server) {
    kill(server->pid, SIGTERM);
    server_await_exit(server);
}

void rig_await_held(const struct process *server) {
    char byte = 0;
    WAIT_UNTIL(recv(server->rig, &byte, 1, MSG_DONTWAIT) == 1);
    ck_assert_int_eq(byte, RIG_HELD);
}

void rig_release(const struct process *server) {
    ck_assert_int_eq(write(server->rig, "", 1), 1);
}

void rig_skip_while_held(const struct process *server, nanoseconds time) {
    server->clock->noticed = 0;
    server->clock->skipped += time;
}

static void skip_and_wait(const struct process *server, nanoseconds time) {
    rig_skip_while_held(server, time);
    WAIT_UNTIL(server->clock->noticed >= server_threads);
}

/* The short skips make each worker end its present round and do a whole new one. So all that has
 * reached the server by now is dated before the long skip. */
void rig_skip(const struct process *server, nanoseconds time) {
    EXPECT(server_threads > 0, "only a SERVER_TEST knows how many workers to wait for");
    skip_and_wait(server, RECHECK_TIME);
    skip_and_wait(server, RECHECK_TIME);
    skip_and_wait(server, time - 2 * RECHECK_TIME);
}

struct process server_start_with_admin(struct process *server, struct launch launch) {
    launch.variables = LIST("MINHP_ADMIN_PORT=0");
    server_start(server, launch);
    const char *member = "\"admin_port\":";
    EXPECT_HAS(server->text, member);
    struct process admin = *server;
    admin.port = (unsigned)strtoul(strstr(server->text, member) + strlen(member), NULL, 10);
    return admin;
}
