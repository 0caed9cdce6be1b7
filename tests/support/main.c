/* Each file is a test case of its own. CK_RUN_CASE=tests/input/ runs the files whose paths start
 * so. */
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

/* The tests mostly wait, so more files run at once than a small machine has processors. */
enum { PATIENCE_SECONDS = 120, FILES_AT_ONCE = 4, MOST_FILES = 256 };

/* It lies in memory that all the processes share. */
struct tally {
    _Atomic int passed;
    _Atomic int failed;
};

static Suite *suite;
static const char *files[MOST_FILES];
static size_t file_count;

const struct kernel *runnable_kernel(int index) {
    for (size_t k = 0; k < kernel_count; k++) {
        if (kernel_named(kernels[k].name) && index-- == 0) {
            return &kernels[k];
        }
    }
    return NULL;
}

int count_runnable_kernels(void) {
    int count = 0;
    while (runnable_kernel(count)) {
        count++;
    }
    return count;
}

void register_test(const char *file, const TTest *test, int rounds) {
    static TCase *current;
    suite = suite ? suite : suite_create("min-hp");
    if (file_count == 0 || strcmp(file, files[file_count - 1]) != 0) {
        if (file_count == MOST_FILES) {
            abort();
        }
        files[file_count++] = file;
        current = tcase_create(file);
        tcase_set_timeout(current, PATIENCE_SECONDS);
        suite_add_tcase(suite, current);
    }
    tcase_add_loop_test(current, test, 0, rounds);
}

/* Check's own report names each failed test and its round, so a file that fails prints that. */
static void run_file(const char *file, struct tally *tally) {
    SRunner *runner = srunner_create(suite);
    srunner_run(runner, NULL, file, getenv("CK_VERBOSITY") ? CK_ENV : CK_SILENT);
    int failed = srunner_ntests_failed(runner);
    if (failed > 0 && !getenv("CK_VERBOSITY")) {
        srunner_print(runner, CK_NORMAL);
    }
    tally->passed += srunner_ntests_run(runner) - failed;
    tally->failed += failed;
    srunner_free(runner);
}

static void start_file(const char *file, struct tally *tally) {
    pid_t pid = fork();
    if (pid == 0) {
        run_file(file, tally);
        exit(EXIT_SUCCESS);
    }
    if (pid < 0) {
        perror(file);
        tally->failed++;
    }
}

/* False if no file is running. One whose process dies has counted nothing, and must not pass. */
static bool await_file(struct tally *tally) {
    int status = 0;
    pid_t pid = wait(&status);
    if (pid > 0 && status != 0) {
        fprintf(stderr, "The process of a test file ended with wait status %d.\n", status);
        tally->failed++;
    }
    return pid > 0;
}

static bool is_chosen(const char *file, const char *only) {
    return !only || span_starts(span_of(file), only);
}

static void report_kernels(void) {
    for (size_t k = 0; k < kernel_count; k++) {
        printf("The %s kernel is %s.\n", kernels[k].name,
               kernel_named(kernels[k].name) ? "tested" : "skipped: this processor cannot run it");
    }
}

static void run_files(const char *only, struct tally *tally) {
    size_t started = 0;
    for (size_t k = 0; k < file_count; k++) {
        if (!is_chosen(files[k], only)) {
            continue;
        }
        if (started++ >= FILES_AT_ONCE) {
            await_file(tally);
        }
        start_file(files[k], tally);
    }
    while (await_file(tally)) {
    }
}

int main(void) {
    struct tally *tally =
        mmap(NULL, sizeof *tally, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (tally == MAP_FAILED) {
        perror("mmap");
        return EXIT_FAILURE;
    }
    const char *only = getenv("CK_RUN_CASE");
    run_files(only, tally);
    report_kernels();
    printf("%d passed, %d failed\n", tally->passed, tally->failed);
    return tally->passed > 0 && tally->failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
