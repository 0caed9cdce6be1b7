#include "input/body.h"

#include "base/utf8.h"
#include "input/gzip.h"

static uint32_t utf16_unit(const unsigned char *at, bool big_endian) {
    return (uint32_t)(big_endian ? at[0] << 8 | at[1] : at[1] << 8 | at[0]);
}

static bool convert_utf16(struct span source, struct buffer *utf8, struct problem *problem) {
    const unsigned char *bytes = (const unsigned char *)source.at;
    size_t size = span_size(source);
    bool big_endian = bytes[0] == 0xFE;
    size_t at = 2;
    for (; at + 2 <= size && !utf8->failed; at += 2) {
        uint32_t code_point = utf16_unit(bytes + at, big_endian);
        uint32_t next = at + 4 <= size ? utf16_unit(bytes + at + 2, big_endian) : 0;
        if (is_high_surrogate(code_point) && is_low_surrogate(next)) {
            code_point = 0x10000 + ((code_point & 0x3FF) << 10 | (next & 0x3FF));
            at += 2;
        } else if (is_high_surrogate(code_point) || is_low_surrogate(code_point)) {
            break;
        }
        char encoded[4];
        buffer_append(utf8, encoded, utf8_encode(code_point, encoded));
    }
    if (utf8->failed) {
        return fail_no_memory(problem);
    }
    return at == size ||
           fail(problem, PROBLEM_INVALID_ENCODING,
                "The body starts as UTF-16, but is broken at byte %zu. Save it as UTF-8.", at);
}

/* Keeps the bytes if their replacement is not `complete`, so that decoding can be tried again. */
static bool replace(struct buffer *bytes, struct buffer *replacement, bool complete) {
    buffer_free(complete ? bytes : replacement);
    if (complete) {
        *bytes = *replacement;
    }
    return complete;
}

bool body_decode(struct body *body, size_t max_size, struct problem *problem) {
    if (body->stacked) {
        return true;
    }
    struct buffer *bytes = &body->bytes;
    if (body->gzip && bytes->size > 0) {
        struct buffer inflated = {.account = bytes->account};
        if (!replace(bytes, &inflated,
                     gzip_inflate(buffer_span(bytes), max_size, &inflated, problem))) {
            return false;
        }
        body->gzip = false;
    }
    struct span sent = buffer_span(bytes);
    if (span_starts(sent, "\xFF\xFE") || span_starts(sent, "\xFE\xFF")) {
        struct buffer converted = {.account = bytes->account};
        if (!replace(bytes, &converted, convert_utf16(sent, &converted, problem))) {
            return false;
        }
        body->utf16 = true;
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

const char *body_foreign_kind(const struct body *body) {
    if (span_starts(body->text, GZIP_MAGIC)) {
        return "it is gzip data. Unpack it, or send it with Content-Encoding: gzip";
    }
    if (span_starts(body->text, "PK\x03\x04") || span_starts(body->text, "\xD0\xCF\x11\xE0")) {
        return "it is a workbook or a zip archive. Save the sheet as CSV, or an array with "
               "numpy.save and not numpy.savez";
    }
    if (span_starts(body->text, "%PDF-")) {
        return "it is a PDF document. Export the numbers as CSV";
    }
    if (memchr(body->text.at, '\0', span_size(body->text))) {
        return "it holds NUL bytes, as binary files, UTF-32, and UTF-16 without a byte-order mark "
               "do. Save it as UTF-8";
    }
    return NULL;
}
