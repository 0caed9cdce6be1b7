/* Turns the record of a request into counts and a line in the log. */
#ifndef SERVER_OBSERVE_REPORT_H
#define SERVER_OBSERVE_REPORT_H

#include "job/job.h"
#include "server/observe/log.h"
#include "server/observe/metrics.h"

enum { MAX_REQUEST_ID = 128, TRACE_ID_SIZE = 32 };

/* Plain facts about one request, which whoever serves it fills in. */
struct record {
    char id[MAX_REQUEST_ID + 1];
    char trace_id[TRACE_ID_SIZE + 1]; /* or empty */
    char method[16];
    const char *peer;
    size_t route; /* below ROUTE_LABELS */
    const char *route_name;
    size_t bytes_in; /* of the body, whether they were kept or not */
    size_t bytes_out;
    unsigned status;     /* 0 until it is answered */
    const char *code;    /* NULL for a success */
    const char *refusal; /* why it got a 503, or NULL */
    struct tally tally;
    bool has_items; /* it is a batch that was answered */
};

/* Each worker has one. Other threads may read its metrics. */
struct reporter {
    struct metrics metrics;
    struct log *log;
    struct buffer line; /* kept from one request to the next */
    uint64_t id_prefix;
    uint64_t next_id;
};

/* The reporter must be all zero. To end it, free its line. */
void reporter_init(struct reporter *reporter, struct log *log);

/* Makes up an id for a request whose caller gave none. */
void reporter_make_id(struct reporter *reporter, char id[MAX_REQUEST_ID + 1]);

void report_start(struct reporter *reporter);

/* Call it before the response leaves. Then a client who has its answer finds it counted, even if
 * another worker answers /metrics. */
void report_answer(struct reporter *reporter, const struct record *record,
                   enum problem_code problem);

void report_end(struct reporter *reporter, const struct record *record, nanoseconds duration);

#endif
