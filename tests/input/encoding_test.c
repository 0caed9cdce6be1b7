/* Bodies in gzip and UTF-16, whole and damaged. */
#include "input/stream.h"
#include "support/cases.h"
#include "support/grids.h"

#include <unistd.h>

TEST(utf16_with_a_mark_is_converted) {
    EXPECT_OUTCOME((struct ask){BYTES("\xFF\xFE[\0[\0-\0005\0]\0]\0")}, "'min_hp':6,");
    EXPECT_OUTCOME((struct ask){BYTES("\xFE\xFF\x22\x12\0005\0\t\0001\0\n")}, "'min_hp':6,");
    EXPECT_OUTCOME((struct ask){BYTES("\xFE\xFF\0{\0\"\xD8\x3D\xDE\x00\0\"\0:\0001\0}")},
                   "missing_field", "`\xF0\x9F\x98\x80`");
    EXPECT_OUTCOME((struct ask){BYTES("\xFE\xFF\0[\0\"\xD8\x3D\xDE\x00\0\"\0,\0]")},
                   "trailing comma", "'offset':14");
    EXPECT_OUTCOME((struct ask){BYTES("\xFF\xFE[\0[")}, "invalid_encoding");
    EXPECT_OUTCOME((struct ask){BYTES("\xFE\xFF\0[\xD8\x3D\0]")}, "invalid_encoding");
    EXPECT_OUTCOME((struct ask){BYTES("\xFE\xFF")}, "empty_body");
}

static struct ask gzipped(const struct buffer *body, size_t max_body) {
    return (struct ask){.body = buffer_span(body), .gzip = true, .max_body = max_body};
}

TEST(gzip_members_are_joined) {
    struct buffer body = {0};
    EXPECT_OUTCOME(gzipped(&body, 0), "empty_body");
    put_gzip(&body, span_of("[[-2,"));
    put_gzip(&body, span_of(""));
    put_gzip(&body, span_of("-3]]"));
    EXPECT_OUTCOME(gzipped(&body, 9), "'min_hp':6,");
    EXPECT_OUTCOME(gzipped(&body, 8), "too_large", "'limit':8,'limit_name':'max-body'");
    buffer_put(&body, "more");
    EXPECT_OUTCOME(gzipped(&body, 0), "invalid_encoding");
    buffer_free(&body);
}

TEST(broken_gzip_is_refused) {
    struct buffer body = {0};
    put_gzip(&body, span_of(EXAMPLE));
    body.data[body.size - 5] ^= 1;
    EXPECT_OUTCOME(gzipped(&body, 0), "invalid_encoding");
    body.data[body.size - 5] ^= 1;
    body.data[3] ^= 0x20; /* a flag that RFC 1952 reserves */
    EXPECT_OUTCOME(gzipped(&body, 0), "invalid_encoding");
    body.data[3] ^= 0x20;
    while (--body.size > 0) {
        EXPECT_OUTCOME(gzipped(&body, 0), "invalid_encoding", "cut off");
    }
    buffer_put(&body, EXAMPLE);
    EXPECT_OUTCOME(gzipped(&body, 0), "invalid_encoding");
    buffer_free(&body);
}

TEST(inflating_stops_at_the_limit_and_is_charged) {
    struct buffer blanks = {0};
    struct buffer body = {0};
    put_repeated(&blanks, "                ", 1 << 16);
    for (int megabytes = 0; megabytes < 16; megabytes++) {
        put_gzip(&body, buffer_span(&blanks));
    }
    struct ask request = gzipped(&body, 1 << 20);
    request.max_memory = 2 << 20;
    EXPECT_OUTCOME(request, "'limit_name':'max-body'");
    request.max_body = 0;
    EXPECT_OUTCOME(request, "'limit_name':'max-memory'");
    buffer_free(&blanks);
    buffer_free(&body);
}

static void put_packed_blanks(struct buffer *body, size_t count) {
    struct buffer blanks = {0};
    put_repeated(&blanks, " ", count);
    put_gzip(body, buffer_span(&blanks));
    buffer_free(&blanks);
}

TEST(cut_off_gzip_is_invalid_even_at_the_limit) {
    struct buffer body = {0};
    put_packed_blanks(&body, 100000);
    while (--body.size > 0) {
        EXPECT_OUTCOME(gzipped(&body, 100000), "invalid_encoding");
    }
    buffer_free(&body);
}

TEST(a_false_size_in_the_trailer_is_invalid_and_not_too_large) {
    static const char *const sizes[] = {"\0\0\0\0", "\0\0\1\0", "\0\0\x08\0", "\xFF\xFF\xFF\xFF"};
    struct buffer body = {0};
    put_packed_blanks(&body, 600000);
    struct ask request = gzipped(&body, 0);
    request.max_memory = 1 << 20;
    for (size_t k = 0; k < COUNT_OF(sizes); k++) {
        memcpy(body.data + body.size - 4, sizes[k], 4);
        EXPECT_OUTCOME(request, "invalid_encoding");
    }
    buffer_free(&body);
}

/* With a name in its header, as gzip writes it. */
static void put_member_with_name(struct buffer *out, struct span plain) {
    struct buffer bare = {0};
    put_gzip(&bare, plain);
    bare.data[3] |= 8;
    buffer_append(out, bare.data, 10);
    buffer_append(out, "crypt.csv", sizeof "crypt.csv");
    buffer_append(out, bare.data + 10, bare.size - 10);
    buffer_free(&bare);
}

struct feeder {
    int pipe[2];
    struct span rest;
    size_t step;
};

static bool feed(void *context, size_t read_so_far, bool would_block) {
    (void)read_so_far;
    (void)would_block;
    struct feeder *feeder = context;
    size_t size = at_most(span_size(feeder->rest), feeder->step);
    ck_assert(write(feeder->pipe[1], feeder->rest.at, size) == (ssize_t)size);
    feeder->rest.at += size;
    return size > 0;
}

TEST_EACH(gzip_may_arrive_in_pieces_of_any_size, 20) {
    struct buffer packed = {0};
    struct buffer text = {0};
    put_member_with_name(&packed, (struct span)BYTES("\xFE\xFF\0a\0"));
    put_member_with_name(&packed, (struct span)BYTES("b\0c"));
    buffer_append(&packed, "\0\0", 2);
    struct feeder feeder = {.rest = buffer_span(&packed), .step = 1 + (size_t)_i};
    ck_assert(pipe(feeder.pipe) == 0);
    struct stream stream;
    stream_open(&stream, feeder.pipe[0], (struct stream_watcher){feed, &feeder});
    stream_take(&stream, SIZE_MAX, &text);
    EXPECT(stream.problem.code == PROBLEM_NONE, "%s", stream.problem.detail);
    ck_assert(span_is(buffer_span(&text), "abc"));
    stream_close(&stream);
    buffer_free(&packed);
    buffer_free(&text);
}
