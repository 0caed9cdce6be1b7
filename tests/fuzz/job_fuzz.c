/* Runs a job on each input. The first byte chooses the options, and the rest is the body. If that
 * starts with `?`, its first line is the query. */
#include "base/utf8.h"
#include "fuzz/pump.h"
#include "support/ask.h"
#include "support/grids.h"
#include "support/reference.h"

#include <cjson/cJSON.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "job_fuzz: %s\n", what);
        abort();
    }
}

static void require_well_formed(const struct outcome *outcome) {
    for (struct span text = span_of(outcome->text); text.at < text.end;) {
        size_t length = utf8_decode(text, &(uint32_t){0});
        require(length > 0, "the response is not UTF-8");
        text.at += length;
    }
    if (outcome->text[0] == '{') {
        cJSON *json = cJSON_ParseWithOpts(outcome->text, NULL, true);
        require(json != NULL, "the response is not JSON");
        cJSON_Delete(json);
    }
}

static void require_same(struct ask request, const struct outcome *wanted, const char *what) {
    struct outcome outcome = ask(request);
    bool starved = outcome.allocation_failed && outcome.problem.code == PROBLEM_OVERLOADED;
    require(starved || strcmp(outcome.text, wanted->text) == 0, what);
    outcome_free(&outcome);
}

static void compare_with_reference(struct ask request, const struct outcome *outcome) {
    const char *difference =
        disagreement(request.body, request.batch, kernel_named("auto"), &(size_t){0});
    require(!difference, difference);
    int64_t min_hp = request.batch ? 0 : reference_min_hp(request.body);
    if (min_hp > 0 && outcome->problem.code == PROBLEM_NONE && outcome->text[0] == '{') {
        char wanted[64];
        snprintf(wanted, sizeof wanted, "\"min_hp\":%" PRId64 ",\"rows\"", min_hp);
        require(strstr(outcome->text, wanted), "the answer is not the reference's");
    }
}

/* Whatever its letter case, `_` and `-`. */
static bool mentions(struct span text, const char *word) {
    for (; text.at < text.end; text.at++) {
        const char *rest = word;
        for (const char *at = text.at; at < text.end && *rest; at++) {
            if (tolower((unsigned char)*at) == *rest) {
                rest++;
            } else if (rest == word || !is_one_of(*at, "_-")) {
                break;
            }
        }
        if (!*rest) {
            return true;
        }
    }
    return false;
}

/* The reference knows only the plain problem. For any other the kernels are held to each other. */
static bool is_plain_problem(struct span text) {
    return !mentions(text, "rules") && !mentions(text, "start") && !mentions(text, "exit") &&
           !mentions(text, "echo") && !mentions(text, "\\u00");
}

/* The memory ranges from 1 to 65536 bytes, so that jobs starve while reading, solving and writing.
 */
static void compare_with_second_run(struct ask request, const struct outcome *outcome) {
    uint64_t hash = hash_of(request.body);
    request.spare_memory = 1 + (hash >> 8) % ((size_t)2 << hash % 16);
    require_same(request, outcome, "starving and running again changes the outcome");
}

/* Pumping costs as much as dozens of inputs, so only some get it. The first few are cut in many
 * ways, since they are the files named on the command line: seeds, or a finding to repeat. */
static void require_linear_time(struct ask request) {
    enum { FIRST_INPUTS = 32, FIRST_CUTS = 48, ONE_IN = 32 };
    static size_t inputs;
    inputs++;
    unsigned cuts = inputs <= FIRST_INPUTS ? FIRST_CUTS : inputs % ONE_IN == 0;
    for (unsigned cut = 0; cut < cuts; cut++) {
        require(!pumping_is_slow(request, cut), "the time grows faster than the input");
    }
}

static bool take_query(struct ask *request, char *query, size_t capacity) {
    struct span rest = request->body;
    struct span line = take_until(&rest, '\n');
    if (!rest.at || !span_starts(line, "?")) {
        return false;
    }
    snprintf(query, capacity, "%.*s", (int)span_size(line) - 1, line.at + 1);
    request->query = query;
    request->body = rest;
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const queries[2][4] = {
        {"", "path&table", "format=text", "format=svg"},
        {"walls=0,3&max_hp=20&check=RD&exit=1,1",
         "path&table&echo&walls=1,2,3,4,5&max_hp=3000&start=-2,-2",
         "format=text&walls=3&legend=0:0,1:-2147483648,2:7", "format=svg&walls=-1,0&start=tile:7"}};
    static const enum media_type media_types[] = {MEDIA_OTHER, MEDIA_JSON, MEDIA_FORM,
                                                  MEDIA_CSV_WITH_HEADER};
    if (size == 0) {
        return 0;
    }
    unsigned options = data[0];
    bool with_rules = options >> 6 == 1;
    struct ask request = {
        .body = {(const char *)data + 1, (const char *)data + size},
        .query = queries[with_rules][options & 3],
        .batch = (options >> 2 & 3) == 1,
        .gzip = (options >> 2 & 3) == 3,
        .media_type = media_types[options >> 4 & 3],
        .max_body = 1 << 16,
    };
    char query[512];
    bool is_plain = !take_query(&request, query, sizeof query) && !with_rules;
    struct outcome outcome = ask(request);
    require(outcome.problem.code != PROBLEM_OVERLOADED, "out of memory");
    require_well_formed(&outcome);
    if (!request.gzip && is_plain && is_plain_problem(request.body)) {
        compare_with_reference(request, &outcome);
    }
    compare_with_second_run(request, &outcome);
    require_linear_time(request);
    request.kernel = kernel_named("portable");
    request.failing_allocation = options >> 6 == 2 ? 1 + size % 24 : 0;
    struct buffer packed = {0};
    if (options >> 6 == 3 && !request.gzip) {
        put_gzip(&packed, request.body);
        request.body = buffer_span(&packed);
        request.gzip = true;
    }
    require_same(request, &outcome, "the kernel, gzip or a failed allocation changes the outcome");
    buffer_free(&packed);
    outcome_free(&outcome);
    return 0;
}
