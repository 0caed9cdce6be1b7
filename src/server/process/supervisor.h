/* The main thread's loop: it accepts, takes signals, times the drain and returns spare memory. It
 * never reads a request and never solves. */
#ifndef SERVER_PROCESS_SUPERVISOR_H
#define SERVER_PROCESS_SUPERVISOR_H

#include "server/http/service.h"
#include "server/net/worker.h"

/* Runs until a signal has come and every worker has drained. Closes the listener. */
void supervise(struct service *service, struct worker *workers, int listener, int signals);

#endif
