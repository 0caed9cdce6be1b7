#ifndef CLI_CPUS_H
#define CLI_CPUS_H

#include <stddef.h>

/* How many processors this process may use, by its affinity and its cgroup's quota. At least 1. */
size_t usable_cpus(void);

/* The tightest quota, rounded up, or SIZE_MAX. The paths stand for /proc/self/cgroup and
 * /sys/fs/cgroup. */
size_t cgroup_cpus(const char *membership, const char *root);

#endif
