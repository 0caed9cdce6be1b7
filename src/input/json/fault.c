#include "input/json/fault.h"

#include "base/utf8.h"
#include "input/cells/number.h"

struct symptom {
    const char *starts[6]; /* in any letter case */
    const char *cause;
};

#define COMMENT "JSON has no comments. Remove the comment"

static const struct symptom after_json[] = {
    {{"//", "/*", "#"}, COMMENT},
    {{",", "[", "{"},
     "more text follows the JSON value. Put the rows of a grid, or the grids of a batch, in one "
     "array, with commas between them. For one grid a line, solve has --lines"},
    {{""}, "more text follows the JSON value. Remove it"},
};

static const struct symptom within_json[] = {
    {{"//", "/*", "#"}, COMMENT},
    {{"'"}, "JSON has no single quotes. Use double quotes"},
    {{"\xE2\x80\x9C", "\xE2\x80\x9D", "\xE2\x80\x9E", "\xE2\x80\x98", "\xE2\x80\x99"},
     "these are typographic quotes. Use straight double quotes"},
    {{UTF8_MINUS, UTF8_EN_DASH, "\xE2\x80\x94"}, "this is a typographic minus or dash. Use -"},
    {{UTF8_NO_BREAK_SPACE, "\xE2\x80\x8B", "\xE2\x80\xAF", UTF8_BYTE_ORDER_MARK},
     "this is a no-break space or another invisible character. Use a plain space"},
    {{"NaN", "Inf", "-Inf", "-NaN"}, "JSON has no NaN or Infinity. Use whole numbers"},
    {{"True", "False", "None", "Null"}, "JSON spells true, false and null in lower case"},
    {{"...", "\xE2\x80\xA6"}, "the grid was shortened for printing. Send all of it"},
    {{"+"}, "a JSON number has no plus sign. Remove it"},
    {{"(", ")"}, "JSON has no round brackets. Use [ and ]"},
    {{"\\"}, "a backslash stands outside a string. Check how your shell passes quotes"},
    {{";"}, "JSON has no semicolons. Separate values with commas"},
};

static const struct symptom before_json[] = {
    {{"```", "~~~"}, "it is wrapped in a code fence. Send only what is inside"},
    {{"'"},
     "it is wrapped in a shell's single quotes, which Windows cmd passes on. Use double quotes "
     "there, or send a file"},
    {{"\""}, "it is wrapped in quotes, as JSON that was encoded twice is. Remove the outer quotes"},
    {{"//", "/*", "#"}, COMMENT},
};

static const char *match(const struct symptom *symptoms, size_t count, struct span text) {
    for (size_t k = 0; k < count; k++) {
        for (const char *const *start = symptoms[k].starts; *start; start++) {
            if (span_starts_any_case(text, *start)) {
                return symptoms[k].cause;
            }
        }
    }
    return NULL;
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
    if (before == '{' || is_key(rest)) {
        return "a key must stand in double quotes, which a shell may have removed. Rows take [ ], "
               "not { }";
    }
    return is_digit(here) || is_one_of(here, "-.")
               ? number_cause(rest)
               : "this is no JSON value, or is out of place. Strings and keys take double quotes";
}

static const char *find_cause(const struct body *body, struct json_fault fault) {
    struct span rest = {fault.at, body->text.end};
    const char *cause = body_foreign_kind(body);
    if (cause || fault.cause) {
        return cause ? cause : fault.cause;
    }
    if (fault.after_value) {
        return match(after_json, COUNT_OF(after_json), rest);
    }
    if (is_last_token(rest)) {
        return "the JSON is cut off. Send all of it, and close every string and bracket";
    }
    struct span before = {body->text.at, fault.at};
    if (span_starts(span_trim(body->text), "[,1]")) {
        return "this is a matrix as R prints it, with labels. Save it with "
               "write.table(row.names=FALSE, col.names=FALSE)";
    }
    if (is_printed_by_numpy(before, rest)) {
        return "a number is misspelled, or a comma is missing. If NumPy printed this, send "
               "json.dumps(array.tolist()) or the file that numpy.save writes";
    }
    cause = match(within_json, COUNT_OF(within_json), rest);
    return cause ? cause : grammar_cause(span_trim(before).end[-1], rest);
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
         at_end ? "" : "`", find_cause(body, fault));
    problem->offset = body_offset(body, fault.at);
    return false;
}

bool fail_not_json(const struct body *body, struct problem *problem) {
    struct span text = span_trim(body->text);
    const char *cause = match(before_json, COUNT_OF(before_json), text);
    if (!cause && (span_find(text, "[") || span_find(text, "{"))) {
        cause = "there is text before the JSON, such as a pasted `dungeon = `. Send only the part "
                "from the first bracket to the last";
    }
    if (!cause) {
        cause = "JSON must start with [ or {. Send a text grid as text/csv, or name its file .csv. "
                "curl reads a file with --data-binary @FILE";
    }
    return fail_json(body, (struct json_fault){text.at, cause, false}, problem);
}
