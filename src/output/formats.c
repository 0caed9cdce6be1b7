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
