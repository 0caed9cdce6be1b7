#include "input/text/line.h"

#include "input/text/cell.h"

/* Returns the next byte to look at, which is past any quoted text that starts at `at`. A quote that
 * is never closed is the last of its kind, so the search for its end fails at most once a kind. */
static const char *step_over(const char *at, const char *end) {
    const char *closing = closing_quote((struct span){at, end});
    return (closing ? closing : at) + 1;
}

/* #N/A, #REF! and their translations, and the ##### of a narrow column, are cells that went wrong.
 * They must not vanish as comments, though a whole line of # is one. */
static bool is_spreadsheet_error(struct span text, bool starts_line) {
    struct span word = {text.at, text.at};
    size_t hashes = 0;
    for (; word.end < text.end && !is_any_separator(*word.end); word.end++) {
        hashes += *word.end == '#';
    }
    size_t size = span_size(word);
    if (hashes == size) {
        return size >= 3 && (word.end == text.end ? !starts_line : *word.end != ' ');
    }
    return size > 2 &&
           (word.end[-1] == '!' || word.end[-1] == '?' || span_is_any_case(word, "#NV") ||
            span_starts(word, "#N/") || (size <= 6 && memchr(word.at + 2, '/', size - 2)));
}

static const char *find_comment(struct span line) {
    const char *first = skip_blanks(line.at, line.end);
    for (const char *at = first; at < line.end; at = step_over(at, line.end)) {
        if (*at == '#' && (at == first || is_blank(at[-1])) &&
            !is_spreadsheet_error((struct span){at, line.end}, at == first)) {
            return at;
        }
    }
    return line.end;
}

/* What Excel's sep= line names, or 0 for any other line. */
static char declared_separator(struct span line) {
    line = skip_padding(line, '\t');
    line.at += span_starts(line, "\"");
    if (span_size(line) < 4 || line.at[3] != '=' || !span_starts_any_case(line, "sep=")) {
        return '\0';
    }
    line.at += strlen("sep=");
    bool alone = span_size(line) <= 1 || line.at[1] == '"' || is_any_separator(line.at[1]);
    return (char)(!alone ? '\0' : line.at < line.end ? *line.at : ' ');
}

/* With at most a language's name after it: a row on the same line must not vanish. */
static bool is_fence(struct span line) {
    if (!span_starts(line, "```") && !span_starts(line, "~~~")) {
        return false;
    }
    while (line.at < line.end && (is_letter(*line.at) || is_one_of(*line.at, "`~ "))) {
        line.at++;
    }
    return line.at == line.end;
}

static enum line_kind kind_of(struct span line, bool had_comment) {
    struct span trimmed = trim_padding(line);
    if (span_size(trimmed) == 0) {
        bool tabs = span_size(line) > 0 && memchr(line.at, '\t', span_size(line));
        return had_comment ? LINE_COMMENT : tabs ? LINE_SEPARATORS : LINE_BLANK;
    }
    if (is_fence(trimmed)) {
        return LINE_MARKUP;
    }
    for (const char *at = trimmed.at; at < trimmed.end; at++) {
        if (*at != '"' && !is_any_separator(*at)) {
            return LINE_CONTENT;
        }
    }
    return LINE_SEPARATORS;
}

/* \r\r\n is how Python's csv module ends a line on Windows, in a file opened as text. */
const char *skip_line_end(struct span text) {
    size_t size = span_starts(text, "\r\r\n") ? 3 : span_starts(text, "\r\n") ? 2 : 1;
    return text.at < text.end ? text.at + size : text.end;
}

bool line_next(struct lines *lines, struct line *line) {
    struct span whole = {lines->rest.at, lines->rest.at};
    if (whole.at == lines->rest.end) {
        return false;
    }
    bool has_hash = false;
    bool has_digit = false;
    for (; whole.end < lines->rest.end && !is_line_end(*whole.end); whole.end++) {
        has_hash |= *whole.end == '#';
        has_digit |= is_digit(*whole.end);
    }
    lines->rest.at = skip_line_end((struct span){whole.end, lines->rest.end});
    struct span text = {whole.at, has_hash ? find_comment(whole) : whole.end};
    line->comment = (struct span){text.end, whole.end};
    bool had_comment = text.end < whole.end;
    text.end = had_comment ? span_trim(text).end : text.end;
    line->declares = declared_separator(text);
    line->kind = line->declares ? LINE_MARKUP : kind_of(text, had_comment);
    line->text = text;
    line->has_digit = has_digit;
    line->number = ++lines->passed;
    return true;
}

bool line_next_content(struct lines *lines, struct line *line) {
    while (line_next(lines, line)) {
        if (line->kind == LINE_CONTENT) {
            return true;
        }
    }
    return false;
}

static bool has_odd_quotes(struct span text) {
    bool odd = false;
    for (; text.at < text.end; text.at++) {
        odd ^= *text.at == '"';
    }
    return odd;
}

/* A quote that opens no cell, as in a title with inches, joins nothing. */
void line_join_quoted(struct lines *lines, struct line *line) {
    const char *last = memrchr(line->text.at, '"', span_size(line->text));
    if (!last || (last > line->text.at && !is_any_separator(last[-1])) ||
        !has_odd_quotes(line->text)) {
        return;
    }
    struct lines after = *lines;
    for (struct line next; line_next(&after, &next);) {
        if (has_odd_quotes((struct span){next.text.at, next.comment.end})) {
            line->text.end = next.comment.end;
            line->has_digit = true;
            *lines = after;
            return;
        }
    }
}

static const char *after_last_digit(struct span text) {
    while (text.end > text.at && !is_digit(text.end[-1])) {
        text.end--;
    }
    return text.end;
}

struct span last_line_with_digit(struct span text) {
    const char *at = text.end;
    while ((at = after_last_digit((struct span){text.at, at})) > text.at) {
        while (at > text.at && !is_line_end(at[-1])) {
            at--;
        }
        struct line line;
        if (line_next(&(struct lines){{at, text.end}, 0}, &line) && line.kind == LINE_CONTENT &&
            after_last_digit(line.text) > line.text.at) {
            return line.text;
        }
    }
    return span_of("");
}

char line_separator(struct span line) {
    char separator = ' ';
    for (const char *at = line.at; at < line.end; at = step_over(at, line.end)) {
        if (*at == '\t') {
            return '\t';
        }
        if (*at == ';' || (*at == ',' && separator == ' ')) {
            separator = *at;
        }
    }
    return separator;
}
