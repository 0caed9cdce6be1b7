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

bool check_picture_size(const struct question *question, struct problem *problem) {
    size_t rooms = question->grid.rows * question->grid.cols;
    return !formats[question->options.format].is_picture || rooms <= MAX_PICTURE ||
           fail_limit(problem, "picture", MAX_PICTURE,
                      "The grid has %zu rooms, and a picture may have %d. Ask for JSON.", rooms,
                      MAX_PICTURE);
}

void put_response(struct buffer *out, const struct question *question,
                  const struct answer *answer) {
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
