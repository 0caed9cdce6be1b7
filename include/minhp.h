/* min-hp: the least starting health that gets a knight through a dungeon alive.
 *
 * A route leads from cell (0, 0) to the opposite corner by steps right or down. Every cell on it,
 * both ends too, is added to the knight's health, and he dies if that ever reaches 0 or less.
 *
 * Every function is thread-safe, reports errors by its return value, and keeps no pointer after it
 * returns. All memory belongs to the caller. */
#ifndef MINHP_H
#define MINHP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__)
#define MINHP_API __attribute__((visibility("default")))
#else
#define MINHP_API
#endif

#define MINHP_VERSION "2.1.0"

/* The most rooms a side may have. It keeps every result below 2^53. */
#define MINHP_MAX_SIDE 1000000

typedef enum minhp_status {
    MINHP_OK = 0,
    MINHP_INVALID_ARGUMENT = 1, /* a required pointer is NULL, or max_hp is out of range */
    MINHP_EMPTY_GRID = 2,
    MINHP_TOO_LARGE = 3, /* a side is over MINHP_MAX_SIDE */
    MINHP_NO_MEMORY = 4,
    MINHP_KERNEL_UNAVAILABLE = 5,
    MINHP_INVALID_MOVES = 6,
    MINHP_NO_ROUTE = 7 /* under the rules, no starting health is enough; since 1.1 */
} minhp_status;

/* Kernels differ in speed only: answers, paths and tables are identical. */
typedef enum minhp_kernel {
    MINHP_KERNEL_AUTO = 0, /* the fastest that this processor runs */
    MINHP_KERNEL_PORTABLE = 1,
    MINHP_KERNEL_AVX2 = 2, /* x86-64 */
    MINHP_KERNEL_NEON = 3  /* 64-bit ARM; since 1.2 */
} minhp_kernel;

typedef struct minhp_grid {
    const int32_t *cells; /* rows * cols values, row after row */
    size_t rows;
    size_t cols;
} minhp_grid;

/* A zeroed struct asks for the answer alone. */
typedef struct minhp_options {
    /* NULL, or rows + cols - 1 bytes that receive an optimal path as a string of 'R' and 'D'. The
     * path steps to the neighbour that needs less health, and right on a tie. */
    char *moves;
    /* NULL, or rows * cols values that receive each room's need: the least health with which the
     * knight can enter that room and still finish. */
    int64_t *table;
    /* NULL to let the solver allocate, or minhp_workspace_size() bytes aligned as by malloc. */
    void *workspace;
    minhp_kernel kernel;
} minhp_options;

/* Stores the least starting health in *min_hp. options may be NULL. Nothing is written on error. */
MINHP_API minhp_status minhp_solve(const minhp_grid *grid, const minhp_options *options,
                                   int64_t *min_hp);

/* Stores in *min_hp the least starting health for the caller's own route: a string of 'R' and 'D',
 * in either case, that ends in the last room. */
MINHP_API minhp_status minhp_check(const minhp_grid *grid, const char *moves, int64_t *min_hp);

/* A zeroed struct means no walls and no cap. It and the two macros below exist since 1.1. */
typedef struct minhp_rules {
    /* A room that holds one of these values cannot be entered. A longer list is slower. */
    const int32_t *walls;
    size_t wall_count;
    /* 0, or up to MINHP_MAX_HP: healing above it is lost, and the knight cannot start above it. */
    int64_t max_hp;
} minhp_rules;

#define MINHP_MAX_HP INT64_C(9007199254740991)

/* In a table: a wall, or a room from which the exit cannot be reached alive. */
#define MINHP_NO_NEED 0

/* minhp_solve under rules, which may be NULL. With MINHP_NO_ROUTE the table is still filled in, and
 * nothing else is written. Since 1.1. */
MINHP_API minhp_status minhp_solve_with_rules(const minhp_grid *grid, const minhp_rules *rules,
                                              const minhp_options *options, int64_t *min_hp);

/* minhp_check under rules, which may be NULL. MINHP_NO_ROUTE if that route cannot be survived.
 * Since 1.1. */
MINHP_API minhp_status minhp_check_with_rules(const minhp_grid *grid, const minhp_rules *rules,
                                              const char *moves, int64_t *min_hp);

/* The working memory of minhp_solve: 12 bytes a column and, for moves, about a bit a cell.
 * 0 for a size that minhp_solve refuses. */
MINHP_API size_t minhp_workspace_size(size_t rows, size_t cols, bool with_moves);

/* Whether this build and this processor can run the kernel. */
MINHP_API bool minhp_kernel_available(minhp_kernel kernel);

/* A static description of the status; never NULL. */
MINHP_API const char *minhp_status_text(minhp_status status);

/* The version of the library in use, to compare with MINHP_VERSION. */
MINHP_API const char *minhp_version(void);

#ifdef __cplusplus
}
#endif

#endif
