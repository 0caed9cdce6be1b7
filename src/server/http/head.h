/* Reads and checks a request's head, which is its request line and its headers. */
#ifndef SERVER_HTTP_HEAD_H
#define SERVER_HTTP_HEAD_H

#include "server/http/request.h"

/* The spans are libmicrohttpd's, and last as long as the request. */
struct head {
    struct span request_id; /* empty unless the caller's is usable */
    struct span trace_id;   /* empty unless there is one `traceparent`, and it is valid */
    bool has_traceparent;
    struct span length_text;
    uint64_t length; /* as promised; 0 if not */
    size_t hosts;
    bool chunked;
    bool expects_continue;
    bool gzip;
    bool multipart;
    enum media_type media_type;
    struct span bad_encoding; /* `at` is NULL unless one is unsupported */
    const char *bad_framing;  /* the reason, or NULL */
};

/* Reads the request's target before libmicrohttpd decodes it. Only then can a NUL or a broken
 * escape be seen. */
void head_read_target(struct request *request, const char *target);

/* Fills in the head and the request. False for a fault in the framing, the route or the media. */
bool head_read(struct request *request, const char *path, const char *method, const char *version,
               struct head *head);

/* Whether If-None-Match says that the client has the file with this ETag already. */
bool head_has_tag(struct MHD_Connection *http, const char *tag);

#endif
