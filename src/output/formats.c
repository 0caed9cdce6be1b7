#include "output/formats.h"

#include "output/json.h"
#include "output/picture.h"

static void put_json_line(struct buffer *out, const struct question *question,
                          const struct answer *answer) {
    json_put_answer(out, question, answer);
    buffer_put(out, "\n");
}

const struct format formats[FORMATS] = {
    [FORMAT_JSON] = {"application/json", false, true, put_json_line},
    [FORMAT_TEXT] = {"text/plain; charset=utf-8", true, true, text_put_picture},
    [FORMAT_SVG] = {"image/svg+xml", true, false, svg_put_picture},
};

void put_response(void *context, struct buffer *out, const struct question *question,
                  const struct answer *answer) {
    (void)context;
    if (has_route(answer)) {
        formats[question->options.format].put(out, question, answer);
        return;
    }
    struct buffer picture = {.account = out->account};
    if (formats[question->options.format].is_picture) {
        formats[question->options.format].put(&picture, question, answer);
    }
    out->failed |= picture.failed;
    json_put_no_route(out, question, answer, buffer_span(&picture));
    buffer_put(out, "\n");
    buffer_free(&picture);
}
