/* What the process uses of the machine, for the metrics that every Prometheus client has. */
#ifndef SERVER_OBSERVE_USAGE_H
#define SERVER_OBSERVE_USAGE_H

/* Each is negative if the system will not say, as happens where /proc is not mounted. */
double usage_cpu_seconds(void);
double usage_resident_bytes(void);
double usage_open_descriptors(void);
double usage_most_descriptors(void);

#endif
