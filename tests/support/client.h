/* Just enough of an HTTP client, over loopback, to control every byte. */
#ifndef TESTS_CLIENT_H
#define TESTS_CLIENT_H

#include "support/process.h"

struct reply {
    int status; /* 0 if the connection ended first */
    char head[2048];
    char body[1 << 15]; /* its start */
};

/* -1 if it is refused. */
int try_connect(const struct process *server);
int connect_to(const struct process *server);

void send_bytes(int fd, struct span bytes);
void send_text(int fd, const char *text);

/* `headers` are whole lines, or "". */
void send_head(int fd, const char *target, const char *headers, size_t length);
void send_post(int fd, const char *target, const char *headers, struct span body);

struct reply read_head(int fd);
struct reply read_reply(int fd);

/* Reads a reply, whose head or body must hold the part. */
void expect_reply(int fd, int status, const char *part);

/* Waits for the server to close, with nothing more sent. */
void expect_closed(int fd);

bool has_input(int fd);
void reset_connection(int fd);

/* Each on a connection of its own. */
struct reply exchange(const struct process *server, const char *request);
struct reply get(const struct process *server, const char *target);
struct reply post(const struct process *server, const char *target, const char *headers,
                  struct span body);
void expect_example_solved(const struct process *server);

/* A sample's value, by its name and labels. It counts the scrape itself as in flight. */
long metric(const struct process *server, const char *name);

/* A grid of 1 by 1 room and 6 health, padded with blanks. Free it with buffer_free. */
struct buffer padded_body(size_t size);

#define PADDED_ANSWER "\"min_hp\":6,"

/* Too large for the worker that takes only small requests. */
enum { LARGE_BODY = 300 * 1024 };

#define EXPECT_REPLY(actual, wanted, part)                                                         \
    do {                                                                                           \
        struct reply got = (actual);                                                               \
        EXPECT(got.status == (wanted) && (strstr(got.head, part) || strstr(got.body, part)),       \
               "wanted %d and %s, got %.600s%.600s", wanted, part, got.head, got.body);            \
    } while (0)

#endif
