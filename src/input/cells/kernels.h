/* The one place where the program chooses between instruction sets. */
#ifndef INPUT_CELLS_KERNELS_H
#define INPUT_CELLS_KERNELS_H

#include "input/cells/scanner.h"
#include "minhp.h"

struct kernel {
    const char *name;
    minhp_kernel solver;
    scanner *scan_short;
    scanner *scan_point_zero; /* or NULL */
    scanner *scan_long;       /* or NULL */
    scanner *scan_narrow;     /* for short cells in narrow rows; reads nothing before them */
    scanner *scan_any;        /* for any spelling; reads nothing before the cells */
};

/* Those of this build, the fastest first. */
extern const struct kernel kernels[];
extern const size_t kernel_count;

/* By its name, or the fastest for "auto". NULL unless this build and this processor can run it. */
const struct kernel *kernel_named(const char *name);

#endif
