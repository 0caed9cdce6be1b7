#include "server/http/advice.h"

const struct advice http_advice = {
    {"skip_rows=", "skip_cols="},
    {
        [HINT_SEVERAL_GRIDS] = "Several grids go to /min-hp/batch, in one array.",
        [HINT_CONTEST_CASES] = "If this is contest input with several cases, post one at a time.",
        [HINT_ONE_GRID] = "A single grid goes to /min-hp.",
        [HINT_CHANGED_ON_THE_WAY] =
            "With curl, send a file as --data-binary @FILE: -d drops its line ends.",
        [HINT_GZIP] = "Or send it with Content-Encoding: gzip.",
        [HINT_NOT_GZIP] =
            ("Send the whole file unchanged, with --data-binary in curl, or leave out "
             "Content-Encoding."),
        [HINT_SHELL_QUOTES] =
            "A shell may have changed the quotes, as Windows cmd does. Sending a file avoids that.",
        [HINT_NOT_JSON] =
            "Send a text grid as text/csv. curl reads a file with --data-binary @FILE.",
        [HINT_LABELS] = ("If the text has titles or labels, `skip_rows=N` leaves out its first N "
                         "lines, and `skip_cols=N` the first N cells of each row."),
    }};
