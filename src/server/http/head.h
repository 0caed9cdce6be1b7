/* What a request's headers say. */
#ifndef SERVER_HTTP_HEAD_H
#define SERVER_HTTP_HEAD_H

#include "input/body.h"
#include "server/observe/report.h"

#include <microhttpd.h>

/* The spans are libmicrohttpd's, and last as long as the request. */
struct head {
    struct span request_id; /* empty unless the caller's is usable */
    struct span trace_id;   /* empty unless there is one `traceparent`, and it is valid */
    bool has_traceparent;
    struct span length_text;
    uint64_t length; /* as promised; 0 if not */
    bool chunked;
    bool expects_continue;
    bool gzip;
    bool multipart;
    enum label label;
    struct span bad_encoding; /* `at` is NULL unless one is unsupported */
    const char *bad_framing;  /* the reason, or NULL */
};

void head_read(struct MHD_Connection *http, struct head *head);

/* Whether If-None-Match says that the client has the file with this ETag already. */
bool head_has_tag(struct MHD_Connection *http, const char *tag);

bool head_check_framing(const struct head *head, struct problem *problem);
bool head_check_media(const struct head *head, struct problem *problem);

#endif
