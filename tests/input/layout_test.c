/* A grid that is saved with any mix of what people add is read rightly or refused. */
#include "support/cases.h"
#include "support/grids.h"
#include "support/random.h"

enum media_types { NO_LABELS, NUMBERED, NAMED, LABEL_KINDS };

struct saving {
    const char *separator;
    const char *line_end;
    const char *quote;
    const char *corner;
    enum media_types header;
    enum media_types index;
    size_t left_margin;
    size_t right_margin;
    bool has_title;
    bool has_comments;
    bool declares;
};

static struct saving random_saving(uint64_t *seed) {
    static const char *const separators[] = {",", ", ", ";", "\t", "|", " ", "   "};
    static const char *const line_ends[] = {"\n", "\r\n", "\r"};
    static const char *const quotes[] = {"", "", "\""};
    static const char *const corners[] = {"", "", "id", "room_id"};
    struct saving saving = {.separator = RANDOM_ITEM(seed, separators)};
    bool by_spaces = *saving.separator == ' ';
    saving.line_end = RANDOM_ITEM(seed, line_ends);
    saving.quote = RANDOM_ITEM(seed, quotes);
    saving.corner = RANDOM_ITEM(seed, corners);
    saving.header = (enum media_types)random_below(seed, LABEL_KINDS);
    saving.index = (enum media_types)random_below(seed, LABEL_KINDS);
    saving.left_margin = by_spaces || random_below(seed, 3) ? 0 : 1 + random_below(seed, 2);
    saving.right_margin = by_spaces || random_below(seed, 3) ? 0 : 1 + random_below(seed, 3);
    saving.has_title = random_below(seed, 3) == 0;
    saving.has_comments = random_below(seed, 3) == 0;
    saving.declares = !by_spaces && random_below(seed, 6) == 0;
    return saving;
}

static void put_label(struct buffer *out, enum media_types kind, size_t number) {
    buffer_printf(out, kind == NAMED ? "n%zu" : "%zu", number);
}

/* The header is row -1. */
static void put_line(struct buffer *out, const struct saving *saving, const minhp_grid *grid,
                     ptrdiff_t row) {
    put_repeated(out, saving->separator, saving->left_margin);
    if (saving->index != NO_LABELS) {
        row < 0 ? buffer_put(out, saving->corner) : put_label(out, saving->index, (size_t)row);
        buffer_put(out, saving->separator);
    }
    for (size_t col = 0; col < grid->cols; col++) {
        buffer_printf(out, "%s%s", col > 0 ? saving->separator : "", saving->quote);
        row < 0 ? put_label(out, saving->header, col)
                : buffer_put_integer(out, grid->cells[(size_t)row * grid->cols + col]);
        buffer_put(out, saving->quote);
    }
    put_repeated(out, saving->separator, saving->right_margin);
    buffer_printf(out, "%s%s", saving->has_comments && row == 1 ? " # the hall" : "",
                  saving->line_end);
}

/* Returns how many lines stand above the grid, as skip_rows counts them. */
static size_t put_saved(struct buffer *out, const struct saving *saving, const minhp_grid *grid) {
    if (saving->declares) {
        buffer_printf(out, "sep=%c%s", *saving->separator, saving->line_end);
    }
    if (saving->has_comments) {
        buffer_printf(out, "# saved on day 3, at noon%s", saving->line_end);
    }
    if (saving->has_title) {
        buffer_printf(out, "Level 1%s%s", saving->line_end, saving->line_end);
    }
    for (ptrdiff_t row = saving->header ? -1 : 0; row < (ptrdiff_t)grid->rows; row++) {
        put_line(out, saving, grid, row);
    }
    put_repeated(out, saving->separator, saving->right_margin);
    buffer_put(out, saving->line_end);
    return saving->has_comments + 2U * saving->has_title + (saving->header != NO_LABELS);
}

/* Takes `leave_out` for as long as that is offered. */
static struct outcome ask_and_leave_out(const struct buffer *text, size_t *doubts) {
    char query[100] = "echo";
    for (;; ++*doubts) {
        struct outcome outcome = ask((struct ask){buffer_span(text), query});
        const char *choice = strstr(outcome.text, "\"leave_out\":\"");
        if (!choice) {
            return outcome;
        }
        choice += strlen("\"leave_out\":\"");
        snprintf(query + strlen(query), sizeof query - strlen(query), "&%.*s",
                 (int)strcspn(choice, "\""), choice);
        outcome_free(&outcome);
    }
}

static void expect_grid(const struct outcome *outcome, const minhp_grid *grid,
                        const struct buffer *text) {
    struct buffer wanted = {0};
    buffer_put(&wanted, "\"dungeon\":");
    put_grid_json(&wanted, grid, ",");
    buffer_append(&wanted, "", 1);
    EXPECT(strstr(outcome->text, wanted.data), "%.*s\n%.600s", (int)text->size, text->data,
           outcome->text);
    buffer_free(&wanted);
}

TEST(a_saved_grid_is_read_rightly_or_refused) {
    enum { ROUNDS = 20000 };
    uint64_t seed = 23;
    size_t read = 0;
    size_t doubts = 0;
    for (size_t round = 0; round < ROUNDS; round++) {
        /* With only harm in them, the rooms themselves never look like labels. */
        minhp_grid grid = grid_random(2 + round % 7, 2 + round / 7 % 9, -99, -1, round);
        struct saving saving = random_saving(&seed);
        struct buffer text = {0};
        size_t lines_above = put_saved(&text, &saving, &grid);
        size_t doubts_before = doubts;
        struct outcome outcome = ask_and_leave_out(&text, &doubts);
        if (outcome.problem.code == PROBLEM_NONE || saving.index == NO_LABELS ||
            doubts > doubts_before) {
            expect_grid(&outcome, &grid, &text);
            read++;
        } else {
            EXPECT(strstr(outcome.text, "skip_"), "%.*s\n%s", (int)text.size, text.data,
                   outcome.text);
        }
        outcome_free(&outcome);

        char query[100];
        snprintf(query, sizeof query, "echo&skip_rows=%zu&skip_cols=%zu", lines_above,
                 saving.left_margin + (saving.index != NO_LABELS));
        outcome = ask((struct ask){buffer_span(&text), query});
        expect_grid(&outcome, &grid, &text);
        EXPECT(!strstr(outcome.text, "warnings"), "%s", outcome.text);
        outcome_free(&outcome);
        buffer_free(&text);
        grid_free(&grid);
    }
    ck_assert(read > ROUNDS / 2 && doubts > ROUNDS / 5);
}

/* A copy of the grid with the sums of its columns below it, or of its rows beside it, or both. */
static minhp_grid with_totals(const minhp_grid *grid, bool below, bool beside) {
    minhp_grid summed = grid_random(grid->rows + below, grid->cols + beside, 0, 0, 0);
    int32_t *cells = (int32_t *)summed.cells;
    for (size_t row = 0; row < grid->rows; row++) {
        for (size_t col = 0; col < grid->cols; col++) {
            int32_t cell = grid->cells[row * grid->cols + col];
            cells[row * summed.cols + col] = cell;
            cells[row * summed.cols + summed.cols - 1] += beside ? cell : 0;
            cells[(summed.rows - 1) * summed.cols + col] += below ? cell : 0;
            cells[summed.rows * summed.cols - 1] += below && beside ? cell : 0;
        }
    }
    return summed;
}

TEST(totals_are_never_solved_as_rooms) {
    enum { ROUNDS = 6000 };
    uint64_t seed = 31;
    size_t answered = 0;
    for (size_t round = 0; round < ROUNDS; round++) {
        minhp_grid grid = grid_random(2 + round % 7, 2 + round / 7 % 9, -99, -1, round);
        minhp_grid summed = with_totals(&grid, round % 3 != 0, round % 3 != 1);
        struct saving saving = random_saving(&seed);
        struct buffer text = {0};
        put_saved(&text, &saving, &summed);
        struct outcome outcome = ask_and_leave_out(&text, &(size_t){0});
        char wanted[64];
        snprintf(wanted, sizeof wanted, "{\"min_hp\":%d,", (int)plain_min_hp(&grid));
        EXPECT(strstr(outcome.text, outcome.problem.code == PROBLEM_NONE ? wanted : "skip_"),
               "%.*s\n%.600s", (int)text.size, text.data, outcome.text);
        answered += outcome.problem.code == PROBLEM_NONE;
        outcome_free(&outcome);
        buffer_free(&text);
        grid_free(&summed);
        grid_free(&grid);
    }
    ck_assert_uint_gt(answered, ROUNDS / 2);
}

/* One row starts with what a spreadsheet shows in place of a number, or has a unit in every cell.
 */
static void put_spoilt(struct buffer *out, const minhp_grid *grid, const char *separator,
                       uint64_t *seed) {
    static const char *const errors[] = {"#", "##", "#####", "#n/a", "#N/A", "#div/0!", "#?"};
    size_t spoilt_row = random_below(seed, grid->rows);
    bool has_units = random_below(seed, 4) == 0;
    for (size_t k = 0; k < grid->rows * grid->cols; k++) {
        bool is_spoilt = k / grid->cols == spoilt_row;
        if (is_spoilt && !has_units && (k % grid->cols == 0 || random_below(seed, 3) == 0)) {
            buffer_put(out, RANDOM_ITEM(seed, errors));
        } else {
            buffer_printf(out, "%d%s", (int)grid->cells[k], is_spoilt && has_units ? "hp" : "");
        }
        buffer_put(out, (k + 1) % grid->cols == 0 ? "\n" : separator);
    }
}

TEST(a_spoilt_row_never_vanishes) {
    uint64_t seed = 310;
    for (size_t round = 0; round < 20000; round++) {
        minhp_grid grid = grid_random(2 + round % 5, 1 + round / 5 % 6, -99, -1, round);
        struct buffer text = {0};
        put_spoilt(&text, &grid, random_saving(&seed).separator, &seed);
        struct outcome outcome = ask(with_body(&text));
        EXPECT(outcome.problem.code == PROBLEM_INVALID_CELL, "%.*s\n%.600s", (int)text.size,
               text.data, outcome.text);
        outcome_free(&outcome);
        buffer_free(&text);
        grid_free(&grid);
    }
}

/* Whatever few tokens a text has, and whatever is left out, the reader comes to an outcome. */
TEST(short_texts_of_any_tokens_get_a_grid_or_a_fault) {
    static const char *const tokens[] = {"#", "#N/A",  "###", "# ",   ",",   ";", "\t",
                                         " ", "\n",    "\n",  "0",    "1",   "2", "-5",
                                         "x", "Level", "\"",  "sep=", "```", "\r"};
    static const char *const queries[] = {"", "skip_cols=1", "skip_rows=1",
                                          "skip_rows=0&skip_cols=2"};
    uint64_t seed = 230;
    size_t grids = 0;
    for (size_t round = 0; round < 100000; round++) {
        struct buffer text = {0};
        for (size_t count = 1 + round % 13; count > 0; count--) {
            buffer_put(&text, RANDOM_ITEM(&seed, tokens));
        }
        struct outcome outcome = ask((struct ask){buffer_span(&text), RANDOM_ITEM(&seed, queries)});
        EXPECT(outcome.problem.code != PROBLEM_OVERLOADED && !strstr(outcome.text, "\"rows\":0"),
               "%.*s", (int)text.size, text.data);
        grids += outcome.problem.code == PROBLEM_NONE;
        outcome_free(&outcome);
        buffer_free(&text);
    }
    ck_assert_uint_gt(grids, 1000);
}
