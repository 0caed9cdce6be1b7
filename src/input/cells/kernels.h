/* A kernel is the set of scanners and the solver's sweep for one instruction set. This is the one
 * place where the program chooses between them. */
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

/* Finds a kernel by its name, or the fastest for "auto". Returns NULL if this build or this
 * processor cannot run it. */
const struct kernel *kernel_named(const char *name);

#endif
