/* Explains why a text is not valid JSON. cJSON gives only an offset, so the cause is worked out
 * from the text around it. */
#include "input/json/document.h"

#include "base/utf8.h"
#include "input/grid_fault.h"

static struct diagnosis plainly(const char *cause) {
    return (struct diagnosis){cause, HINT_NONE};
}

/* Whether the rest could be the start of one number or word, and nothing follows it. */
static bool is_last_token(struct span rest) {
    rest = span_trim(rest);
    while (rest.at < rest.end && is_one_of(*rest.at, "0123456789+-.Eaeflnrstu")) {
        rest.at++;
    }
    return rest.at == rest.end;
}

/* `before` is the last byte before the fault that is not blank. */
static struct diagnosis diagnose_within(char before, struct span rest) {
    if (is_last_token(rest)) {
        return plainly("the JSON is cut off. Give all of it, and close every string and bracket");
    }
    if ((unsigned char)*rest.at >= 0x80) {
        return plainly(
            "outside a string JSON has only ASCII, so no typographic minus, quote or space");
    }
    if (before == ',' && is_one_of(*rest.at, "]}")) {
        return plainly("JSON allows no trailing comma. Remove the comma before this bracket");
    }
    if (!is_one_of(before, "[{,:")) {
        return plainly("a comma, a colon or the matching bracket is due here");
    }
    if (before == '{' || is_one_of(*rest.at, "'\\")) {
        return (struct diagnosis){"a key or a string must stand in straight double quotes",
                                  HINT_SHELL_QUOTES};
    }
    return plainly("a value is due here, such as -12, \"text\" or true. A grid is rows of whole "
                   "numbers, such as [[-2,-3],[-5,1]]");
}

static struct diagnosis diagnose(const struct body *body, struct json_fault fault) {
    struct span rest = {fault.at, body->text.end};
    struct diagnosis foreign = body_foreign_kind(body);
    if (foreign.cause || fault.known.cause) {
        return foreign.cause ? foreign : fault.known;
    }
    if (fault.after_value) {
        return (struct diagnosis){"more text follows the JSON value, which must stand alone",
                                  is_one_of(*rest.at, "[{") ? HINT_SEVERAL_GRIDS : HINT_NONE};
    }
    return diagnose_within(span_trim((struct span){body->text.at, fault.at}).end[-1], rest);
}

static struct excerpt excerpt_from(const char *at, const char *end) {
    enum { SHOWN = 20 };
    const char *stop = end - at > SHOWN ? at + SHOWN : end;
    while (stop < end && stop - at < SHOWN + 3 && utf8_is_continuation(*stop)) {
        stop++;
    }
    return excerpt_of(span_trim((struct span){at, stop}));
}

bool fail_json(const struct body *body, struct json_fault fault, struct problem *problem) {
    struct diagnosis diagnosis = diagnose(body, fault);
    size_t line = body->lines_before + 1;
    size_t column = 1;
    for (const char *at = body->text.at; at < fault.at; at++) {
        bool line_end = *at == '\n' || (*at == '\r' && (at + 1 == body->text.end || at[1] != '\n'));
        line += line_end;
        column = line_end ? 1 : column + !utf8_is_continuation(*at);
    }
    bool at_end = fault.at == body->text.end;
    fail(problem, PROBLEM_INVALID_JSON, "Not valid JSON at line %zu, column %zu, %s%s%s: %s.", line,
         column, at_end ? "the end" : "near `", excerpt_from(fault.at, body->text.end).text,
         at_end ? "" : "`", diagnosis.cause);
    problem->offset = body_offset(body, fault.at);
    return with_hint(problem, diagnosis.hint);
}

bool fail_not_json(const struct body *body, struct problem *problem) {
    struct span text = span_trim(body->text);
    struct diagnosis known = {"JSON must start with [ or {", HINT_NOT_JSON};
    if (*text.at == '<') {
        known = plainly("it looks like XML or HTML. " EXPORT_THE_LAYER);
    } else if (span_find(text, "[") || span_find(text, "{")) {
        known = (struct diagnosis){"JSON must start with [ or {, with no text or quote before that",
                                   *text.at == '\'' ? HINT_SHELL_QUOTES : HINT_NONE};
    }
    return fail_json(body, (struct json_fault){text.at, known, false}, problem);
}
