/* Fits the settings to the limits of the process, and logs how the server starts. */
#ifndef SERVER_PROCESS_STARTUP_H
#define SERVER_PROCESS_STARTUP_H

#include "server/http/service.h"

/* The settings to use: lowered to the container's memory and to the descriptors to be had. */
struct server_config startup_fit(const struct server_config *wanted);

/* Logs the settings in use, and warns of what is amiss in them. False for a lack of memory. */
bool startup_log(const struct service *service);

#endif
