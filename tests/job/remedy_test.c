/* The oracle tries every route forwards, and shares nothing with the solver. */
#include "support/cases.h"
#include "support/grids.h"
#include "support/random.h"

#include <inttypes.h>
#include <stdlib.h>

enum { WALL = 77, MOST_SIDE = 9 };

struct trial {
    minhp_grid grid;
    struct room start;
    struct room exit;
    int64_t cap; /* 0 for none */
};

/* Bit k of a route makes its step k go down. */
static size_t steps_of(const struct trial *trial) {
    return trial->exit.row - trial->start.row + trial->exit.col - trial->start.col;
}

static struct room room_on(const struct trial *trial, unsigned route, size_t step) {
    size_t down = (size_t)__builtin_popcount(route & ((1U << step) - 1));
    return (struct room){trial->start.row + down, trial->start.col + step - down};
}

struct cost {
    size_t walls;
    int64_t cap; /* the lowest that the knight survives: 1 more than his deepest fall */
};

static struct cost cost_of(const struct trial *trial, unsigned route) {
    struct cost cost = {0, 1};
    int64_t fall = 0;
    for (size_t step = 0; step <= steps_of(trial); step++) {
        int32_t cell = cell_at(&trial->grid, room_on(trial, route, step));
        cost.walls += cell == WALL;
        fall = fall - cell > 0 ? fall - cell : 0;
        cost.cap = fall + 1 > cost.cap ? fall + 1 : cost.cap;
    }
    return cost;
}

/* The fewest walls on any route, and the lowest cap of the routes that have none. */
static struct cost least_cost(const struct trial *trial) {
    struct cost least = {SIZE_MAX, INT64_MAX};
    for (unsigned route = 0; route < 1U << steps_of(trial); route++) {
        if ((size_t)__builtin_popcount(route) == trial->exit.row - trial->start.row) {
            struct cost cost = cost_of(trial, route);
            least.walls = at_most(least.walls, cost.walls);
            least.cap = cost.walls == 0 && cost.cap < least.cap ? cost.cap : least.cap;
        }
    }
    return least;
}

static struct trial random_trial(uint64_t *seed) {
    size_t rows = 1 + random_below(seed, MOST_SIDE);
    size_t cols = 1 + random_below(seed, 14 - rows);
    bool is_huge = random_below(seed, 3) == 0;
    struct trial trial = {.grid = grid_random(rows, cols, is_huge ? INT32_MIN : -9,
                                              is_huge ? INT32_MAX : 5, random_next(seed))};
    size_t one_in = 2 + random_below(seed, 12);
    for (size_t k = 0; k < rows * cols; k++) {
        ((int32_t *)trial.grid.cells)[k] = random_below(seed, one_in) ? trial.grid.cells[k] : WALL;
    }
    trial.start = (struct room){random_below(seed, rows / 3), random_below(seed, cols / 3)};
    trial.exit = (struct room){rows - 1 - random_below(seed, rows / 3),
                               cols - 1 - random_below(seed, cols / 3)};
    trial.cap = (int64_t)random_below(seed, is_huge ? INT32_MAX : 12);
    return trial;
}

static struct outcome ask_trial(const struct trial *trial, int64_t cap,
                                const struct kernel *kernel) {
    struct buffer body = {0};
    struct buffer query = {0};
    put_grid_json(&body, &trial->grid, ",");
    buffer_printf(&query, "path&walls=%d&start=%zu,%zu&exit=%zu,%zu", WALL, trial->start.row,
                  trial->start.col, trial->exit.row, trial->exit.col);
    if (cap > 0) {
        buffer_printf(&query, "&max_hp=%" PRId64, cap);
    }
    struct outcome outcome = ask((struct ask){buffer_span(&body), query.data, .kernel = kernel});
    buffer_free(&body);
    buffer_free(&query);
    return outcome;
}

static unsigned route_in(const struct trial *trial, const char *text) {
    EXPECT_HAS(text, "\"moves\":\"");
    const char *moves = strstr(text, "\"moves\":\"") + strlen("\"moves\":\"");
    ck_assert_uint_eq(strspn(moves, "RD"), steps_of(trial));
    unsigned route = 0;
    for (size_t step = 0; step < steps_of(trial); step++) {
        route |= (unsigned)(moves[step] == 'D') << step;
    }
    ck_assert(is_same_room(room_on(trial, route, steps_of(trial)), trial->exit));
    return route;
}

static void expect_fewest_walls(const struct trial *trial, size_t fewest, const char *text) {
    unsigned route = route_in(trial, text);
    ck_assert_uint_eq(cost_of(trial, route).walls, fewest);
    struct buffer wanted = {0};
    for (size_t step = 0; step <= steps_of(trial); step++) {
        struct room room = room_on(trial, route, step);
        if (cell_at(&trial->grid, room) == WALL) {
            buffer_printf(&wanted, "%s[%zu,%zu]", wanted.size ? "," : "\"open\":[", room.row,
                          room.col);
        }
    }
    buffer_printf(&wanted, "]}");
    EXPECT_HAS(text, wanted.data);
    buffer_free(&wanted);
}

static void expect_lowest_cap(const struct trial *trial, int64_t lowest, const char *text) {
    unsigned route = route_in(trial, text);
    struct cost cost = cost_of(trial, route);
    ck_assert(cost.walls == 0 && cost.cap == lowest);
    struct room room = trial->start;
    for (int64_t health = trial->cap, step = 0; health > 0; step++) {
        room = room_on(trial, route, (size_t)step);
        health += cell_at(&trial->grid, room);
        health = health < trial->cap ? health : trial->cap;
    }
    char wanted[96];
    snprintf(wanted, sizeof wanted, "\"max_hp\":%" PRId64 ",\"blocked_at\":[%zu,%zu]}", lowest,
             room.row, room.col);
    EXPECT_HAS(text, wanted);
    struct outcome mended = ask_trial(trial, lowest, NULL);
    ck_assert_uint_eq(route_in(trial, mended.text), route);
    outcome_free(&mended);
}

TEST_EACH_KERNEL(a_remedy_is_the_least_change_that_trying_every_route_finds) {
    uint64_t seed = 32;
    size_t sealed = 0;
    size_t capped = 0;
    for (size_t round = 0; round < 4000; round++) {
        struct trial trial = random_trial(&seed);
        struct cost least = least_cost(&trial);
        struct outcome outcome = ask_trial(&trial, trial.cap, kernel);
        if (least.walls > 0) {
            expect_fewest_walls(&trial, least.walls, outcome.text);
            sealed++;
        } else if (trial.cap > 0 && least.cap > trial.cap) {
            expect_lowest_cap(&trial, least.cap, outcome.text);
            capped++;
        } else {
            EXPECT(outcome.problem.code == PROBLEM_NONE, "%s", outcome.text);
        }
        outcome_free(&outcome);
        grid_free(&trial.grid);
    }
    ck_assert(sealed > 500 && capped > 500);
}

#define CAPPED "[[0,0,0],[-20,3,3],[0,0,0]]"

TEST(the_remedy_comes_with_a_path_or_a_picture) {
    static const struct body_case single[] = {
        {CAPPED,
         {"'furthest':[0,2],'remedy':{'moves':'DDRR','max_hp':21,'blocked_at':[1,0]}",
          "works is 21", "!further than"},
         "walls=3&max_hp=10&path"},
        {CAPPED, {"!remedy", "no further than row 0, column 2"}, "walls=3&max_hp=10"},
        {CAPPED,
         {"!'remedy'", "raise max_hp to 21", "<> blocked: row 1, column 0"},
         "walls=3&max_hp=10&format=text"},
        {"[[0,3],[3,0]]",
         {"'remedy':{'moves':'RD','open':[[0,1]]}", "open 1 wall: row 0, column 1."},
         "walls=3&path"},
        {"[[0,3,3,3,3,3,3,3,0]]",
         {"open 7 walls:", "row 0, column 5; and 2 more."},
         "walls=3&path"},
        {"[[3]]", {"'remedy':{'moves':'','open':[[0,0]]}", "say where its start"}, "walls=3&path"},
    };
    static const struct body_case batches[] = {
        {"[" CAPPED ",[[3]],{\"grid\":[[3]],\"path\":false}]",
         {"'max_hp':21,", "'open':[[0,0]]", "'furthest':null,'rows':1,'cols':1}}],'failed':3"},
         "walls=3&max_hp=10&path"},
    };
    EXPECT_CASES(single, .batch = false);
    EXPECT_CASES(batches, .batch = true);
}

/* A job that stops on its worker runs again elsewhere, and must then give the same answer. */
TEST(only_a_remedy_that_is_needed_makes_a_job_costly) {
    static const struct {
        size_t items, side;
        const char *query;
        bool cheap;
    } cases[] = {{0, 200, "path&max_hp=999", true}, {0, 200, "max_hp=9", true},
                 {0, 200, "path&max_hp=9", false},  {0, 40, "path&max_hp=9", true},
                 {0, 200, "path&walls=-1", true},   {200, 3, "path&max_hp=999", true},
                 {200, 3, "path&max_hp=2", false}};
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        minhp_grid grid = grid_random(cases[k].side, cases[k].side, -1, -1, 0);
        struct buffer body = {0};
        for (size_t item = 0; item < cases[k].items + (cases[k].items == 0); item++) {
            buffer_put(&body, item > 0 ? "," : cases[k].items > 0 ? "[" : "");
            put_grid_json(&body, &grid, ",");
        }
        buffer_put(&body, cases[k].items > 0 ? "]" : "");
        struct ask request = {buffer_span(&body), cases[k].query, .batch = cases[k].items > 0};
        struct outcome direct = ask(request);
        request.wants_price = true;
        struct outcome priced = ask(request);
        EXPECT(priced.cheap == cases[k].cheap && strcmp(priced.text, direct.text) == 0, "case %zu",
               k);
        outcome_free(&direct);
        outcome_free(&priced);
        buffer_free(&body);
        grid_free(&grid);
    }
}
