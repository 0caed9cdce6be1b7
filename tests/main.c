/* Each file is a test case of its own: CK_RUN_CASE=tests/input/json_test.c runs just that. */
#include "support/test.h"

#include <stdlib.h>

enum { PATIENCE_SECONDS = 120 };

static Suite *suite;

void register_test(const char *file, const TTest *test, int rounds) {
    static TCase *current;
    static const char *current_file = "";
    suite = suite ? suite : suite_create("min-hp");
    if (strcmp(file, current_file) != 0) {
        current_file = file;
        current = tcase_create(file);
        tcase_set_timeout(current, PATIENCE_SECONDS);
        suite_add_tcase(suite, current);
    }
    tcase_add_loop_test(current, test, 0, rounds);
}

int main(void) {
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
