#include "cli/rules_file.h"

#include "base/utf8.h"
#include "cli/arguments.h"
#include "input/rules.h"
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

static bool fail_not_rules(struct problem *problem) {
    return fail(problem, PROBLEM_INVALID_OPTION,
                "It must hold one JSON object with walls, legend or max_hp, such as "
                "{\"walls\":[3],\"legend\":{\"1\":0}}.");
}

static bool parse(struct rules_file *file, const struct kernel *kernel, struct problem *problem) {
    struct body *body = &file->body;
    if (!body_decode(body, MOST_BYTES, problem) || !span_starts(span_trim(body->text), "{")) {
        return fail_not_rules(problem);
    }
    if (!document_parse(&file->document, body, false, kernel, problem)) {
        return false;
    }
    const cJSON *object = file->document.root;
    return !object->child || rules_are_named_in(object) || fail_not_rules(problem);
}

static bool check_rules(const struct query *query, struct account *account,
                        struct problem *problem) {
    struct buffer tiles = {.account = account};
    bool usable =
        rules_from_query(query, &tiles, &(struct rules){0}, &(struct warnings){0}, problem);
    buffer_free(&tiles);
    return usable;
}

bool rules_file_open(struct rules_file *file, struct solve_options *options,
                     const struct kernel *kernel) {
    *file =
        (struct rules_file){.account.budget = &file->budget, .body.bytes.account = &file->account};
    budget_init(&file->budget, SIZE_MAX / 2);
    struct problem problem;
    const char *name = options->rules_file;
    struct query file_alone = {.rules_file = &file->document};
    if (name && !(read_bytes(name, &file->body.bytes, &problem) && parse(file, kernel, &problem) &&
                  check_rules(&file_alone, &file->account, &problem))) {
        return complain("--rules %s: %s", excerpt_of(span_of(name)).text, problem.detail);
    }
    options->query.rules_file = name ? &file->document : NULL;
    return check_rules(&options->query, &file->account, &problem) || complain("%s", problem.detail);
}

void rules_file_close(struct rules_file *file) {
    document_free(&file->document);
    buffer_free(&file->body.bytes);
    budget_trim(&file->budget);
}
