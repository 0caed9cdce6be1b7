#include "cli/cpus.h"

#include <limits.h>
#include <sched.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static size_t fewer(size_t one, size_t other) {
    return one < other ? one : other;
}

/* Reads up to two numbers; one that is missing, or is a word such as "max", is 0. */
static void read_numbers(const char *directory, const char *name, long numbers[2]) {
    char path[PATH_MAX + 32];
    char text[64] = "";
    snprintf(path, sizeof path, "%s/%s", directory, name);
    FILE *file = fopen(path, "re");
    if (file) {
        text[fread(text, 1, sizeof text - 1, file)] = '\0';
        fclose(file);
    }
    char *rest = NULL;
    numbers[0] = strtol(text, &rest, 10);
    numbers[1] = strtol(rest, NULL, 10);
}

static size_t quota_in(const char *directory) {
    long quota[2];
    read_numbers(directory, "cpu.max", quota);
    if (quota[0] <= 0) {
        long period[2];
        read_numbers(directory, "cpu.cfs_quota_us", quota);
        read_numbers(directory, "cpu.cfs_period_us", period);
        quota[1] = period[0];
    }
    return quota[0] > 0 && quota[1] > 0 ? (size_t)((quota[0] + quota[1] - 1) / quota[1]) : SIZE_MAX;
}

/* A parent's quota binds too, and in a container the group's own is mounted at the top. */
static size_t quota_from(const char *root, const char *hierarchy, char *group) {
    size_t cpus = SIZE_MAX;
    for (char *cut = group + strlen(group); cut; cut = strrchr(group, '/')) {
        char directory[PATH_MAX];
        *cut = '\0';
        snprintf(directory, sizeof directory, "%s%s%s", root, hierarchy, group);
        cpus = fewer(cpus, quota_in(directory));
    }
    return cpus;
}

size_t cgroup_cpus(const char *membership, const char *root) {
    size_t cpus = SIZE_MAX;
    FILE *file = fopen(membership, "re");
    if (!file) {
        return cpus;
    }
    for (char line[1024]; fgets(line, sizeof line, file);) {
        line[strcspn(line, "\n")] = '\0';
        char *group = strchr(line, '/');
        if (group && strncmp(line, "0::", 3) == 0) {
            cpus = fewer(cpus, quota_from(root, "", group));
        } else if (group && (strstr(line, "cpu:") || strstr(line, "cpu,"))) {
            cpus = fewer(cpus, quota_from(root, "/cpu", group));
        }
    }
    fclose(file);
    return cpus;
}

size_t usable_cpus(void) {
    cpu_set_t allowed;
    size_t cpus = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (size_t)CPU_COUNT(&allowed)
                                                                      : CPU_SETSIZE;
    return fewer(cpus, cgroup_cpus("/proc/self/cgroup", "/sys/fs/cgroup"));
}
