#include "server/http/head.h"

#include "base/utf8.h"

#include <stdlib.h>

static void read_length(struct head *head, struct span value) {
    if (!head->length_text.at) {
        head->length_text = value;
        head->length = strtoull(value.at, NULL, 10);
    } else if (!spans_match_any_case(value, head->length_text)) {
        head->bad_framing = "it has two different Content-Length headers";
    }
}

/* Not trimmed, since libmicrohttpd 0.9.75 does not take "chunked " for chunked either. */
static void read_transfer_encoding(struct head *head, struct span value) {
    if (head->chunked || !span_is_any_case(value, "chunked")) {
        head->bad_framing = "its Transfer-Encoding is not just `chunked`";
    }
    head->chunked = true;
}

static void read_content_encoding(struct head *head, struct span value) {
    value = span_trim(value);
    bool is_gzip = span_is_any_case(value, "gzip") || span_is_any_case(value, "x-gzip");
    if (is_gzip && !head->gzip) {
        head->gzip = true;
    } else if (span_size(value) > 0 && !span_is_any_case(value, "identity")) {
        head->bad_encoding = value;
    }
}

static bool has_header_parameter(struct span type, const char *word) {
    const char *value = strcasestr(type.at, "header=");
    value = value ? value + strlen("header=") : type.end;
    return span_starts_any_case((struct span){value + (*value == '"'), type.end}, word);
}

static void read_content_type(struct head *head, struct span value) {
    const char *parameters = memchr(value.at, ';', span_size(value));
    struct span type = span_trim((struct span){value.at, parameters ? parameters : value.end});
    struct span suffix = {span_size(type) >= 5 ? type.end - 5 : type.at, type.end};
    head->multipart = span_starts_any_case(type, "multipart/");
    if (span_is_any_case(suffix, "/json") || span_is_any_case(suffix, "+json")) {
        head->label = LABEL_JSON;
    } else if (span_is_any_case(type, "application/x-www-form-urlencoded")) {
        head->label = LABEL_FORM;
    } else if (span_is_any_case(type, "text/csv")) {
        head->label = has_header_parameter(value, "present")  ? LABEL_CSV_WITH_HEADER
                      : has_header_parameter(value, "absent") ? LABEL_CSV_WITHOUT_HEADER
                                                              : LABEL_CSV;
    }
}

static void read_request_id(struct head *head, struct span value) {
    value = span_trim(value);
    for (const char *at = value.at; at < value.end; at++) {
        if ((unsigned char)*at <= ' ' || (unsigned char)*at > '~') {
            return;
        }
    }
    if (span_size(value) <= MAX_REQUEST_ID) {
        head->request_id = value;
    }
}

/* Whether the text starts as the pattern does, where an x stands for a lower-case hex digit. */
static bool starts_like(struct span text, const char *pattern) {
    for (; *pattern && text.at < text.end; pattern++, text.at++) {
        if (*pattern == 'x' ? !is_one_of(*text.at, "0123456789abcdef") : *text.at != *pattern) {
            return false;
        }
    }
    return *pattern == '\0';
}

/* W3C Trace Context: a version, a trace, a parent and flags. Neither id may be all zeros, version
 * ff is forbidden, and only versions after 00 may add more fields. */
static bool is_traceparent(struct span value) {
    static const char form[] = "xx-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx-xxxxxxxxxxxxxxxx-xx";
    if (!starts_like(value, form) || span_starts(value, "ff") ||
        starts_like(value, "xx-00000000000000000000000000000000") ||
        starts_like(value, "xx-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx-0000000000000000")) {
        return false;
    }
    struct span more = {value.at + strlen(form), value.end};
    return span_size(more) == 0 || (!span_starts(value, "00") && span_starts(more, "-"));
}

static void read_traceparent(struct head *head, struct span value) {
    value = span_trim(value);
    head->trace_id = span_of("");
    if (!head->has_traceparent && is_traceparent(value)) {
        const char *id = value.at + strlen("00-");
        head->trace_id = (struct span){id, id + TRACE_ID_SIZE};
    }
    head->has_traceparent = true;
}

/* A proxy might have taken "Content-Length : 5" for a length, or a header that goes on in the next
 * line. libmicrohttpd 0.9.75 hands that one over with the next line glued to its name. */
static bool is_disguised(struct span name) {
    static const char *const framing[] = {"Content-Length", "Transfer-Encoding"};
    for (size_t k = 0; k < COUNT_OF(framing); k++) {
        if (span_starts_any_case(name, framing[k]) && name.at[strlen(framing[k])] != '-') {
            return true;
        }
    }
    return span_size(span_trim(name)) != span_size(name);
}

static enum MHD_Result read_header(void *context, enum MHD_ValueKind kind, const char *key,
                                   size_t key_size, const char *text, size_t text_size) {
    (void)kind;
    struct head *head = context;
    struct span name = {key, key + key_size};
    struct span value = text ? (struct span){text, text + text_size} : span_of("");
    if (span_is_any_case(name, "Content-Length")) {
        read_length(head, value);
    } else if (span_is_any_case(name, "Content-Type")) {
        read_content_type(head, value);
    } else if (span_is_any_case(name, "Transfer-Encoding")) {
        read_transfer_encoding(head, value);
    } else if (span_is_any_case(name, "Content-Encoding")) {
        read_content_encoding(head, value);
    } else if (span_is_any_case(name, "X-Request-Id")) {
        read_request_id(head, value);
    } else if (span_is_any_case(name, "traceparent")) {
        read_traceparent(head, value);
    } else if (span_is_any_case(name, "Expect")) {
        head->expects_continue = span_is_any_case(value, "100-continue");
    } else if (is_disguised(name)) {
        head->bad_framing = "a header has a blank beside its name, or goes on in the next line";
    }
    return MHD_YES;
}

void head_read(struct MHD_Connection *http, struct head *head) {
    *head = (struct head){.request_id = span_of(""), .trace_id = span_of("")};
    MHD_get_connection_values_n(http, MHD_HEADER_KIND, read_header, head);
    if (head->chunked && head->length_text.at) {
        head->bad_framing = "it has both Content-Length and Transfer-Encoding";
    }
}

struct tag_search {
    const char *tag;
    bool found;
};

/* A substring search is exact here, since a tag starts and ends with a quote and holds no other. */
static enum MHD_Result look_for_tag(void *context, enum MHD_ValueKind kind, const char *name,
                                    const char *tags) {
    (void)kind;
    struct tag_search *search = context;
    if (tags && span_is_any_case(span_of(name), "If-None-Match")) {
        search->found |=
            strstr(tags, search->tag) || span_is_any_case(span_trim(span_of(tags)), "*");
    }
    return MHD_YES;
}

bool head_has_tag(struct MHD_Connection *http, const char *tag) {
    struct tag_search search = {tag, false};
    MHD_get_connection_values(http, MHD_HEADER_KIND, look_for_tag, &search);
    return search.found;
}

bool head_check_framing(const struct head *head, struct problem *problem) {
    return !head->bad_framing ||
           fail(problem, PROBLEM_INVALID_FRAMING,
                "Where this request ends is unclear: %s. Send one Content-Length, or "
                "Transfer-Encoding: chunked alone.",
                head->bad_framing);
}

bool head_check_media(const struct head *head, struct problem *problem) {
    if (head->bad_encoding.at) {
        return fail(problem, PROBLEM_UNSUPPORTED_MEDIA,
                    "The Content-Encoding `%s` is not supported. Send the body plain, or gzipped "
                    "once.",
                    excerpt_of(head->bad_encoding).text);
    }
    return !head->multipart ||
           fail(problem, PROBLEM_UNSUPPORTED_MEDIA,
                "Multipart uploads are not supported. Send the file itself as the body: in curl, "
                "--data-binary @FILE instead of -F.");
}
