/* The scanners against a reader that uses cJSON alone. */
#include "support/ask.h"
#include "support/grids.h"
#include "support/random.h"
#include "support/reference.h"
#include "support/test.h"

struct writer {
    struct buffer out;
    uint64_t seed;
    size_t oddity; /* one token in this many is unusual */
    const char *comma;
};

static bool odd(struct writer *writer) {
    return random_below(&writer->seed, writer->oddity) == 0;
}

static void put_token(struct writer *writer, const char *token) {
    static const char *const blanks[] = {" ", "\n", "\r\n\t", "    "};
    buffer_put(&writer->out, token);
    if (odd(writer)) {
        put_repeated(&writer->out, RANDOM_ITEM(&writer->seed, blanks), odd(writer) ? 40 : 1);
    }
}

static void put_cell(struct writer *writer, int32_t size) {
    static const char *const good[] = {"-0",          "30.0",     "-1e+03",   "12E2",
                                       "1500e-2",     "-9999999", "10000000", "2147483647",
                                       "-2147483648", "0e5"};
    static const char *const bad[] = {"1.5",   "2147483648", "-2147483649", "null",
                                      "\"5\"", "[1]",        "[]",          "{}",
                                      "1e-1",  "true",       "[[1],[2]]",   "1e30"};
    if (!odd(writer)) {
        buffer_put_integer(&writer->out, random_between(&writer->seed, -size, size));
    } else if (random_below(&writer->seed, 12) > 0) {
        buffer_put(&writer->out, RANDOM_ITEM(&writer->seed, good));
    } else {
        buffer_put(&writer->out, RANDOM_ITEM(&writer->seed, bad));
    }
    put_token(writer, "");
}

static void put_grid(struct writer *writer) {
    static const int32_t sizes[] = {0, 9, 99, 1000, 99999, 12000000, INT32_MAX};
    int32_t size = RANDOM_ITEM(&writer->seed, sizes);
    size_t rows = 1 + random_below(&writer->seed, 5);
    size_t cols = 1 + random_below(&writer->seed, random_below(&writer->seed, 40) ? 50 : 1200);
    put_token(writer, "[");
    for (size_t row = 0; row < rows; row++) {
        put_token(writer, row ? writer->comma : "");
        put_token(writer, "[");
        size_t count = odd(writer) ? random_below(&writer->seed, cols + 3) : cols;
        for (size_t col = 0; col < count; col++) {
            put_token(writer, col ? writer->comma : "");
            put_cell(writer, size);
        }
        put_token(writer, "]");
    }
    put_token(writer, "]");
}

static void put_request(struct writer *writer) {
    static const char *const frames[][2] = {
        {"", ""},
        {"{\"dungeon\":", "}"},
        {"{\"id\":\"[[1,\\\"]]\",\"start\":[[7,8],[9]],\"Grid\":",
         ",\"path\":true,\"exit\":[1,[2]]}"},
    };
    const char *const *frame = RANDOM_ITEM(&writer->seed, frames);
    put_token(writer, frame[0]);
    put_grid(writer);
    put_token(writer, frame[1]);
}

static void put_body(struct writer *writer, bool batch) {
    static const char *const commas[] = {",", ",", ", ", " ,", ",\n        "};
    static const size_t oddities[] = {8, 100, 100000};
    writer->out.size = 0;
    writer->comma = RANDOM_ITEM(&writer->seed, commas);
    writer->oddity = RANDOM_ITEM(&writer->seed, oddities);
    bool wrapped = batch && random_below(&writer->seed, 2);
    put_token(writer, wrapped ? "{\"items\":[" : batch ? "[" : "");
    put_request(writer);
    for (size_t more = batch ? random_below(&writer->seed, 3) : 0; more > 0; more--) {
        put_token(writer, writer->comma);
        put_request(writer);
    }
    put_token(writer, wrapped ? "]}" : batch ? "]" : "");
}

static void mutate(struct writer *writer) {
    static const char bytes[] = "[],,--00199 \n\t.eE+\"{}:/*\x0B\x80\xB0";
    struct buffer *out = &writer->out;
    size_t at = random_below(&writer->seed, out->size);
    size_t how = random_below(&writer->seed, 10);
    if (how == 0) {
        out->size = at + 1;
    } else if (how < 4 && out->size > 1) {
        memmove(out->data + at, out->data + at + 1, --out->size - at);
    } else {
        if (how < 7 && buffer_append(out, "", 1)) {
            memmove(out->data + at + 1, out->data + at, out->size - at - 1);
        }
        out->data[at] = RANDOM_ITEM(&writer->seed, bytes);
    }
}

static void expect_agreement(const struct buffer *body, bool batch, const struct kernel *kernel,
                             size_t *grids) {
    const char *difference = disagreement(buffer_span(body), batch, kernel, grids);
    EXPECT(!difference, "%s: %.*s", difference, body->size < 1500 ? (int)body->size : 1500,
           body->data);
}

TEST_EACH_KERNEL(generated_and_mutated_bodies) {
    struct writer writer = {.seed = 174};
    size_t grids = 0;
    for (size_t k = 0; k < 3000; k++) {
        put_body(&writer, k % 3 == 0);
        for (int changes = 0; changes < 3; changes++) {
            /* Now and then a batch is sent as one grid, and the other way round. */
            expect_agreement(&writer.out, (k % 3 == 0) != (k % 50 == 0), kernel, &grids);
            mutate(&writer);
        }
    }
    ck_assert_uint_gt(grids, 3000);
    buffer_free(&writer.out);
}
