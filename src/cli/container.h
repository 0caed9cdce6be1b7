/* Finds how many processors and how much memory this process may use. It reads the CPU affinity and
 * the cgroup, of version 1 or 2. */
#ifndef CLI_CONTAINER_H
#define CLI_CONTAINER_H

#include <stddef.h>

/* At least 1. */
size_t usable_cpus(void);

/* In bytes, or SIZE_MAX if there is no limit. */
size_t container_memory(void);

/* Return the lowest CPU quota, rounded up, and the lowest memory limit. SIZE_MAX means no limit.
 * The paths are /proc/self/cgroup and /sys/fs/cgroup, except in tests. */
size_t cgroup_cpus(const char *membership, const char *root);
size_t cgroup_memory(const char *membership, const char *root);

#endif
