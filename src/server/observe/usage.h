/* What the process uses of the machine, for the metrics that every Prometheus client has. */
#ifndef SERVER_OBSERVE_USAGE_H
#define SERVER_OBSERVE_USAGE_H

/* Each is negative if the system will not say, as happens where /proc is not mounted. */
struct usage {
    double cpu_seconds;
    double resident_bytes;
    double open_descriptors;
    double most_descriptors;
};

struct usage usage_now(void);

#endif
