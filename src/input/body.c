#include "input/body.h"

#include "base/utf8.h"
#include "input/stream.h"

/* On failure it keeps the bytes, so that the job can try again when there is more memory. */
static bool replace_by_text(struct body *body, size_t max_size, struct problem *problem) {
    struct buffer text = {.account = body->bytes.account};
    struct stream stream;
    stream_open_memory(&stream, &body->bytes, body->gzip, max_size);
    stream_take(&stream, SIZE_MAX, &text);
    stream_close(&stream);
    if (text.failed || stream.problem.code != PROBLEM_NONE) {
        *problem = stream.problem;
        bool is_out_of_memory = text.failed;
        buffer_free(&text);
        return is_out_of_memory ? fail_no_memory(problem) : false;
    }
    buffer_free(&body->bytes);
    body->bytes = text;
    body->gzip = false;
    body->utf16 = stream.is_utf16;
    return true;
}

bool body_decode(struct body *body, size_t max_size, struct problem *problem) {
    bool is_encoded =
        body->gzip ? body->bytes.size > 0 : starts_as_utf16(buffer_span(&body->bytes));
    if (is_encoded && !replace_by_text(body, max_size, problem)) {
        return false;
    }
    body->text = buffer_span(&body->bytes);
    if (span_starts(body->text, UTF8_BYTE_ORDER_MARK)) {
        body->text.at += strlen(UTF8_BYTE_ORDER_MARK);
    }
    return skip_blanks(body->text.at, body->text.end) < body->text.end ||
           fail(problem, PROBLEM_EMPTY_BODY,
                "The input is empty. Give a grid, such as [[-2,-3,3],[-5,-10,1],[10,30,-5]].");
}

size_t body_offset(const struct body *body, const char *at) {
    if (!body->utf16) {
        return (size_t)(at - body->bytes.data);
    }
    size_t units = 1;
    for (const char *byte = body->bytes.data; byte < at; byte++) {
        units += (size_t)!utf8_is_continuation(*byte) + ((unsigned char)*byte >= 0xF0);
    }
    return 2 * units;
}

void problem_mark(struct problem *problem, const struct body *body, struct span part) {
    problem->offset = body_offset(body, part.at);
    problem->length = body_offset(body, part.end) - problem->offset;
}

struct diagnosis body_foreign_kind(const struct body *body) {
    if (span_starts(body->text, GZIP_MAGIC)) {
        return (struct diagnosis){"it is gzip data. Unpack it", HINT_GZIP};
    }
    return (struct diagnosis){
        memchr(body->text.at, '\0', span_size(body->text))
            ? "it holds NUL bytes, so it is binary data. A grid is JSON, a .npy file, or lines of "
              "numbers in UTF-8 or in UTF-16 with a byte-order mark. Export it as CSV"
            : NULL,
        HINT_NONE};
}
