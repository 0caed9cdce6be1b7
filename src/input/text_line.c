#include "input/text_line.h"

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

/* #N/A, #REF! and their like are cells that went wrong, and must not vanish as comments. */
static bool is_spreadsheet_error(struct span text) {
    const char *at = text.at + 1;
    while (at < text.end && ((*at >= 'A' && *at <= 'Z') || *at == '/' || *at == '0')) {
        at++;
    }
    return span_starts(text, "#N/A") || span_starts(text, "#NV") ||
           (at > text.at + 1 && at < text.end && (*at == '!' || *at == '?'));
}

/* The first of the bytes in `set` that stands outside quotes, or the line's end. */
static const char *find_unquoted(struct span line, const char *set) {
    for (; line.at < line.end; line.at++) {
        const char *closing = closing_quote(line);
        if (closing) {
            line.at = closing;
        } else if (*line.at != '\0' && strchr(set, *line.at)) {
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
        if ((rest.at == line.at || is_blank(rest.at[-1])) && !is_spreadsheet_error(rest)) {
            return rest.at;
        }
        rest.at++;
    }
    return line.end;
}

static bool is_separator_hint(struct span line) {
    line.at += span_starts(line, "\"");
    size_t with_separator = strlen("sep=,");
    return span_starts_any_case(line, "sep=") &&
           (span_size(line) <= with_separator || strchr("\",;\t", line.at[with_separator]));
}

static enum line_kind kind_of(struct span line, bool had_comment) {
    struct span trimmed = trim_padding(line);
    if (span_starts(trimmed, "```") || span_starts(trimmed, "~~~") || is_separator_hint(trimmed)) {
        return LINE_IGNORED;
    }
    if (span_size(trimmed) == 0) {
        bool tabs = memchr(line.at, '\t', span_size(line));
        return had_comment ? LINE_IGNORED : tabs ? LINE_SEPARATORS : LINE_BLANK;
    }
    for (const char *at = trimmed.at; at < trimmed.end; at++) {
        if (*at == '\0' || !strchr(",;\t \"", *at)) {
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
    line->kind = kind_of(line->text, had_comment);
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
    while (text.at < text.end && padding_length(text, separator) == 0) {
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
