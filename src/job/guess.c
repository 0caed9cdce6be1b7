/* What a job will cost, as far as that can be told before it runs. */
#include "input/gzip.h"
#include "job/answer.h"

static const struct price memory_price = {4096, 1, 48, 24, 128};

/* A cell takes 4 bytes of memory and at least 2 of text, so a text and its cells together take at
 * most three times the text's size. Typically a cell is 4 bytes of text or more, and gzip packs a
 * text to a third. */
enum { TEXT_AND_CELLS = 3, TYPICAL_CELL = 4, TYPICAL_PACKING = 3 };

static bool asks_for_picture(const struct job *job) {
    enum format format = FORMAT_JSON;
    struct problem ignored;
    return query_format(&job->query, &format, &ignored) && format != FORMAT_JSON;
}

static bool asks_for_table(const struct job *job) {
    bool table = false;
    struct problem ignored;
    return query_flag(&job->query, PARAMETER_TABLE, &table, &ignored) && table;
}

bool job_looks_costly(const struct job *job) {
    return job->body.gzip || asks_for_picture(job) || asks_for_table(job);
}

static size_t guess_from_text(const struct job *job, size_t size) {
    size_t cells = size / TYPICAL_CELL;
    size_t drawn = asks_for_picture(job) ? at_most(cells, MAX_PICTURE) : 0;
    size_t listed = asks_for_table(job) ? at_most(cells, MAX_ANSWER) : 0;
    return TEXT_AND_CELLS * size + drawn * memory_price.drawn_cell +
           listed * memory_price.table_cell;
}

size_t job_guess_from_size(const struct job *job, size_t size) {
    return job->body.gzip ? size + guess_from_text(job, TYPICAL_PACKING * size)
                          : guess_from_text(job, size);
}

size_t job_guess(const struct job *job, const struct job_settings *settings) {
    size_t held = account_held(job_account(job));
    if (job->is_read) {
        return held + (job->is_batch ? held : price_of_answer(job, &memory_price));
    }
    if (!job->body.gzip) {
        return guess_from_text(job, job->body.bytes.size);
    }
    size_t text = gzip_size_hint(buffer_span(&job->body.bytes));
    return held + guess_from_text(job, at_most(text, settings->max_body));
}
