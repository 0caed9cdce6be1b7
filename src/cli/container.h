/* What this process may use of its machine, by its affinity and its cgroup, of version 1 or 2. */
#ifndef CLI_CONTAINER_H
#define CLI_CONTAINER_H

#include <stddef.h>

/* At least 1. */
size_t usable_cpus(void);

/* In bytes, or SIZE_MAX if there is no limit. */
size_t container_memory(void);

/* The tightest quota, rounded up, and the tightest memory limit; SIZE_MAX for none. The paths stand
 * for /proc/self/cgroup and /sys/fs/cgroup. */
size_t cgroup_cpus(const char *membership, const char *root);
size_t cgroup_memory(const char *membership, const char *root);

#endif
