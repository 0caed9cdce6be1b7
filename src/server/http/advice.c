#include "server/http/advice.h"

const char *const http_advice[HINTS] = {
    [HINT_SEVERAL_GRIDS] = "Several grids go to /min-hp/batch, in one array.",
    [HINT_CONTEST_CASES] = "Post one at a time, or all to /min-hp/batch as JSON.",
    [HINT_ONE_GRID] = "A single grid goes to /min-hp.",
    [HINT_CHANGED_ON_THE_WAY] =
        "With curl, send a file as --data-binary @FILE: -d drops its line ends.",
    [HINT_GZIP] = "Or send it with Content-Encoding: gzip.",
    [HINT_NOT_GZIP] =
        "Send the whole file unchanged, with --data-binary in curl, or leave out Content-Encoding.",
    [HINT_SHELL_QUOTES] =
        "A shell may have changed the quotes, as Windows cmd does. Sending a file avoids that.",
    [HINT_NOT_JSON] = "Send a text grid as text/csv. curl reads a file with --data-binary @FILE.",
};
