/* Solves a file of JSON or text for `solve`: either the whole file as one grid, or a grid on each
 * line. */
#include "cli/runner.h"

enum stop { STOP_NOT_YET, STOP_AT_LINE_END, STOP_AT_NUL, STOP_AT_END };

/* Shortens the piece to end just after the first such byte. Returns whether there is one. */
static bool cut_after(struct span *piece, char byte) {
    const char *found = memchr(piece->at, byte, span_size(*piece));
    piece->end = found ? found + 1 : piece->end;
    return found;
}

/* Copies a line, or the whole stream, into `text`. It stops after a NUL, since that is enough to
 * refuse the text as binary. It also stops if `text` fails for lack of memory. */
static enum stop gather(struct stream *stream, bool one_line, struct buffer *text) {
    enum stop stop = STOP_NOT_YET;
    while (stop == STOP_NOT_YET && !text->failed) {
        if (!stream_has(stream, 1)) {
            return STOP_AT_END;
        }
        struct span piece = stream->ahead;
        stop = one_line && cut_after(&piece, '\n') ? STOP_AT_LINE_END : stop;
        stop = cut_after(&piece, '\0') ? STOP_AT_NUL : stop;
        buffer_append(text, piece.at, span_size(piece) - (stop == STOP_AT_LINE_END));
        stream->ahead.at = piece.end;
    }
    return stop;
}

static void skip_line(struct stream *stream) {
    for (bool ended = false; !ended && stream_has(stream, 1);) {
        struct span piece = stream->ahead;
        ended = cut_after(&piece, '\n');
        stream->ahead.at = piece.end;
    }
}

void solve_text(struct runner *runner, struct stream *stream, enum media_type media_type) {
    runner->body.media_type = media_type;
    runner->body.utf16 = stream->is_utf16;
    if (gather(stream, false, &runner->body.bytes) == STOP_AT_NUL) {
        look_for_damage(stream);
    }
    runner_take_fault(runner, stream);
    struct origin whole_file = {NOWHERE, NOWHERE};
    runner_solve_body(runner, whole_file);
    runner_report(runner, whole_file);
}

static bool was_json(const struct problem *problem) {
    return problem->code != PROBLEM_EMPTY_BODY && problem->code != PROBLEM_INVALID_JSON &&
           problem->code != PROBLEM_INVALID_ENCODING;
}

/* Returns false after the last line. A NUL before any line of JSON marks the whole file as
 * binary. */
static bool solve_line(struct runner *runner, struct stream *stream, struct origin *origin,
                       bool *seen_json) {
    enum stop stop = gather(stream, true, &runner->body.bytes);
    bool binary = stop == STOP_AT_NUL && !*seen_json;
    runner->body.media_type = binary ? MEDIA_OTHER : MEDIA_JSON;
    runner->body.lines_before = origin->line - 1;
    if (stop == STOP_AT_END) {
        runner_take_fault(runner, stream);
    }
    runner_solve_body(runner, *origin);
    *seen_json |= was_json(&runner->outcome.problem);
    if (binary) {
        problem_add(&runner->outcome.problem, "The rest of the file was not read.");
    }
    if (runner->outcome.problem.code == PROBLEM_EMPTY_BODY) {
        runner_drop(runner);
    } else {
        runner_report(runner, *origin);
        origin->index++;
    }
    if (stop == STOP_AT_END || binary) {
        return false;
    }
    if (stop != STOP_AT_LINE_END) {
        skip_line(stream);
    }
    return true;
}

void solve_lines(struct runner *runner, struct stream *stream) {
    struct origin origin = {.index = 0, .line = 1};
    bool seen_json = false;
    while (results_are_wanted(&runner->results) &&
           solve_line(runner, stream, &origin, &seen_json)) {
        origin.line++;
    }
}
