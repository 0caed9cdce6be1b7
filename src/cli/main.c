/* The program's entry point. It prepares the process, and runs the command that is named. */
#include "base/utf8.h"
#include "cli/arguments.h"
#include "cli/container.h"
#include "cli/options.h"
#include "cli/settings.h"
#include "server/server.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static int print_help(void) {
    puts("The least starting health that gets a knight through a dungeon alive.\n"
         "\n"
         "Usage:\n"
         "  min-hp serve [SETTINGS]                 run the HTTP service\n"
         "  min-hp solve [FILE...] [OPTIONS]        solve JSON, text or NumPy grids\n"
         "  min-hp health [SETTINGS]                exit 0 if the server is ready; takes\n"
         "                                          --host, --port and --admin-port\n"
         "  min-hp --help | --version\n"
         "\n"
         "Options of solve:");
    options_print_help();
    puts("  --rules FILE       walls, legend and max_hp, as a JSON object\n"
         "  --lines            read a JSON grid from each line, as for *.jsonl\n"
         "  --cases            read contest input: each case is R C and its cells\n"
         "  --at-least N       exit 3 if a min_hp is lower\n"
         "  --at-most N        exit 3 if a min_hp is higher\n"
         "  --strict           exit 1 if a grid has a warning\n"
         "  --max-memory SIZE  three quarters of the memory by default\n"
         "\n"
         "Settings of serve, with their defaults:");
    settings_print_help();
    puts("\n"
         "Each setting is also a variable, such as MINHP_MAX_BODY; the flag wins.\n"
         "Sizes take K, M or G. Exit status: 0 done, 1 bad input or failure,\n"
         "2 wrong usage, 3 a min_hp out of bounds, 141 output closed.");
    return output_arrived() ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int print_version(void) {
    printf("min-hp %s\n", minhp_version());
    return output_arrived() ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int serve_command(int count, char **words) {
    struct server_config config;
    if (!settings_read(COMMAND_SERVE, count, words, &config)) {
        return EXIT_USAGE;
    }
    config.container_memory = container_memory();
    return server_run(&config);
}

static bool asks_for_help(char **word) {
    for (; *word && strcmp(*word, "--") != 0; word++) {
        if (strcmp(*word, "--help") == 0 || strcmp(*word, "-h") == 0) {
            return true;
        }
    }
    return false;
}

/* Fills any of descriptors 0 to 2 that is closed, or a client's socket could become standard error.
 * They are opened for reading, so that writes to them still fail. */
static void occupy_standard_descriptors(void) {
    int fd = 0;
    while (fd >= 0 && fd <= STDERR_FILENO) {
        fd = open("/", O_RDONLY);
    }
    if (fd >= 0) {
        close(fd);
    }
}

static void exit_as_if_killed(int number) {
    _exit(128 + number);
}

/* Linux drops a signal for a container's first process unless that has a handler for it. */
static void stay_interruptible(void) {
    if (getpid() == 1) {
        signal(SIGHUP, exit_as_if_killed);
        signal(SIGINT, exit_as_if_killed);
        signal(SIGTERM, exit_as_if_killed);
    }
}

int main(int count, char **words) {
    static const struct {
        const char *name;
        int (*run)(int count, char **words);
    } commands[] = {{"serve", serve_command}, {"solve", solve_command}, {"health", health_command}};

    occupy_standard_descriptors();
    stay_interruptible();
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    if (count < 2) {
        complain("give a command: serve, solve or health. See min-hp --help.");
        return EXIT_USAGE;
    }
    if (asks_for_help(words + 1) || strcmp(words[1], "help") == 0) {
        return print_help();
    }
    if (strcmp(words[1], "--version") == 0) {
        return print_version();
    }
    for (size_t k = 0; k < COUNT_OF(commands); k++) {
        if (strcmp(words[1], commands[k].name) == 0) {
            return commands[k].run(count - 1, words + 1);
        }
    }
    complain("`%s` is no command. Use serve, solve or health, or see min-hp --help.",
             excerpt_of(span_of(words[1])).text);
    return EXIT_USAGE;
}
