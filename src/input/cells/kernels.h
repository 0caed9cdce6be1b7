/* The one place where the program chooses between instruction sets. */
#ifndef INPUT_CELLS_KERNELS_H
#define INPUT_CELLS_KERNELS_H

#include "input/cells/scanner.h"
#include "minhp.h"

struct kernel {
    const char *name;
    minhp_kernel solver;
    scanner *scan_short;
};

/* By its name, or the fastest for "auto". NULL unless this build and this processor can run it. */
const struct kernel *kernel_named(const char *name);

#endif
