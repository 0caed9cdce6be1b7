#include "input/text/line.h"

#include "base/utf8.h"

/* The length of the space, tab or no-break space that starts the text, unless it separates cells.
 */
static size_t padding_length(struct span text, char separator) {
    if (text.at == text.end) {
        return 0;
    }
    if (*text.at == ' ' || (*text.at == '\t' && separator != '\t')) {
        return 1;
    }
    return span_starts(text, UTF8_NO_BREAK_SPACE) ? strlen(UTF8_NO_BREAK_SPACE) : 0;
}

static struct span skip_padding(struct span text, char separator) {
    for (size_t length = 1; length > 0; text.at += length) {
        length = padding_length(text, separator);
    }
    return text;
}

static struct span trim_padding(struct span text) {
    text = skip_padding(text, ' ');
    for (size_t length = 1; length > 0; text.end -= length) {
        size_t size = span_size(text);
        bool no_break = size >= 2 && memcmp(text.end - 2, UTF8_NO_BREAK_SPACE, 2) == 0;
        length = no_break ? 2 : size > 0 && is_blank(text.end[-1]);
    }
    return text;
}

/* The closing quote of the quoted text that starts here, or NULL. */
static const char *closing_quote(struct span text) {
    bool quote = text.at < text.end && (*text.at == '"' || *text.at == '\'');
    return quote ? memchr(text.at + 1, *text.at, span_size(text) - 1) : NULL;
}

/* #N/A, #REF! and their translations, and the ##### of a narrow column, are cells that went wrong.
 * They must not vanish as comments, though a whole line of # is one. */
static bool is_spreadsheet_error(struct span text, bool starts_line) {
    struct span word = {text.at, text.at};
    size_t hashes = 0;
    for (; word.end < text.end && !is_one_of(*word.end, ",; \t"); word.end++) {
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

/* The first of the bytes in `set` that stands outside quotes, or the line's end. */
static const char *find_unquoted(struct span line, const char *set) {
    for (; line.at < line.end; line.at++) {
        const char *closing = closing_quote(line);
        if (closing) {
            line.at = closing;
        } else if (is_one_of(*line.at, set)) {
            break;
        }
    }
    return line.at;
}

static const char *find_comment(struct span line) {
    struct span rest = line;
    while (memchr(rest.at, '#', span_size(rest))) {
        rest.at = find_unquoted(rest, "#");
        if (rest.at == rest.end) {
            break;
        }
        if ((rest.at == line.at || is_blank(rest.at[-1])) &&
            !is_spreadsheet_error(rest, skip_blanks(line.at, line.end) == rest.at)) {
            return rest.at;
        }
        rest.at++;
    }
    return line.end;
}

/* What Excel's sep= line names, or 0 for any other line. */
static char declared_separator(struct span line) {
    line = skip_padding(line, '\t');
    line.at += span_starts(line, "\"");
    if (!span_starts_any_case(line, "sep=")) {
        return '\0';
    }
    line.at += strlen("sep=");
    bool alone = span_size(line) <= 1 || is_one_of(line.at[1], "\",; \t");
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
    if (is_fence(trimmed)) {
        return LINE_IGNORED;
    }
    if (span_size(trimmed) == 0) {
        bool tabs = memchr(line.at, '\t', span_size(line));
        return had_comment ? LINE_IGNORED : tabs ? LINE_SEPARATORS : LINE_BLANK;
    }
    for (const char *at = trimmed.at; at < trimmed.end; at++) {
        if (!is_one_of(*at, ",;\t \"")) {
            return LINE_CONTENT;
        }
    }
    return LINE_SEPARATORS;
}

bool line_next(struct span *text, struct line *line) {
    if (text->at == text->end) {
        return false;
    }
    struct span whole = {text->at, text->at};
    while (whole.end < text->end && *whole.end != '\n' && *whole.end != '\r') {
        whole.end++;
    }
    text->at = whole.end;
    /* \r\r\n is how Python's csv module ends a line on Windows, in a file opened as text. */
    text->at += span_starts(*text, "\r\r\n") ? 3
                : span_starts(*text, "\r\n") ? 2
                                             : text->at < text->end;
    line->text = (struct span){whole.at, find_comment(whole)};
    bool had_comment = line->text.end < whole.end;
    if (had_comment) {
        line->text.end = span_trim(line->text).end;
    }
    line->declares = declared_separator(line->text);
    line->kind = line->declares ? LINE_IGNORED : kind_of(line->text, had_comment);
    line->number++;
    return true;
}

char line_separator(struct span line) {
    static const char *const separators[] = {"\t", ";", ","};
    for (size_t k = 0; k < COUNT_OF(separators); k++) {
        if (find_unquoted(line, separators[k]) < line.end) {
            return *separators[k];
        }
    }
    return ' ';
}

static const char *find_separator(struct span text, char separator) {
    if (separator != ' ') {
        const char *found = memchr(text.at, separator, span_size(text));
        return found ? found : text.end;
    }
    /* Not at a no-break space, which between digits groups thousands. */
    while (text.at < text.end && !is_blank(*text.at)) {
        text.at++;
    }
    return text.at;
}

bool cell_next(struct splitter *splitter, struct span *cell) {
    if (splitter->done) {
        return false;
    }
    char separator = splitter->separator;
    struct span rest = skip_padding(splitter->rest, separator);
    const char *closing = closing_quote(rest);
    const char *end =
        find_separator((struct span){closing ? closing : rest.at, rest.end}, separator);
    *cell = trim_padding((struct span){rest.at, end});
    if (closing && closing + 1 == cell->end) {
        *cell = trim_padding((struct span){cell->at + 1, closing});
    }
    bool separated = separator != ' ' && end < rest.end;
    splitter->rest = skip_padding((struct span){end + separated, rest.end}, separator);
    splitter->done = splitter->rest.at == rest.end;
    splitter->trailing = splitter->done && separated;
    return true;
}
