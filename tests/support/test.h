/* Check, with tests that register themselves, so that none can be written and never run. */
#ifndef TESTS_TEST_H
#define TESTS_TEST_H

#include "base/span.h"
#include "input/cells/kernels.h"

#include <check.h>

#undef fail /* Check's old name for ck_abort_msg, and ours for something else */

void register_test(const char *file, const TTest *test, int rounds);

/* Runs `rounds` times, each in its own process, with _i counting from 0. */
#define TEST_EACH(name, rounds)                                                                    \
    static void name##_body(int _i);                                                               \
    START_TEST(name) {                                                                             \
        name##_body(_i);                                                                           \
    }                                                                                              \
    END_TEST                                                                                       \
    __attribute__((constructor)) static void name##_register(void) {                               \
        register_test(__FILE__, name, (int)(rounds));                                              \
    }                                                                                              \
    static void name##_body(int _i __attribute__((unused)))

#define TEST(name) TEST_EACH(name, 1)

/* The kernels of this build that this processor can run. NULL past the last. */
const struct kernel *runnable_kernel(int index);
int count_runnable_kernels(void);

/* Runs once with each of them as `kernel`. */
#define TEST_EACH_KERNEL(name)                                                                     \
    static void name##_with(const struct kernel *kernel);                                          \
    TEST_EACH(name, count_runnable_kernels()) {                                                    \
        name##_with(runnable_kernel(_i));                                                          \
    }                                                                                              \
    static void name##_with(const struct kernel *kernel)

/* Unlike ck_assert, it costs no system call when it holds, which matters in a loop. */
#define EXPECT(condition, ...)                                                                     \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            ck_abort_msg(__VA_ARGS__);                                                             \
        }                                                                                          \
    } while (0)

#define EXPECT_HAS(text, part) EXPECT(strstr(text, part), "`%.200s` is not in `%.900s`", part, text)

/* A literal that may hold NUL. */
#define BYTES(literal)                                                                             \
    { (literal), &(literal)[sizeof(literal) - 1] }

#endif
