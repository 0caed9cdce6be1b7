#include "cli/container.h"

#include "base/span.h"

#include <limits.h>
#include <sched.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MEMBERSHIP "/proc/self/cgroup"
#define CGROUP_ROOT "/sys/fs/cgroup"

/* One kind of limit: its controller's name, and how to read it from a group's directory. */
struct controller {
    const char *name;
    size_t (*limit_in)(const char *directory);
};

static FILE *open_in(const char *directory, const char *name) {
    char path[PATH_MAX + 32];
    snprintf(path, sizeof path, "%s/%s", directory, name);
    return fopen(path, "re");
}

/* Reads up to two numbers from the first line that starts with `prefix`. A number that is missing,
 * or is a word such as "max", is read as 0. */
static void read_numbers(const char *directory, const char *name, const char *prefix,
                         long numbers[2]) {
    numbers[0] = numbers[1] = 0;
    FILE *file = open_in(directory, name);
    if (!file) {
        return;
    }
    for (char line[128]; fgets(line, sizeof line, file);) {
        if (strncmp(line, prefix, strlen(prefix)) == 0) {
            char *rest = NULL;
            numbers[0] = strtol(line + strlen(prefix), &rest, 10);
            numbers[1] = strtol(rest, NULL, 10);
            break;
        }
    }
    fclose(file);
}

static size_t quota_in(const char *directory) {
    long quota[2];
    read_numbers(directory, "cpu.max", "", quota);
    if (quota[0] <= 0) {
        long period[2];
        read_numbers(directory, "cpu.cfs_quota_us", "", quota);
        read_numbers(directory, "cpu.cfs_period_us", "", period);
        quota[1] = period[0];
    }
    return quota[0] > 0 && quota[1] > 0 ? (size_t)((quota[0] + quota[1] - 1) / quota[1]) : SIZE_MAX;
}

/* Version 1 writes "no limit" as a number close to 2^63. A parent group may not be mounted, as in
 * an ECS task. Its limit then shows only in memory.stat. */
static size_t memory_in(const char *directory) {
    static const char *const sources[][2] = {{"memory.max", ""},
                                             {"memory.limit_in_bytes", ""},
                                             {"memory.stat", "hierarchical_memory_limit "}};
    size_t least = SIZE_MAX;
    for (size_t k = 0; k < COUNT_OF(sources); k++) {
        long limit[2];
        read_numbers(directory, sources[k][0], sources[k][1], limit);
        least = limit[0] > 0 && limit[0] < LONG_MAX / 2 ? at_most(least, (size_t)limit[0]) : least;
    }
    return least;
}

/* Returns the lowest limit of the group and all of its parents. That includes the root, since a
 * container has its own group mounted there. */
static size_t limit_from(struct controller controller, const char *root, const char *hierarchy,
                         char *group) {
    size_t limit = SIZE_MAX;
    for (char *cut = group + strlen(group); cut; cut = strrchr(group, '/')) {
        char directory[PATH_MAX];
        *cut = '\0';
        snprintf(directory, sizeof directory, "%s/%s%s", root, hierarchy, group);
        limit = at_most(limit, controller.limit_in(directory));
    }
    return limit;
}

static bool is_listed(const char *name, char *list) {
    for (const char *item; (item = strsep(&list, ","));) {
        if (strcmp(item, name) == 0) {
            return true;
        }
    }
    return false;
}

/* Each line reads NUMBER:CONTROLLERS:GROUP. In version 2, CONTROLLERS is empty. */
static size_t cgroup_limit(struct controller controller, const char *membership, const char *root) {
    size_t limit = SIZE_MAX;
    FILE *file = fopen(membership, "re");
    if (!file) {
        return limit;
    }
    for (char line[1024]; fgets(line, sizeof line, file);) {
        line[strcspn(line, "\n")] = '\0';
        char *group = line;
        strsep(&group, ":");
        char *controllers = strsep(&group, ":");
        if (group && *controllers == '\0') {
            limit = at_most(limit, limit_from(controller, root, "", group));
        } else if (group && is_listed(controller.name, controllers)) {
            limit = at_most(limit, limit_from(controller, root, controller.name, group));
        }
    }
    fclose(file);
    return limit;
}

size_t cgroup_cpus(const char *membership, const char *root) {
    return cgroup_limit((struct controller){"cpu", quota_in}, membership, root);
}

size_t cgroup_memory(const char *membership, const char *root) {
    return cgroup_limit((struct controller){"memory", memory_in}, membership, root);
}

size_t usable_cpus(void) {
    cpu_set_t allowed;
    size_t cpus = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (size_t)CPU_COUNT(&allowed)
                                                                      : CPU_SETSIZE;
    return at_most(cpus, cgroup_cpus(MEMBERSHIP, CGROUP_ROOT));
}

size_t container_memory(void) {
    return cgroup_memory(MEMBERSHIP, CGROUP_ROOT);
}
