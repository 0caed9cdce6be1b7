/* Just enough of an HTTP client, over loopback, to control every byte. */
#ifndef TESTS_CLIENT_H
#define TESTS_CLIENT_H

#include "support/process.h"

#define KIB ((size_t)1 << 10)
#define MIB ((size_t)1 << 20)

struct reply {
    int status; /* 0 if the connection ended first */
    char head[2048];
    char body[1 << 15]; /* its start */
};

bool refuses_connections(const struct process *server);
int connect_to(const struct process *server);

void send_bytes(int fd, struct span bytes);
void send_text(int fd, const char *text);

/* `headers` are whole lines, or "". */
void send_head(int fd, const char *target, const char *headers, size_t length);
void send_post(int fd, const char *target, const char *headers, struct span body);

enum encoding { AS_PLAIN, AS_CHUNKED, AS_GZIP, ENCODINGS };

void send_encoded(int fd, const char *target, enum encoding encoding, struct span body);

struct reply read_head(int fd);
struct reply read_reply(int fd);

size_t body_size(const struct reply *reply);

/* Reads a reply, whose head or body must hold the part. */
void expect_reply(int fd, int status, const char *part);

/* Reads a 503, whose line in the log must name this reason, and closes. */
void expect_refusal(const struct process *server, int fd, const char *reason);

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
long metric_on(int fd, const char *name);

/* Another worker may count the end of a request a moment after its client has the answer. */
void await_metric(const struct process *server, const char *name, long value);

/* A grid of 1 by 1 room and 6 health, padded with blanks. Free it with buffer_free. */
struct buffer padded_body(size_t size);

#define PADDED_ANSWER "\"min_hp\":6,"

/* A body of this size needs a turn and a solver. The sockets can hold it while it waits. */
#define COSTLY_SIZE (600 * KIB)

/* Enough of a costly body that it asks for its turn. */
#define FIRST_PART (40 * KIB)

/* The least that can be left of a padded body: its grid. */
#define LAST_PART ((size_t)6)

/* On a rigged server, an upload to this target never stalls. */
#define STEADY "/min-hp?ignore=steady"

/* Each of these opens a connection, sends on it, and returns it. */
int start_padded(const struct process *server, const char *target, enum encoding encoding,
                 size_t size);
int start_part(const struct process *server, const char *target, size_t promised, size_t blanks);

void send_blanks(int fd, size_t size);

/* Sends what start_part left out. */
void send_rest(int fd, size_t size);

/* Expects PADDED_ANSWER and closes. finish_part first sends the rest. */
void expect_padded_answer(int fd);
void finish_part(int fd, size_t size);

/* Asks for the path along a row, and waits for the start of the response. It is longer than the
 * sockets hold if there are 20,000 rooms or more. The grid needs 6 health. */
int start_long_response(const struct process *server, size_t rooms);

/* This needs a rigged server. The job gets PADDED_ANSWER after rig_release. */
int hold_a_solver(const struct process *server);

/* This needs a rigged server. It is a steady upload of this size that lacks its LAST_PART. */
int hold_memory(const struct process *server, size_t size);

/* With SMALL_MEMORY, it holds so much that a body of COSTLY_SIZE fits in no encoding. */
int hold_the_memory(const struct process *server);

#define SMALL_MEMORY "--max-memory=4M"

#define EXPECT_REPLY(actual, wanted, part)                                                         \
    do {                                                                                           \
        struct reply got = (actual);                                                               \
        EXPECT(got.status == (wanted) && (strstr(got.head, part) || strstr(got.body, part)),       \
               "wanted %d and %s, got %.600s%.600s", wanted, part, got.head, got.body);            \
    } while (0)

#endif
