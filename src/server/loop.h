/* The network thread: it moves bytes, answers probes, and owns every deadline. */
#ifndef SERVER_LOOP_H
#define SERVER_LOOP_H

#include "server/service.h"

/* Runs until a signal has come and the service has drained. Closes the listener. */
void loop_run(struct service *service, struct MHD_Daemon *daemon, int listener, int signals);

#endif
