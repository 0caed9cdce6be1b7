#include "cli/rules_file.h"

#include "base/utf8.h"
#include "cli/arguments.h"
#include "input/input.h"
#include "input/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

/* Far more than the longest rules take, however they are laid out. */
enum { MOST_BYTES = 4 * 1024 * 1024 };

static bool read_bytes(const char *name, struct buffer *bytes, struct problem *problem) {
    int fd = open(name, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    if (fd < 0) {
        return fail(problem, PROBLEM_UNREADABLE_FILE, "%s.", strerror(errno));
    }
    struct stream stream;
    stream_open(&stream, fd, (struct stream_watcher){0});
    bool too_long = stream_take(&stream, MOST_BYTES, bytes) == MOST_BYTES;
    *problem = stream.problem;
    stream_close(&stream);
    close(fd);
    if (too_long) {
        return fail(problem, PROBLEM_UNREADABLE_FILE, "It is too long to be rules.");
    }
    return bytes->failed ? fail_no_memory(problem) : problem->code == PROBLEM_NONE;
}

bool rules_file_read(struct solve_options *options, const struct kernel *kernel) {
    struct body body = {0};
    struct buffer unknown_names = {0};
    struct input input = {
        .body = &body, .unknown_names = &unknown_names, .max_body = MOST_BYTES, .kernel = kernel};
    struct problem problem;
    const char *name = options->rules_file;
    bool usable = read_bytes(name, &body.bytes, &problem) &&
                  input_read_rules(&input, &options->file_tiles, &options->flags, &problem);
    input_free(&input);
    buffer_free(&unknown_names);
    buffer_free(&body.bytes);
    return usable || complain("--rules %s: %s", excerpt_of(span_of(name)).text, problem.detail);
}
