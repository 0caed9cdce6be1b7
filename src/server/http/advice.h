/* What to do about each hint, for a caller over HTTP. */
#ifndef SERVER_HTTP_ADVICE_H
#define SERVER_HTTP_ADVICE_H

#include "base/problem.h"

extern const struct advice http_advice;

#endif
