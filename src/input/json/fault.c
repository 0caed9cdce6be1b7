#include "input/json/fault.h"

#include "base/utf8.h"
#include "input/cells/number.h"
#include "input/grid_fault.h"

struct symptom {
    const char *starts[6]; /* in any letter case */
    struct diagnosis diagnosis;
};

#define COMMENT "JSON has no comments. Remove the comment"

static const struct symptom after_json[] = {
    {{"//", "/*", "#"}, {COMMENT, HINT_NONE}},
    {{",", "[", "{"},
     {"more text follows the JSON value. Put the rows of a grid in one array, with commas between "
      "them",
      HINT_SEVERAL_GRIDS}},
    {{""}, {"more text follows the JSON value. Remove it", HINT_NONE}},
};

static const struct symptom within_json[] = {
    {{"//", "/*", "#"}, {COMMENT, HINT_NONE}},
    {{"'"}, {"JSON has no single quotes. Use double quotes", HINT_NONE}},
    {{"\xE2\x80\x9C", "\xE2\x80\x9D", "\xE2\x80\x9E", "\xE2\x80\x98", "\xE2\x80\x99"},
     {"these are typographic quotes. Use straight double quotes", HINT_NONE}},
    {{UTF8_MINUS, UTF8_EN_DASH, "\xE2\x80\x94"},
     {"this is a typographic minus or dash. Use -", HINT_NONE}},
    {{UTF8_NO_BREAK_SPACE, "\xE2\x80\x8B", "\xE2\x80\xAF", UTF8_BYTE_ORDER_MARK},
     {"this is a no-break space or another invisible character. Use a plain space", HINT_NONE}},
    {{"NaN", "Inf", "-Inf", "-NaN"}, {"JSON has no NaN or Infinity. Use whole numbers", HINT_NONE}},
    {{"True", "False", "None", "Null"},
     {"JSON spells true, false and null in lower case", HINT_NONE}},
    {{"...", "\xE2\x80\xA6"}, {"the grid was shortened for printing. Give all of it", HINT_NONE}},
    {{"+"}, {"a JSON number has no plus sign. Remove it", HINT_NONE}},
    {{"(", ")"}, {"JSON has no round brackets. Use [ and ]", HINT_NONE}},
    {{"\\"}, {"a backslash stands outside a string. Remove it", HINT_SHELL_QUOTES}},
    {{";"}, {"JSON has no semicolons. Separate values with commas", HINT_NONE}},
};

static const struct symptom before_json[] = {
    {{"```", "~~~"}, {"it is wrapped in a code fence. Keep only what is inside", HINT_NONE}},
    {{"'"}, {"it is wrapped in single quotes. Remove them", HINT_SHELL_QUOTES}},
    {{"\""},
     {"it is wrapped in quotes, as JSON that was encoded twice is. Remove the outer quotes",
      HINT_NONE}},
    {{"<"}, {"it is XML or HTML. " EXPORT_THE_LAYER, HINT_NONE}},
    {{"//", "/*", "#"}, {COMMENT, HINT_NONE}},
};

static struct diagnosis plainly(const char *cause) {
    return (struct diagnosis){cause, HINT_NONE};
}

/* The cause is NULL if none of the symptoms starts the text. */
static struct diagnosis match(const struct symptom *symptoms, size_t count, struct span text) {
    for (size_t k = 0; k < count; k++) {
        for (const char *const *start = symptoms[k].starts; *start; start++) {
            if (span_starts_any_case(text, *start)) {
                return symptoms[k].diagnosis;
            }
        }
    }
    return plainly(NULL);
}

static bool is_last_token(struct span rest) {
    static const char *const words[] = {"true", "false", "null"};
    rest = span_trim(rest);
    for (size_t k = 0; k < COUNT_OF(words); k++) {
        if (span_size(rest) < strlen(words[k]) && memcmp(rest.at, words[k], span_size(rest)) == 0) {
            return true;
        }
    }
    while (rest.at < rest.end && (is_digit(*rest.at) || is_one_of(*rest.at, "+-.eE"))) {
        rest.at++;
    }
    return rest.at == rest.end;
}

static bool is_key(struct span rest) {
    while (rest.at < rest.end && (is_letter(*rest.at) || is_digit(*rest.at) || *rest.at == '_')) {
        rest.at++;
    }
    return span_starts(span_trim(rest), ":");
}

/* NumPy prints whole floats as `-4.`, and no commas at all. */
static bool is_printed_by_numpy(struct span before, struct span rest) {
    struct number number =
        number_read_unsigned((struct span){rest.at + (*rest.at == '-'), rest.end});
    bool bare_point = number.end > rest.at + 1 && number.end[-1] == '.' && number.end < rest.end &&
                      is_one_of(*number.end, " ,]");
    return bare_point || (is_digit(span_trim(before).end[-1]) && is_blank(before.end[-1]) &&
                          number.kind != NUMBER_INVALID);
}

static const char *number_cause(struct span rest) {
    rest.at += *rest.at == '-';
    return has_leading_zero(rest) ? "a JSON number has no leading zero. Remove it"
                                  : "this number is misspelled. Write it like -12, 30.0 or 1e3";
}

/* `before` is the last byte that is not blank; `rest` is not empty. */
static const char *grammar_cause(char before, struct span rest) {
    char here = *rest.at;
    bool after_value = !is_one_of(before, "[{,:");
    if (before == ',' && is_one_of(here, "]}")) {
        return "JSON allows no trailing comma. Remove the comma before this bracket";
    }
    if (is_one_of(here, "]}") && before != ':') {
        return "this bracket does not match the open one, or a key lacks its value";
    }
    if (is_one_of(here, ",]}:") && !after_value) {
        return "a value is missing here";
    }
    if (after_value) {
        return "a comma or a colon is missing before this, or a bracket is";
    }
    return is_digit(here) || is_one_of(here, "-.")
               ? number_cause(rest)
               : "this is no JSON value, or is out of place. Strings and keys take double quotes";
}

static struct diagnosis diagnose_within(struct span before, struct span rest) {
    if (is_last_token(rest)) {
        return plainly("the JSON is cut off. Give all of it, and close every string and bracket");
    }
    if (span_starts(span_trim((struct span){before.at, rest.end}), "[,1]")) {
        return plainly("this is a matrix as R prints it, with labels. Save it with "
                       "write.table(row.names=FALSE, col.names=FALSE)");
    }
    if (is_printed_by_numpy(before, rest)) {
        return plainly("a number is misspelled, or a comma is missing. If NumPy printed this, use "
                       "json.dumps(array.tolist()) or the file that numpy.save writes");
    }
    struct diagnosis symptom = match(within_json, COUNT_OF(within_json), rest);
    char last = span_trim(before).end[-1];
    bool lacks_quotes =
        is_one_of(last, "[{,:") && !is_one_of(*rest.at, ",]}:") && (last == '{' || is_key(rest));
    if (!symptom.cause && lacks_quotes) {
        return (struct diagnosis){"a key must stand in double quotes. Rows take [ ], not { }",
                                  HINT_SHELL_QUOTES};
    }
    return symptom.cause ? symptom : plainly(grammar_cause(last, rest));
}

static struct diagnosis diagnose_json(const struct body *body, struct json_fault fault) {
    struct span rest = {fault.at, body->text.end};
    struct diagnosis foreign = body_foreign_kind(body);
    if (foreign.cause || fault.known.cause) {
        return foreign.cause ? foreign : fault.known;
    }
    return fault.after_value ? match(after_json, COUNT_OF(after_json), rest)
                             : diagnose_within((struct span){body->text.at, fault.at}, rest);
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
    struct diagnosis diagnosis = diagnose_json(body, fault);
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
    struct diagnosis known = match(before_json, COUNT_OF(before_json), text);
    if (!known.cause && (span_find(text, "[") || span_find(text, "{"))) {
        known =
            plainly("there is text before the JSON, such as a pasted `dungeon = `. Keep only the "
                    "part from the first bracket to the last");
    }
    if (!known.cause) {
        known = (struct diagnosis){"JSON must start with [ or {", HINT_NOT_JSON};
    }
    return fail_json(body, (struct json_fault){text.at, known, false}, problem);
}
