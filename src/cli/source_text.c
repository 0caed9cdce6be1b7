/* Text, as one grid or as one on each line. */
#include "cli/sources.h"

/* Text is searched for line ends and NULs as it is stored, and is converted later. */
struct encoding {
    const char *mark;
    size_t width;
    const char *line_end;
};

static const char nul[2] = {0};

static struct encoding take_encoding(struct stream *stream) {
    static const struct encoding utf16[] = {{"\xFF\xFE", 2, "\n\0"}, {"\xFE\xFF", 2, "\0\n"}};
    for (size_t k = 0; k < COUNT_OF(utf16); k++) {
        if (stream_starts(stream, utf16[k].mark)) {
            stream->ahead.at += strlen(utf16[k].mark);
            return utf16[k];
        }
    }
    return (struct encoding){"", 1, "\n"};
}

/* The whole code units that lie ahead. If the stream ends within one, that byte comes last, by
 * itself. The piece is empty at the end of the stream. */
static struct span next_piece(struct stream *stream, size_t width) {
    bool whole = stream_has(stream, width);
    struct span piece = stream->ahead;
    piece.end -= whole ? span_size(piece) % width : 0;
    return piece;
}

static const char *find_character(struct span text, const char *character, size_t width) {
    if (width == 1) {
        return memchr(text.at, *character, span_size(text));
    }
    for (; span_size(text) >= width; text.at += width) {
        if (memcmp(text.at, character, width) == 0) {
            return text.at;
        }
    }
    return NULL;
}

enum stop { STOP_NOT_YET, STOP_AT_LINE_END, STOP_AT_NUL, STOP_AT_END };

static enum stop cut_at(struct span *piece, const char *character, size_t width, enum stop stop) {
    const char *found = find_character(*piece, character, width);
    piece->end = found ? found + width : piece->end;
    return found ? stop : STOP_NOT_YET;
}

/* No grid holds a NUL, so the text up to the first one is enough for the job to refuse. It also
 * stops, with STOP_NOT_YET, if the text does not fit. */
static enum stop gather(struct stream *stream, struct encoding encoding, bool one_line,
                        struct buffer *text) {
    enum stop stop = STOP_NOT_YET;
    buffer_put(text, encoding.mark);
    while (stop == STOP_NOT_YET && !text->failed) {
        struct span piece = next_piece(stream, encoding.width);
        if (span_size(piece) == 0) {
            return STOP_AT_END;
        }
        if (one_line) {
            stop = cut_at(&piece, encoding.line_end, encoding.width, STOP_AT_LINE_END);
        }
        if (cut_at(&piece, nul, encoding.width, STOP_AT_NUL) == STOP_AT_NUL) {
            stop = STOP_AT_NUL;
        }
        size_t ending = stop == STOP_AT_LINE_END ? encoding.width : 0;
        buffer_append(text, piece.at, span_size(piece) - ending);
        stream->ahead.at = piece.end;
    }
    return stop;
}

static void skip_line(struct stream *stream, struct encoding encoding) {
    enum stop stop = STOP_NOT_YET;
    while (stop == STOP_NOT_YET) {
        struct span piece = next_piece(stream, encoding.width);
        if (span_size(piece) == 0) {
            return;
        }
        stop = cut_at(&piece, encoding.line_end, encoding.width, STOP_AT_LINE_END);
        stream->ahead.at = piece.end;
    }
}

void solve_text(struct runner *runner, struct stream *stream, enum label label) {
    struct job *job = &runner->job;
    job->body.label = label;
    if (gather(stream, take_encoding(stream), false, &job->body.bytes) == STOP_AT_END) {
        pass_on_fault(stream, job);
    }
    runner_answer(runner, (struct origin){NOWHERE, NOWHERE});
}

static bool was_json(const struct problem *problem) {
    return problem->code != PROBLEM_EMPTY_BODY && problem->code != PROBLEM_INVALID_JSON &&
           problem->code != PROBLEM_INVALID_ENCODING;
}

/* Returns false after the last line. A NUL before any line of JSON marks the whole file as
 * binary. */
static bool solve_line(struct runner *runner, struct stream *stream, struct encoding encoding,
                       struct origin *origin, bool *seen_json) {
    struct job *job = &runner->job;
    enum stop stop = gather(stream, encoding, true, &job->body.bytes);
    bool binary = stop == STOP_AT_NUL && !*seen_json;
    job->body.label = binary ? LABEL_OTHER : LABEL_JSON;
    job->body.lines_before = origin->line - 1;
    if (stop == STOP_AT_END) {
        pass_on_fault(stream, job);
    }
    runner_solve(runner);
    *seen_json |= was_json(&job->problem);
    if (binary) {
        problem_add_advice(&job->problem, "The rest of the file was not read.");
    }
    if (job->problem.code == PROBLEM_EMPTY_BODY) {
        runner_drop(runner);
    } else {
        runner_report(runner, *origin);
        origin->index++;
    }
    if (stop == STOP_AT_END || binary) {
        return false;
    }
    if (stop != STOP_AT_LINE_END) {
        skip_line(stream, encoding);
    }
    return true;
}

void solve_lines(struct runner *runner, struct stream *stream) {
    struct encoding encoding = take_encoding(stream);
    struct origin origin = {.index = 0, .line = 1};
    bool seen_json = false;
    while (results_are_wanted(&runner->results) &&
           solve_line(runner, stream, encoding, &origin, &seen_json)) {
        origin.line++;
    }
}
