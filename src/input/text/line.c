#include "input/text/line.h"

static bool is_any_separator(char byte) {
    return byte == ',' || byte == ';' || byte == '\t' || byte == ' ' || byte == '|';
}

/* Padding is spaces, no-break spaces, and tabs unless those separate the cells. */
static inline struct span skip_padding(struct span text, char separator) {
    while (text.at < text.end) {
        if (*text.at == ' ' || (*text.at == '\t' && separator != '\t')) {
            text.at++;
        } else if (span_starts(text, UTF8_NO_BREAK_SPACE)) {
            text.at += strlen(UTF8_NO_BREAK_SPACE);
        } else {
            break;
        }
    }
    return text;
}

static inline struct span trim_padding(struct span text) {
    text = skip_padding(text, ' ');
    for (size_t length = 1; length > 0; text.end -= length) {
        size_t size = span_size(text);
        bool no_break = size >= 2 && memcmp(text.end - 2, UTF8_NO_BREAK_SPACE, 2) == 0;
        length = no_break ? 2 : size > 0 && is_blank(text.end[-1]);
    }
    return text;
}

/* The closing quote of the quoted text that starts here, or NULL. A doubled quote closes nothing.
 */
static inline const char *closing_quote(struct span text) {
    if (text.at == text.end || (*text.at != '"' && *text.at != '\'')) {
        return NULL;
    }
    for (const char *at = text.at + 1; at < text.end; at++) {
        if (*at == *text.at && (++at == text.end || *at != *text.at)) {
            return at - 1;
        }
    }
    return NULL;
}

/* Returns the next byte to look at, which is past any quoted text that starts at `at`. */
static const char *step_over(const char *at, const char *end) {
    const char *closing = closing_quote((struct span){at, end});
    return (closing ? closing : at) + 1;
}

static bool may_start_comment(const char *at, const char *line_start) {
    return *at == '#' && (at == line_start || is_blank(at[-1]));
}

/* If a cell in double quotes starts at `at`, this returns its closing quote, and counts the line
 * ends within. Otherwise it returns `at`. So a stray quote, as in a title with inches, joins no
 * lines. */
static const char *pass_quoted_cell(struct lines *lines, const char *at) {
    const char *end = lines->rest.end;
    bool opens = at == lines->rest.at || is_any_separator(at[-1]);
    const char *closing = opens ? closing_quote((struct span){at, end}) : NULL;
    if (!closing ||
        (closing + 1 < end && !is_any_separator(closing[1]) && !is_line_end(closing[1]))) {
        return at;
    }
    while (at < closing) {
        lines->passed += is_line_end(*at);
        at = is_line_end(*at) ? skip_line_end((struct span){at, closing}) : at + 1;
    }
    return closing;
}

static const char *find_line_end(struct lines *lines, bool *has_digit) {
    const char *at = lines->rest.at;
    for (bool in_comment = false; at < lines->rest.end; at++) {
        *has_digit |= is_digit(*at);
        if ((unsigned char)*at > '#') {
            continue; /* as nearly all are */
        }
        if (is_line_end(*at)) {
            break;
        }
        in_comment |= may_start_comment(at, lines->rest.at);
        *has_digit |= *at == '"';
        at = *at == '"' && !in_comment ? pass_quoted_cell(lines, at) : at;
    }
    return at;
}

/* What a sep= line names, or 0 for any other line. No part of a cell can be a separator. */
static char declared_separator(struct span line) {
    line = skip_padding(line, '\t');
    line.at += span_starts(line, "\"");
    if (span_size(line) < 4 || line.at[3] != '=' || !span_starts_any_case(line, "sep=")) {
        return '\0';
    }
    line.at += strlen("sep=");
    char named = (char)(line.at < line.end ? *line.at : ' ');
    bool alone = span_size(line) <= 1 || line.at[1] == '"' || is_any_separator(line.at[1]);
    return (char)(alone && (is_any_separator(named) || is_one_of(named, ":/~^!")) ? named : '\0');
}

/* Whether the line is a Markdown code fence. Only a language's name may follow it, or a row on the
 * same line would vanish. */
static bool is_fence(struct span line) {
    if (!span_starts(line, "```") && !span_starts(line, "~~~")) {
        return false;
    }
    while (line.at < line.end && (is_letter(*line.at) || is_one_of(*line.at, "`~ "))) {
        line.at++;
    }
    return line.at == line.end;
}

static enum line_kind kind_of(struct span line) {
    line = trim_padding(line);
    if (span_size(line) == 0) {
        return LINE_BLANK;
    }
    if (*line.at == '#' || is_fence(line)) {
        return *line.at == '#' ? LINE_HASH : LINE_FENCE;
    }
    while (line.at < line.end && (*line.at == '"' || is_any_separator(*line.at))) {
        line.at++;
    }
    return line.at == line.end ? LINE_SEPARATORS : LINE_CONTENT;
}

bool line_next(struct lines *lines, struct line *line) {
    struct span text = {lines->rest.at, lines->rest.at};
    if (text.at == lines->rest.end) {
        return false;
    }
    *line = (struct line){.kind = LINE_BLANK, .number = ++lines->passed};
    if (!is_line_end(*text.at)) {
        bool may_have_digit = false;
        text.end = find_line_end(lines, &may_have_digit);
        line->may_have_digit = may_have_digit;
        line->declares = declared_separator(text);
        line->kind = line->declares ? LINE_DECLARATION : kind_of(text);
    }
    line->text.at = text.at;
    line->text.end = text.end;
    lines->rest.at = skip_line_end((struct span){text.end, lines->rest.end});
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

/* Separators in a comment do not count. But a # may also be part of a label. So it starts a comment
 * here only if a separator came before it, or a space follows it. */
char line_separator(struct span line) {
    static const char by_rank[] = " ,|;\t";
    static const unsigned char ranks[256] = {[','] = 1, ['|'] = 2, [';'] = 3, ['\t'] = 4};
    unsigned rank = 0;
    unsigned rank_before_blanks = 0;
    for (const char *at = line.at; at < line.end; at = step_over(at, line.end)) {
        if (may_start_comment(at, line.at) &&
            (rank > 0 || span_starts((struct span){at, line.end}, "# "))) {
            return by_rank[rank_before_blanks];
        }
        rank = ranks[(unsigned char)*at] > rank ? ranks[(unsigned char)*at] : rank;
        rank_before_blanks = is_blank(*at) ? rank_before_blanks : rank;
    }
    return by_rank[rank];
}

bool cell_next(struct splitter *splitter, struct span *cell) {
    if (!splitter->rest.at) {
        return false;
    }
    char separator = splitter->separator;
    struct span rest = skip_padding(splitter->rest, separator);
    const char *closing = closing_quote(rest);
    const char *end = closing ? closing : rest.at;
    /* A no-break space is no separator: between digits it groups thousands. */
    while (end < rest.end && *end != separator && (separator != ' ' || *end != '\t')) {
        end++;
    }
    *cell = trim_padding((struct span){rest.at, end});
    if (closing && closing + 1 == cell->end) {
        *cell = trim_padding((struct span){cell->at + 1, closing});
    }
    rest.at = end;
    bool is_last = (separator == ' ' ? skip_padding(rest, ' ').at : end) == rest.end;
    splitter->rest.at = is_last ? NULL : end + 1;
    return true;
}

struct span cell_at_index(struct span line, char separator, size_t index) {
    struct splitter splitter = {line, separator};
    for (struct span cell; cell_next(&splitter, &cell); index--) {
        if (index == 0) {
            return cell;
        }
    }
    return (struct span){line.end, line.end};
}

struct shape shape_of(struct span line, const struct division *division) {
    struct shape shape = {0};
    struct splitter splitter = {line, division->separator};
    for (struct span cell; cell_next(&splitter, &cell); shape.cells++) {
        if (shape.cells >= division->skipped && span_size(cell) > 0) {
            shape.first = shape.end == 0 ? shape.cells : shape.first;
            shape.end = shape.cells + 1;
            ++*(text_cell_is_numeric(cell) ? &shape.numbers : &shape.words);
        }
    }
    return shape;
}

/* A marker is a cell that starts with #. It is a wall typed as #, or a spreadsheet's error such as
 * #N/A or #REF!, or the ##### of a column that is too narrow. */
static bool is_marker(struct span cell) {
    if (!span_starts(cell, "#") || memchr(cell.at, ' ', span_size(cell))) {
        return false;
    }
    unsigned char second = span_size(cell) > 1 ? (unsigned char)cell.at[1] : 'A';
    return isupper(second) || second >= 0x80 || span_starts(cell, "###");
}

/* Counts the kinds of cell from a # to the line's end. A later " #" starts a comment, and ends the
 * count. */
struct tail {
    size_t numbers;
    size_t errors; /* markers other than a bare # */
    size_t others;
    const char *end;
};

static struct tail tail_of(struct span text, char separator) {
    struct tail tail = {.end = text.end};
    struct splitter splitter = {text, separator};
    for (struct span cell; cell_next(&splitter, &cell);) {
        const char *remark = cell.at > text.at ? span_find(cell, " #") : NULL;
        if (remark) {
            tail.end = cell.end = remark;
            splitter.rest.at = NULL;
        }
        bool is_number = text_cell_is_numeric(cell);
        tail.numbers += is_number;
        tail.errors += is_marker(cell) && span_size(cell) > 1;
        tail.others += !is_number && !is_marker(cell) && span_size(cell) > 0;
    }
    return tail;
}

static bool is_as_wide(struct shape shape, const struct division *division) {
    return shape.end <= division->width && division->width <= shape.cells && division->width > 0;
}

/* How many filled cells after the first and the skipped ones are neither numbers nor start with #.
 */
static size_t count_words_after_first(struct span line, const struct division *division) {
    struct splitter splitter = {line, division->separator};
    size_t words = 0;
    size_t index = 0;
    for (struct span cell; cell_next(&splitter, &cell); index++) {
        words += index > 0 && index >= division->skipped && span_size(cell) > 0 &&
                 *cell.at != '#' && !text_cell_is_numeric(cell);
    }
    return words;
}

/* The rule for a line that starts with #. It is a row if it is as wide as the grid and its other
 * cells are numbers or start with #. It is a comment if a space or a number follows the #, except
 * that #8 may be a label where the first column is left out.
 *
 * A marker such as #N/A is plainly a cell, so it makes a row on less evidence. */
static bool starts_row(struct span line, const struct division *division) {
    struct span first = cell_at_index(line, division->separator, 0);
    if (span_starts(first, "# ")) {
        return false;
    }
    struct tail tail = tail_of(span_trim(line), division->separator);
    if (is_marker(first) && division->separator != ' ' && tail.numbers > 0) {
        return true;
    }
    line.end = is_marker(first) || division->skipped == 0 ? tail.end : line.end;
    struct shape shape = shape_of(line, division);
    if (!is_as_wide(shape, division) || count_words_after_first(line, division) > 0) {
        return false;
    }
    bool has_other_cells = shape.end > 1 || division->width == 1; /* `#note,,` has only padding */
    bool is_commented_out = division->skipped == 0 &&
                            text_cell_starts_as_number((struct span){first.at + 1, first.end});
    return is_marker(first) || (has_other_cells && !is_commented_out);
}

/* Whether this # starts a cell and not a comment. Such a cell must be reported, and not dropped. */
static bool goes_on_with_cells(struct span line, const char *hash,
                               const struct division *division) {
    struct span before = {line.at, hash};
    while (before.end > before.at && before.end[-1] == ' ') {
        before.end--;
    }
    if (span_size(span_trim(before)) == 0) {
        return starts_row(line, division);
    }
    bool by_spaces = division->separator == ' ';
    if (!by_spaces && before.end[-1] != division->separator) {
        return false;
    }
    struct tail tail = tail_of((struct span){hash, line.end}, division->separator);
    return tail.others == 0 &&
           (division->width == 0 || (by_spaces && tail.errors == 0) ||
            is_as_wide(shape_of((struct span){line.at, tail.end}, division), division));
}

struct span line_without_comment(struct span line, const struct division *division) {
    if (!memchr(line.at, '#', span_size(line))) {
        return line;
    }
    struct splitter splitter = {line, division->separator};
    size_t skipped = span_starts(span_trim(line), "#") ? 0 : division->skipped;
    for (struct span cell; skipped > 0 && cell_next(&splitter, &cell);) {
        skipped--;
    }
    for (const char *at = splitter.rest.at; at && at < line.end; at = step_over(at, line.end)) {
        if (may_start_comment(at, line.at)) {
            return goes_on_with_cells(line, at, division) ? line : (struct span){line.at, at};
        }
    }
    return line;
}
