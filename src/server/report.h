#ifndef SERVER_REPORT_H
#define SERVER_REPORT_H

#include "server/service.h"

/* Counts a request that has ended, and logs it. `delivered` if its whole response was sent. */
void report_request(struct service *service, const struct request *request, bool delivered,
                    nanoseconds now);

#endif
