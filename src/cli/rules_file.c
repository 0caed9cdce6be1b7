#include "cli/rules_file.h"

#include "base/utf8.h"
#include "cli/arguments.h"
#include "input/json/fields.h"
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

static bool parse(struct body *body, struct document *document, const struct kernel *kernel,
                  struct problem *problem) {
    if (!body_decode(body, MOST_BYTES, problem) || !span_starts(span_trim(body->text), "{")) {
        return fail(problem, PROBLEM_INVALID_OPTION,
                    "It must hold one JSON object with walls, legend or max_hp, such as "
                    "{\"walls\":[3],\"legend\":{\"1\":0}}.");
    }
    return document_parse(document, body, false, kernel, problem);
}

static bool take_rules(struct fields *fields, struct solve_options *options,
                       struct problem *problem) {
    struct options file = {0};
    if (!fields_find(fields, fields->document->root, problem) ||
        !fields_read(fields, &options->file_tiles, &file, problem)) {
        return false;
    }
    struct rules *rules = &options->flags.rules;
    rules->walls = rules->walls.count > 0 ? rules->walls : file.rules.walls;
    rules->legend = rules->legend.count > 0 ? rules->legend : file.rules.legend;
    rules->max_hp = rules->max_hp > 0 ? rules->max_hp : file.rules.max_hp;
    return true;
}

bool rules_file_read(struct solve_options *options, const struct kernel *kernel) {
    struct budget budget;
    budget_init(&budget, SIZE_MAX / 2);
    struct account account = {.budget = &budget};
    struct body body = {.bytes.account = &account};
    struct document document = {0};
    struct buffer unknown_names = {0};
    struct fields fields = {.document = &document,
                            .scope = IN_RULES,
                            .ignore = options->flags.ignore,
                            .unknown_names = &unknown_names};
    struct problem problem;
    const char *name = options->rules_file;
    bool usable = read_bytes(name, &body.bytes, &problem) &&
                  parse(&body, &document, kernel, &problem) &&
                  take_rules(&fields, options, &problem);
    buffer_free(&unknown_names);
    document_free(&document);
    buffer_free(&body.bytes);
    budget_trim(&budget);
    return usable || complain("--rules %s: %s", excerpt_of(span_of(name)).text, problem.detail);
}
