/* The start, the exit, and the rooms that an answer points out. */
#include "support/cases.h"
#include "support/grids.h"
#include "support/random.h"

#include <inttypes.h>
#include <stdio.h>

#define WALLED "[[3,3,3,3],[3,5,-4,3],[3,-2,6,3],[3,3,3,3]]"

TEST(start_and_exit_are_named_by_place_or_by_tile) {
    static const struct body_case cases[] = {
        {WALLED,
         {"'path':[[1,1],[2,1],[2,2]]",
          "'table':[[null,null,null,null],[null,1,5,null],[null,3,1,null],[null,"},
         "walls=3&start=1,1&exit=-2,-2&path&table"},
        {WALLED,
         {"'start':[1,1],'exit':[2,2]", "'rules':{'walls':[3]}", "'dungeon':" WALLED},
         "walls=3&start=tile:5&exit=TILE:6&echo"},
        {"[[1,1073741829,1]]", {"'start':[0,1],'exit':[0,2]"}, "start=tile:5&echo&legend=1:0,5:0"},
        {"[[1,1073741829,1]]", {"invalid_option", "no room holds"}, "start=tile:5"},
        {"{\"grid\":" WALLED
         ",\"start\":{\"Row\":0,\"col\":1,\"tile\":null},\"exit\":{\"x\":3,\"y\":-2}}",
         {"'start':[0,1],'exit':[2,3]", "!rules"},
         "echo"},
        {"{\"grid\":[[-1,-2,-4]],\"start\":[0,1]}", {"'min_hp':3,"}, "start=0,0&exit=0,1"},
        {"{\"grid\":[[-1,-2,-4]],\"exit\":{\"tile\":-2},\"check\":\"R\"}",
         {"'check':{'min_hp':4,"}},
        {"-1,-2\n-3,-4\n", {"'min_hp':5,"}, "start=-1,-1"},
    };
    static const struct body_case batches[] = {
        {"{\"start\":[0,1],\"items\":[[[-1,-2,-4]],{\"grid\":[[-1,-2,-4]],\"start\":[0,0]},[[1]]]}",
         {"[{'min_hp':3,", "},{'min_hp':4,", "invalid_option"},
         "exit=0,1"},
    };
    EXPECT_CASES(cases, .batch = false);
    EXPECT_CASES(batches, .batch = true);
}

TEST(an_unusable_start_or_exit_says_what_is_wrong) {
    static const struct body_case cases[] = {
        {WALLED, {"invalid_option", "`start` is row 4, column 0, which is outside"}, "start=4,0"},
        {WALLED, {"invalid_option", "outside"}, "exit=0,-2147483648"},
        {WALLED, {"invalid_option", "lies above"}, "start=2,1&exit=1,1"},
        {WALLED, {"invalid_option", "lies left of"}, "start=1,2&exit=1,1"},
        {WALLED, {"invalid_option", "no room holds"}, "start=tile:8"},
        {WALLED, {"invalid_option", "several rooms hold"}, "exit=tile:3"},
        {WALLED, {"invalid_option", "a row and a column"}, "start=1,1,1"},
        {WALLED, {"invalid_option", "takes 2 R and 2 D"}, "start=1,1&check=RRRDDD"},
        {"{\"grid\":[[1]],\"start\":[0,0.5]}", {"invalid_option", "`start` must be"}},
        {"{\"grid\":[[1]],\"exit\":{\"row\":0}}", {"invalid_option", "`exit` must be"}},
    };
    EXPECT_CASES(cases, .batch = false);
}

/* The oracle walks every route forwards, with every starting health. */
enum { WALL = 99, PLENTY = 1000, SIDE = 6 };

struct trial {
    minhp_grid grid;
    struct room start;
    struct room exit;
    int64_t cap; /* PLENTY for none */
};

/* Bit k of `route` makes step k go down. */
struct trip {
    struct room last;    /* where he died, or else the exit */
    struct room reached; /* the last room that he left alive */
    struct room weakest;
    bool survived;
};

static size_t steps_of(const struct trial *trial) {
    return trial->exit.row - trial->start.row + trial->exit.col - trial->start.col;
}

static bool leads_to_exit(const struct trial *trial, unsigned route) {
    return (size_t)__builtin_popcount(route) == trial->exit.row - trial->start.row;
}

static struct trip travel(const struct trial *trial, unsigned route, int64_t health) {
    struct trip trip = {trial->start, no_room, no_room, false};
    int64_t lowest = INT64_MAX;
    for (size_t step = 0;; step++) {
        int32_t cell = cell_at(&trial->grid, trip.last);
        health = health + cell < trial->cap ? health + cell : trial->cap;
        if (cell == WALL || health <= 0) {
            return trip;
        }
        trip.reached = trip.last;
        trip.weakest = health < lowest ? trip.last : trip.weakest;
        lowest = health < lowest ? health : lowest;
        trip.survived = step == steps_of(trial);
        if (trip.survived) {
            return trip;
        }
        trip.last.row += route >> step & 1;
        trip.last.col += ~route >> step & 1;
    }
}

/* 0 if no health is enough. */
static int64_t need_of(const struct trial *trial, unsigned route) {
    bool possible = travel(trial, route, trial->cap).survived;
    int64_t health = possible;
    while (possible && !travel(trial, route, health).survived) {
        health++;
    }
    return health;
}

struct survey {
    int64_t min_hp;
    struct room furthest;
};

static struct survey try_every_route(const struct trial *trial) {
    struct survey survey = {0, no_room};
    for (unsigned route = 0; route < 1U << steps_of(trial); route++) {
        if (!leads_to_exit(trial, route)) {
            continue;
        }
        int64_t need = need_of(trial, route);
        survey.min_hp =
            need > 0 && (survey.min_hp == 0 || need < survey.min_hp) ? need : survey.min_hp;
        struct room room = travel(trial, route, trial->cap).reached;
        struct room best = survey.furthest;
        if (best.row == NOWHERE ||
            (room.row != NOWHERE &&
             (room.row + room.col > best.row + best.col ||
              (room.row + room.col == best.row + best.col && room.row < best.row)))) {
            survey.furthest = room;
        }
    }
    return survey;
}

static void expect_room(const char *text, const char *before, struct room room) {
    char part[96];
    snprintf(part, sizeof part, room.row == NOWHERE ? "%snull" : "%s[%zu,%zu]", before, room.row,
             room.col);
    EXPECT_HAS(text, part);
}

static void expect_places(const struct trial *trial, int64_t min_hp, unsigned checked,
                          const char *text) {
    char part[96];
    snprintf(part, sizeof part, "{\"min_hp\":%" PRId64 ",\"rows\"", min_hp);
    EXPECT_HAS(text, part);
    const char *moves = strstr(text, "\"moves\":\"") + strlen("\"moves\":\"");
    unsigned route = 0;
    for (size_t step = 0; step < steps_of(trial); step++) {
        route |= (unsigned)(moves[step] == 'D') << step;
    }
    ck_assert(leads_to_exit(trial, route) && need_of(trial, route) == min_hp);
    expect_room(text, "],\"weakest\":", travel(trial, route, min_hp).weakest);
    int64_t need = need_of(trial, checked);
    struct trip trip = travel(trial, checked, need > 0 ? need : trial->cap);
    expect_room(
        text, need > 0 ? "e,\"weakest\":" : "\"blocked_at\":", need > 0 ? trip.weakest : trip.last);
}

static struct trial random_trial(uint64_t *seed) {
    size_t rows = 1 + random_below(seed, SIDE);
    size_t cols = 1 + random_below(seed, SIDE);
    struct trial trial = {.grid = grid_random(rows, cols, -9, 5, random_next(seed))};
    for (size_t k = 0; k < rows * cols; k++) {
        ((int32_t *)trial.grid.cells)[k] = random_below(seed, 6) ? trial.grid.cells[k] : WALL;
    }
    trial.start = (struct room){random_below(seed, rows / 2), random_below(seed, cols / 2)};
    trial.exit = (struct room){rows - 1 - random_below(seed, rows / 2),
                               cols - 1 - random_below(seed, cols / 2)};
    trial.cap = random_below(seed, 2) ? random_between(seed, 1, 14) : PLENTY;
    return trial;
}

static struct outcome ask_trial(const struct trial *trial, unsigned checked) {
    struct buffer body = {0};
    struct buffer query = {0};
    put_grid_json(&body, &trial->grid, ",");
    buffer_printf(&query, "path&walls=%d&start=%zu,%zu&exit=%zu,%zu&check=", WALL, trial->start.row,
                  trial->start.col, trial->exit.row, trial->exit.col);
    for (size_t step = 0; step < steps_of(trial); step++) {
        buffer_put(&query, checked >> step & 1 ? "D" : "R");
    }
    buffer_printf(&query, trial->cap < PLENTY ? "&max_hp=%" PRId64 : "&table", trial->cap);
    struct outcome outcome = ask((struct ask){buffer_span(&body), query.data});
    buffer_free(&body);
    buffer_free(&query);
    return outcome;
}

TEST(the_places_are_those_that_trying_every_route_finds) {
    uint64_t seed = 16;
    size_t seen[3] = {0};
    for (size_t round = 0; round < 3000; round++) {
        struct trial trial = random_trial(&seed);
        unsigned checked = 0;
        do {
            checked = (unsigned)random_below(&seed, (size_t)1 << steps_of(&trial));
        } while (!leads_to_exit(&trial, checked));
        struct outcome outcome = ask_trial(&trial, checked);
        struct survey survey = try_every_route(&trial);
        if (survey.min_hp > 0) {
            expect_places(&trial, survey.min_hp, checked, outcome.text);
            seen[0]++;
        } else {
            trial.cap = PLENTY;
            struct survey uncapped = try_every_route(&trial);
            bool sealed = uncapped.min_hp == 0;
            expect_room(outcome.text,
                        sealed ? "\"walls\",\"furthest\":" : "\"max_hp\",\"furthest\":",
                        sealed ? uncapped.furthest : survey.furthest);
            seen[1 + sealed]++;
        }
        outcome_free(&outcome);
        grid_free(&trial.grid);
    }
    ck_assert(seen[0] > 300 && seen[1] > 300 && seen[2] > 300);
}
