/* Files for `solve` to read, and a run of it. */
#ifndef TESTS_CLI_FILES_H
#define TESTS_CLI_FILES_H

#include "support/process.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

struct path {
    char text[32];
};

/* The child inherits the descriptor, so that no test leaves a file behind. */
static inline struct path path_of(int fd) {
    struct path path;
    ck_assert(fd >= 0 && fcntl(fd, F_SETFD, 0) == 0);
    snprintf(path.text, sizeof path.text, "/dev/fd/%d", fd);
    return path;
}

static inline void send_bytes(int fd, struct span bytes) {
    ck_assert(write(fd, bytes.at, span_size(bytes)) == (ssize_t)span_size(bytes));
}

static inline struct path file_of(struct span bytes) {
    int fd = memfd_create("grids", 0);
    send_bytes(fd, bytes);
    return path_of(fd);
}

static inline struct path file_from(struct buffer *bytes) {
    struct path path = file_of(buffer_span(bytes));
    buffer_free(bytes);
    return path;
}

static inline void run(struct process *process, struct launch launch, int status) {
    process_start(process, launch);
    EXPECT(process_wait(process) == status, "%d: %.900s", process->status, process_errors(process));
}

#endif
