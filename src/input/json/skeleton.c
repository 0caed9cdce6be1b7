#include "input/json/skeleton.h"

#include "base/span.h"
#include "base/utf8.h"
#include "input/cells/number.h"

enum { ESCAPED_UNIT = sizeof "\\u0000" - 1 };

static bool read_escaped_unit(struct span text, uint32_t *unit) {
    if (span_size(text) < ESCAPED_UNIT || !span_starts(text, "\\u")) {
        return false;
    }
    *unit = 0;
    for (size_t k = 2; k < ESCAPED_UNIT; k++) {
        int lower = text.at[k] | 0x20;
        if (!is_digit(text.at[k]) && (lower < 'a' || lower > 'f')) {
            return false;
        }
        *unit = *unit * 16 + (uint32_t)(is_digit(text.at[k]) ? lower - '0' : lower - 'a' + 10);
    }
    return true;
}

static size_t escape_length(struct span text, const char **cause) {
    uint32_t unit = 0;
    if (span_size(text) > 1 && is_one_of(text.at[1], "\"\\/bfnrt")) {
        return 2;
    }
    if (!read_escaped_unit(text, &unit)) {
        *cause = "a backslash starts no valid escape. Write a backslash itself as \\\\";
        return 0;
    }
    if (!is_high_surrogate(unit) && !is_low_surrogate(unit)) {
        return ESCAPED_UNIT;
    }
    *cause = "a \\u escape is half of a surrogate pair. Add its other half";
    text.at += ESCAPED_UNIT;
    bool paired =
        is_high_surrogate(unit) && read_escaped_unit(text, &unit) && is_low_surrogate(unit);
    return paired ? (size_t)2 * ESCAPED_UNIT : 0;
}

/* Returns the length of the character or escape that starts a non-empty text within a string, or 0
 * and a static *cause. */
static size_t json_character_length(struct span text, const char **cause) {
    if (*text.at == '\\') {
        return escape_length(text, cause);
    }
    if ((unsigned char)*text.at < ' ') {
        *cause = "a string holds a line break or another control character. Escape it, or add the "
                 "missing closing quote";
        return 0;
    }
    uint32_t code_point = 0;
    *cause = "a string is not UTF-8. Save the file as UTF-8";
    return utf8_decode(text, &code_point);
}

struct pass {
    struct skeleton *skeleton;
    struct span rest;
    uint64_t arrays; /* a bit for each open bracket, the innermost lowest: 1 for `[`, 0 for `{` */
    unsigned depth;
    size_t copied; /* the source bytes that count towards MAX_JSON */
    bool stopped;
};

static void stop(struct pass *pass, const char *cause) {
    pass->stopped = true;
    pass->skeleton->cause = cause;
}

static void consume(struct pass *pass, size_t length) {
    pass->rest.at += length;
    pass->copied += length;
}

static inline void copy(struct pass *pass, size_t length) {
    buffer_append(&pass->skeleton->text, pass->rest.at, length);
    consume(pass, length);
}

static char last_byte(const struct buffer *text) {
    return (char)(text->size > 0 ? text->data[text->size - 1] : '\0');
}

/* White space is not copied. But `1 2` must not become `12`, so one space is kept there. */
static void keep_apart(struct buffer *text) {
    if (is_digit(last_byte(text)) || is_letter(last_byte(text))) {
        buffer_put(text, " ");
    }
}

static void open_bracket(struct pass *pass) {
    if (pass->depth == MAX_DEPTH) {
        stop(pass, "brackets are nested more than 64 deep. A grid needs two");
        return;
    }
    pass->arrays = pass->arrays << 1 | (*pass->rest.at == '[');
    pass->depth++;
    copy(pass, 1);
}

static void close_bracket(struct pass *pass) {
    pass->arrays >>= 1;
    pass->depth -= pass->depth > 0;
    copy(pass, 1);
}

/* Returns the length of the opening quote and of the plain ASCII after it. Most strings hold
 * nothing else. A byte beyond ASCII is negative as a signed char, so it ends the loop. */
static size_t plain_start(struct span string) {
    const char *at = string.at + 1;
    const char *end = string.at + at_most(span_size(string), MAX_JSON);
    while (at < end && (signed char)*at >= ' ' && *at != '"' && *at != '\\') {
        at++;
    }
    return (size_t)(at - string.at);
}

static void copy_string(struct pass *pass) {
    copy(pass, plain_start(pass->rest));
    while (pass->rest.at < pass->rest.end && pass->copied <= MAX_JSON) {
        if (*pass->rest.at == '"') {
            copy(pass, 1);
            return;
        }
        const char *cause = NULL;
        size_t length = json_character_length(pass->rest, &cause);
        if (length == 0) {
            stop(pass, cause);
            break;
        }
        if (length > 1 && span_starts(pass->rest, "\\u0000")) {
            buffer_put(&pass->skeleton->text, NUL_STAND_IN);
            consume(pass, length);
        } else {
            copy(pass, length);
        }
    }
    /* The string is broken. Closing it makes cJSON report this place, and not the string's
     * start. */
    buffer_put(&pass->skeleton->text, "\"");
}

/* How many brackets enclose a batch's items. */
static unsigned depth_of_items(const struct pass *pass) {
    bool bare_items = pass->arrays >> (pass->depth - 1) & 1;
    return !pass->skeleton->batch ? 0 : bare_items ? 1 : 2;
}

/* Whether a number here starts a run. The items of a batch never do, since each must have a node of
 * its own. */
static bool in_liftable_array(const struct pass *pass) {
    return (pass->arrays & 1) && pass->depth > depth_of_items(pass);
}

static bool in_grid_row(const struct pass *pass) {
    return (pass->arrays & 3) == 3 && pass->depth >= depth_of_items(pass) + 2;
}

static void lift_run(struct pass *pass) {
    struct skeleton *skeleton = pass->skeleton;
    struct run run;
    const char *end =
        run_lift(skeleton->source, pass->rest.at, in_grid_row(pass) ? RUN_ROWS : RUN_FLAT,
                 skeleton->kernel, &skeleton->cells, &run);
    if (end == pass->rest.at) {
        stop(pass, NULL);
        return;
    }
    pass->rest.at = end ? end : pass->rest.end;
    buffer_put(&skeleton->text, "\"" RUN_MARK);
    buffer_put_integer(&skeleton->text, (int64_t)(skeleton->runs.size / sizeof run));
    buffer_put(&skeleton->text, "\"");
    buffer_append(&skeleton->runs, &run, sizeof run);
}

static void copy_number(struct pass *pass) {
    struct buffer *text = &pass->skeleton->text;
    struct number number = number_read_json(pass->rest);
    if (number.kind == NUMBER_INVALID) {
        stop(pass, NULL);
        return;
    }
    keep_apart(text);
    if (number.kind == NUMBER_WHOLE) {
        buffer_put_integer(text, number.value);
    } else {
        buffer_put(text, "0.5");
    }
    consume(pass, (size_t)(number.end - pass->rest.at));
}

static void copy_word(struct pass *pass) {
    static const char *const words[] = {"true", "false", "null"};
    for (size_t k = 0; k < COUNT_OF(words); k++) {
        if (span_starts(pass->rest, words[k])) {
            keep_apart(&pass->skeleton->text);
            copy(pass, strlen(words[k]));
            return;
        }
    }
    stop(pass, NULL);
}

static inline __attribute__((always_inline)) void take_token(struct pass *pass) {
    char first = *pass->rest.at;
    if (first == '[' || first == '{') {
        open_bracket(pass);
    } else if (first == ']' || first == '}') {
        close_bracket(pass);
    } else if (first == ',' || first == ':') {
        copy(pass, 1);
    } else if (first == '"') {
        copy_string(pass);
    } else if (first == '-' || is_digit(first)) {
        (in_liftable_array(pass) ? lift_run : copy_number)(pass);
    } else {
        copy_word(pass);
    }
}

static bool out_of_memory(const struct skeleton *skeleton) {
    return skeleton->text.failed || skeleton->cells.failed || skeleton->runs.failed;
}

/* Moves to the next token, if the pass should take one. */
static inline bool find_token(struct pass *pass) {
    if (pass->stopped || pass->copied > MAX_JSON || out_of_memory(pass->skeleton)) {
        return false;
    }
    pass->rest.at = skip_blanks(pass->rest.at, pass->rest.end);
    return pass->rest.at < pass->rest.end;
}

static struct pass start_pass(struct skeleton *skeleton) {
    skeleton->text.size = skeleton->cells.size = skeleton->runs.size = 0;
    skeleton->cause = NULL;
    return (struct pass){.skeleton = skeleton, .rest = skeleton->source};
}

bool skeleton_build(struct skeleton *skeleton, struct problem *problem) {
    struct pass pass = start_pass(skeleton);
    while (find_token(&pass)) {
        take_token(&pass);
    }
    skeleton->stop = pass.rest.at;
    buffer_append(&skeleton->text, "", 1);
    if (pass.copied > MAX_JSON) {
        fail_limit(problem, "json", MAX_JSON,
                   "There are more than %d bytes of JSON besides the numbers of grids. %s",
                   MAX_JSON,
                   skeleton->batch
                       ? "Split the batch, or give rules that its items share once, beside `items`."
                       : "Write cells as numbers in an array of rows, and leave out other data.");
        return with_hint(problem, skeleton->batch ? HINT_ONE_GRID : HINT_NONE);
    }
    return !out_of_memory(skeleton) || fail_no_memory(problem);
}

/* Whether a key is due here, and the next token is not a string. cJSON would report that one byte
 * too late. */
static bool lacks_key(const struct pass *pass) {
    if (pass->depth == 0 || pass->arrays & 1 || *pass->rest.at == '"') {
        return false;
    }
    char before = last_byte(&pass->skeleton->text);
    return before == ',' || (before == '{' && *pass->rest.at != '}');
}

const char *skeleton_locate(struct skeleton *skeleton, size_t offset) {
    struct pass pass = start_pass(skeleton);
    while (find_token(&pass)) {
        const char *token = pass.rest.at;
        if (lacks_key(&pass)) {
            return token;
        }
        take_token(&pass);
        if (skeleton->text.size > offset) {
            skeleton->cause = NULL;
            return token;
        }
    }
    return pass.rest.at;
}

void skeleton_free(struct skeleton *skeleton) {
    buffer_free(&skeleton->text);
    buffer_free(&skeleton->cells);
    buffer_free(&skeleton->runs);
}
