#include "server/observe/usage.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { UNKNOWN = -1 };

double usage_cpu_seconds(void) {
    struct timespec used;
    if (clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used) != 0) {
        return UNKNOWN;
    }
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

/* The file is a line of numbers, of which the second counts the resident pages. */
double usage_resident_bytes(void) {
    int fd = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    if (fd < 0) {
        return UNKNOWN;
    }
    char line[128] = "";
    const char *second = read(fd, line, sizeof line - 1) > 0 ? strchr(line, ' ') : NULL;
    close(fd);
    return second ? strtod(second, NULL) * (double)sysconf(_SC_PAGESIZE) : UNKNOWN;
}

/* Since Linux 6.2 the folder's size is the count. On older kernels the folder must be listed, which
 * takes a microsecond or two for each descriptor. */
double usage_open_descriptors(void) {
    struct stat status;
    if (stat("/proc/self/fd", &status) == 0 && status.st_size > 0) {
        return (double)status.st_size;
    }
    DIR *folder = opendir("/proc/self/fd");
    if (!folder) {
        return UNKNOWN;
    }
    size_t count = 0;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        count += entry->d_name[0] != '.';
    }
    closedir(folder);
    return (double)count - 1; /* the folder's own was among them */
}

double usage_most_descriptors(void) {
    struct rlimit files;
    return getrlimit(RLIMIT_NOFILE, &files) == 0 ? (double)files.rlim_cur : UNKNOWN;
}
