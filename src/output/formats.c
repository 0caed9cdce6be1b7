#include "output/formats.h"

#include "base/utf8.h"
#include "output/json.h"
#include "output/picture.h"

static void put_json_line(struct buffer *out, const struct question *question,
                          const struct answer *answer) {
    json_put_answer(out, question, answer);
    buffer_put(out, "\n");
}

static const struct format formats[] = {
    {"json", "application/json", false, true, put_json_line},
    {"text", "text/plain; charset=utf-8", true, true, text_put_picture},
    {"svg", "image/svg+xml", true, false, svg_put_picture},
};

const struct format *format_named(struct span name) {
    for (const struct format *format = formats; format < formats + COUNT_OF(formats); format++) {
        if (!name.at || span_is_any_case(name, format->name)) {
            return format;
        }
    }
    return NULL;
}

bool fail_format(struct span name, struct problem *problem) {
    return fail(problem, PROBLEM_INVALID_OPTION, "`format` is `%s`. Use json, text or svg.",
                excerpt_of(name).text);
}
