/* Estimates how long a job takes, to tell cheap jobs from costly ones. */
#include "job/job.h"

#include "job/remedy.h"

#include <assert.h>

/* Prices are roughly nanoseconds, so a cheap answer takes about half a millisecond at most. */
enum {
    MOST_CHEAP = 500000,
    ITEM = 2000,
    PATH_STEP = 25,
    SOLVE = 50,
    ROOM = 1,
    ROOM_UNDER_CAP = 4,
    ROOM_WITH_TILES = 6,
    ROOM_IN_TABLE = 6,
    ECHOED_ENTRY = 6,
    ROOM_IN_PICTURE = 25
};

/* A gzipped body is never cheap, since it may inflate to a thousand times its size. */
bool is_cheap_to_read(const struct job *job, size_t body_size) {
    return !job->body.gzip &&
           body_size <= (job->is_batch ? LONGEST_CHEAP_BATCH : LONGEST_CHEAP_BODY);
}

static size_t price_of_grid(const struct question *question, const struct format *format) {
    const minhp_grid *grid = &question->grid;
    size_t each_room = tile_count(&question->options.rules) > 0 ? ROOM_WITH_TILES : ROOM;
    each_room += question->options.table ? ROOM_IN_TABLE : 0;
    each_room += format->is_picture ? ROOM_IN_PICTURE * (question->options.table ? 2U : 1U) : 0;
    size_t steps = question->options.path ? grid->rows + grid->cols : 0;
    return grid->rows * grid->cols * each_room + steps * PATH_STEP +
           echoed_entries(question) * ECHOED_ENTRY;
}

/* A short batch has too few rooms for them to matter, whatever its items ask for. But any item may
 * ask to have the batch's rules echoed. */
static size_t price_of_batch(const struct batch *batch) {
    return batch->count * (ITEM + tile_count(&batch->options.rules) * ECHOED_ENTRY);
}

bool is_cheap_to_answer(const struct job *job) {
    assert(job->is_read);
    size_t price =
        job->is_batch ? price_of_batch(&job->batch) : price_of_grid(&job->question, job->format);
    return price + job->price_of_remedies <= MOST_CHEAP;
}

void price_remedy(struct job *job) {
    enum { SOLVES_FOR_WALLS = 3 }; /* one, and about two more for marking the walls */
    size_t rooms = rows_between(&job->question) * cols_between(&job->question);
    size_t solves = job->answer.is_sealed ? SOLVES_FOR_WALLS : MOST_SOLVES_FOR_A_CAP;
    size_t each_room = job->answer.is_sealed ? ROOM : ROOM_UNDER_CAP;
    job->price_of_remedies += solves * (SOLVE + at_most(rooms, MOST_CHEAP) * each_room);
}
