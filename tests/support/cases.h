/* Tables of bodies and what their outcomes must hold. */
#ifndef TESTS_CASES_H
#define TESTS_CASES_H

#include "support/ask.h"
#include "support/test.h"

#include <stdio.h>

/* Each part must stand in the outcome, or must not if it starts with `!`. In the parts ' stands for
 * ", and a success may have warnings only if a part names one. */
struct body_case {
    const char *body;
    const char *parts[3];
    const char *query;
};

static inline void expect_outcome(struct ask request, const char *const parts[3]) {
    struct outcome outcome = ask(request);
    bool may_warn = false;
    for (size_t k = 0; k < 3 && parts[k]; k++) {
        char part[400] = "";
        for (size_t at = 0; parts[k][at] && at < sizeof part - 1; at++) {
            part[at] = (char)(parts[k][at] == '\'' ? '"' : parts[k][at]);
        }
        bool absent = part[0] == '!';
        EXPECT(!strstr(outcome.text, part + absent) == absent, "%.*s\n  wants %s\n  got %.700s",
               span_size(request.body) < 200 ? (int)span_size(request.body) : 200, request.body.at,
               part, outcome.text);
        may_warn = may_warn || strstr(part, "skipped_line");
    }
    EXPECT(may_warn || !strstr(outcome.text, "\"warnings\""), "unexpected: %.700s", outcome.text);
    outcome_free(&outcome);
}

#define EXPECT_OUTCOME(request, ...) expect_outcome(request, (const char *const[3]){__VA_ARGS__})

static inline void expect_cases(const struct body_case *cases, size_t count, struct ask request) {
    for (size_t k = 0; k < count; k++) {
        request.body = span_of(cases[k].body);
        request.query = cases[k].query;
        expect_outcome(request, cases[k].parts);
    }
}

#define EXPECT_CASES(cases, ...) expect_cases(cases, COUNT_OF(cases), (struct ask){__VA_ARGS__})

static inline struct ask with_body(const struct buffer *body) {
    return (struct ask){.body = buffer_span(body)};
}

#endif
