#include "input/body.h"

#include "base/utf8.h"
#include "input/gzip.h"
#include "input/utf16.h"

static bool convert_utf16(struct span source, struct buffer *utf8, struct problem *problem) {
    iconv_t converter;
    if (!utf16_open(&converter, problem)) {
        return false;
    }
    for (size_t made = 1; made > 0 && buffer_reserve(utf8, LONGEST_CHARACTER);) {
        made = utf16_convert(converter, &source, buffer_end(utf8), utf8->capacity - utf8->size);
        utf8->size += made;
    }
    iconv_close(converter);
    return utf8->failed ? fail_no_memory(problem) : source.at == source.end || fail_utf16(problem);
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
    if (body->array) {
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
    if (span_starts(sent, UTF16_LITTLE_ENDIAN) || span_starts(sent, UTF16_BIG_ENDIAN)) {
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

struct diagnosis body_foreign_kind(const struct body *body) {
    if (span_starts(body->text, GZIP_MAGIC)) {
        return (struct diagnosis){"it is gzip data. Unpack it", HINT_GZIP};
    }
    const char *cause = NULL;
    if (span_starts(body->text, "PK\x03\x04") || span_starts(body->text, "\xD0\xCF\x11\xE0")) {
        cause = "it is a workbook or a zip archive. Save the sheet as CSV, or an array with "
                "numpy.save and not numpy.savez";
    } else if (span_starts(body->text, "%PDF-")) {
        cause = "it is a PDF document. Export the numbers as CSV";
    } else if (memchr(body->text.at, '\0', span_size(body->text))) {
        cause = "it holds NUL bytes, as binary files, UTF-32, and UTF-16 without a byte-order mark "
                "do. Save it as UTF-8";
    }
    return (struct diagnosis){cause, HINT_NONE};
}
