#include "input/cells/kernels.h"

const struct kernel kernels[] = {
#ifdef WITH_avx2
    {"avx2", MINHP_KERNEL_AVX2, scan_short_avx2, scan_point_zero_avx2, scan_long_avx2,
     scan_short_portable, scan_any_spelling},
#endif
#ifdef WITH_neon
    {"neon", MINHP_KERNEL_NEON, scan_short_neon, scan_point_zero_neon, scan_long_neon,
     scan_short_portable, scan_any_spelling},
#endif
    {"portable", MINHP_KERNEL_PORTABLE, scan_short_portable, NULL, NULL, scan_short_portable,
     scan_any_spelling},
};
const size_t kernel_count = COUNT_OF(kernels);

const struct kernel *kernel_named(const char *name) {
    for (size_t k = 0; k < kernel_count; k++) {
        bool wanted = strcmp(name, "auto") == 0 || strcmp(name, kernels[k].name) == 0;
        if (wanted && minhp_kernel_available(kernels[k].solver)) {
            return &kernels[k];
        }
    }
    return NULL;
}
