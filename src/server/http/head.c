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
        head->media_type = MEDIA_JSON;
    } else if (span_is_any_case(type, "application/x-www-form-urlencoded")) {
        head->media_type = MEDIA_FORM;
    } else if (span_is_any_case(type, "text/csv")) {
        head->media_type = has_header_parameter(value, "present")  ? MEDIA_CSV_WITH_HEADER
                           : has_header_parameter(value, "absent") ? MEDIA_CSV_WITHOUT_HEADER
                                                                   : MEDIA_CSV;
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

/* Whether a proxy could have read this header as Content-Length or Transfer-Encoding, although we
 * do not. Examples are "Content-Length : 5", and a header that goes on in the next line. For that
 * one, libmicrohttpd 0.9.75 appends the next line to the name. */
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
    } else if (span_is_any_case(name, "Host")) {
        head->hosts++;
    } else if (span_is_any_case(name, "Expect")) {
        head->expects_continue = span_is_any_case(value, "100-continue");
    } else if (is_disguised(name)) {
        head->bad_framing = "a header has a blank beside its name, or goes on in the next line";
    }
    return MHD_YES;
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

static bool check_framing(const struct head *head, bool is_http_1_0, struct problem *problem) {
    const char *fault = head->chunked && head->length_text.at
                            ? "it has both Content-Length and Transfer-Encoding"
                            : head->bad_framing;
    if (fault) {
        return fail(problem, PROBLEM_INVALID_FRAMING,
                    "Where this request ends is unclear: %s. Send one Content-Length, or "
                    "Transfer-Encoding: chunked alone.",
                    fault);
    }
    return is_http_1_0 || head->hosts == 1 ||
           fail(problem, PROBLEM_INVALID_FRAMING,
                "The request has %zu Host headers, and HTTP/1.1 needs exactly one.", head->hosts);
}

/* Both ports have the probes. Where there is an admin port, only that has the metrics. */
static bool is_on_its_port(const struct request *request, enum route route) {
    if (route == ROUTE_METRICS) {
        return is_on_admin_port(request) || !has_admin_port(request->service->config);
    }
    return route == ROUTE_HEALTH || route == ROUTE_READY || !is_on_admin_port(request);
}

static bool check_route(const struct request *request, const char *path, struct problem *problem) {
    if (request->record.route == ROUTE_UNKNOWN) {
        return fail(problem, PROBLEM_NOT_FOUND, "There is nothing at `%s%s` on this port. %s",
                    excerpt_of(span_of(path)).text, request->nul_in_path ? "%00" : "",
                    is_on_admin_port(request)
                        ? "It is the admin port, which has only /healthz, /readyz and /metrics."
                        : "Grids go to POST /min-hp, and GET /openapi.yaml lists all routes.");
    }
    const struct route_kind *route = &route_kinds[request->record.route];
    const char *method = request->record.method;
    bool allowed = route->post ? strcmp(method, "POST") == 0
                               : strcmp(method, "GET") == 0 || strcmp(method, "HEAD") == 0;
    return allowed || request->preflight ||
           fail(problem, PROBLEM_METHOD_NOT_ALLOWED, "%s does not take %s. Use %s.", route->path,
                excerpt_of(span_of(method)).text,
                route->post ? "POST, with the input as the body" : "GET");
}

static bool check_media(const struct head *head, struct problem *problem) {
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

/* This looks at the raw target, since the versions of libmicrohttpd differ. 1.0 empties a value
 * with a broken escape, and 0.9.75 keeps it. */
static bool has_broken_escape(const char *target) {
    const char *at = strchr(target, '?');
    while (at && (at = strchr(at + 1, '%'))) {
        if (!isxdigit((unsigned char)at[1]) || !isxdigit((unsigned char)at[2])) {
            return true;
        }
    }
    return false;
}

/* libmicrohttpd decodes %00 to a NUL, which cuts short the path that it passes on. */
void head_read_target(struct request *request, const char *target) {
    const char *nul = strstr(target, "%00");
    request->nul_in_path = nul && !memchr(target, '?', (size_t)(nul - target));
    request->job.query.has_broken_escape = has_broken_escape(target);
}

struct taker {
    parameter_taker *take;
    void *context;
};

static enum MHD_Result pass_parameter(void *argument, enum MHD_ValueKind kind, const char *name,
                                      size_t name_size, const char *value, size_t value_size) {
    (void)kind;
    const struct taker *taker = argument;
    taker->take(taker->context, (struct span){name, name + name_size},
                value ? (struct span){value, value + value_size} : span_of(""));
    return MHD_YES;
}

/* A job thread may call this too, since libmicrohttpd does not touch a suspended connection. */
static void each_parameter(void *http, parameter_taker *take, void *context) {
    MHD_get_connection_values_n(http, MHD_GET_ARGUMENT_KIND, pass_parameter,
                                &(struct taker){take, context});
}

static void copy_cut(char *copy, size_t capacity, struct span text) {
    size_t size = span_size(text) < capacity ? span_size(text) : capacity - 1;
    memcpy(copy, text.at, size);
    copy[size] = '\0';
}

static void fill_request(struct request *request, const char *path, const char *method,
                         const struct head *head) {
    struct record *record = &request->record;
    copy_cut(record->id, sizeof record->id, head->request_id);
    copy_cut(record->trace_id, sizeof record->trace_id, head->trace_id);
    copy_cut(record->method, sizeof record->method, span_of(method));
    enum route route = route_find(path, &request->asset);
    record->route = !request->nul_in_path && is_on_its_port(request, route) ? route : ROUTE_UNKNOWN;
    request->preflight = request->service->config->cors_origin && strcmp(method, "OPTIONS") == 0;
    request->bad_coding = head->bad_encoding.at != NULL;
    request->length = (size_t)head->length;
    request->job.body.gzip = head->gzip;
    request->job.body.media_type = head->media_type;
    request->job.is_batch = record->route == ROUTE_BATCH;
    request->job.query.each = each_parameter;
    request->job.query.source = request->connection->http;
}

bool head_read(struct request *request, const char *path, const char *method, const char *version,
               struct head *head) {
    struct problem *problem = &request->job.problem;
    bool is_http_1_0 = strcmp(version, MHD_HTTP_VERSION_1_0) == 0;
    *head = (struct head){.request_id = span_of(""), .trace_id = span_of("")};
    MHD_get_connection_values_n(request->connection->http, MHD_HEADER_KIND, read_header, head);
    fill_request(request, path, method, head);
    if (head->chunked && is_http_1_0) {
        /* HTTP/1.0 has no chunks, so a proxy may disagree on where this ends (RFC 9112, 6.1). */
        connection_close_after_response(request->connection);
    }
    return check_framing(head, is_http_1_0, problem) && check_route(request, path, problem) &&
           (!has_job(request) || check_media(head, problem));
}
