/* Runs the job call as the server would, with no sockets. */
#ifndef TESTS_ASK_H
#define TESTS_ASK_H

#include "job/job.h"

/* Members left zero take the server's defaults. */
struct ask {
    struct span body;
    const char *query; /* such as "path&check=RD" */
    enum media_type media_type;
    bool gzip;
    bool batch;
    bool wants_price;
    const struct kernel *kernel;
    size_t max_body;
    size_t max_memory;
    size_t failing_allocation; /* counted from 1; 0 for none */
    size_t
        spare_memory; /* if not 0, all that a first run may take; a job that starves runs again */
};

struct outcome {
    struct problem problem;
    char *text; /* the response or the problem's JSON; free it with outcome_free */
    bool allocation_failed;
    bool ran_again;
    bool cheap;     /* to answer, remedies included, if the price was wanted */
    double seconds; /* the processor time of the job call */
};

/* Aborts if the job leaves anything charged. */
struct outcome ask(struct ask request);
void outcome_free(struct outcome *outcome);

#endif
