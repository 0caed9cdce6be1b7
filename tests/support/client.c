#include "support/client.h"

#include "server/net/listener.h"
#include "support/grids.h"

#include <errno.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* A size of 0 leaves the receive buffer to Linux, which lets it grow. */
static int open_connection(const struct process *server, int buffer_size) {
    struct address address;
    address_parse("127.0.0.1", server->port, &address);
    int fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    EXPECT(fd >= 0, "socket: %s", strerror(errno));
    struct timeval patience = {PATIENCE / SECOND, 0};
    setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    if (buffer_size > 0) {
        setsockopt(fd, SOL_SOCKET, SO_RCVBUF, &buffer_size, sizeof buffer_size);
    }
    if (connect(fd, &address.any, address.size) != 0) {
        close(fd);
        return -1;
    }
    return fd;
}

bool refuses_connections(const struct process *server) {
    int fd = open_connection(server, 0);
    return fd < 0 || close(fd) != 0;
}

int connect_to(const struct process *server) {
    int fd = open_connection(server, 0);
    EXPECT(fd >= 0, "cannot connect");
    return fd;
}

void send_bytes(int fd, struct span bytes) {
    while (bytes.at < bytes.end) {
        ssize_t sent = send(fd, bytes.at, span_size(bytes), MSG_NOSIGNAL);
        EXPECT(sent > 0, "send: %s", strerror(errno));
        bytes.at += sent;
    }
}

void send_text(int fd, const char *text) {
    send_bytes(fd, span_of(text));
}

void send_head(int fd, const char *target, const char *headers, size_t length) {
    char head[1024];
    snprintf(head, sizeof head, "POST %s HTTP/1.1\r\nHost: test\r\n%sContent-Length: %zu\r\n\r\n",
             target, headers, length);
    send_text(fd, head);
}

void send_post(int fd, const char *target, const char *headers, struct span body) {
    send_head(fd, target, headers, span_size(body));
    send_bytes(fd, body);
}

void send_encoded(int fd, const char *target, enum encoding encoding, struct span body) {
    struct buffer made = {0};
    if (encoding == AS_CHUNKED) {
        buffer_printf(&made,
                      "POST %s HTTP/1.1\r\nHost: test\r\nTransfer-Encoding: chunked\r\n\r\n%zx\r\n",
                      target, span_size(body));
        buffer_append(&made, body.at, span_size(body));
        buffer_put(&made, "\r\n0\r\n\r\n");
        send_bytes(fd, buffer_span(&made));
    } else if (encoding == AS_GZIP) {
        put_gzip(&made, body);
        send_post(fd, target, "Content-Encoding: gzip\r\n", buffer_span(&made));
    } else {
        send_post(fd, target, "", body);
    }
    buffer_free(&made);
}

static size_t receive(int fd, char *bytes, size_t size, int flags) {
    ssize_t got = recv(fd, bytes, size, flags);
    EXPECT(got >= 0 || errno == ECONNRESET, "recv: %s", strerror(errno));
    return got > 0 ? (size_t)got : 0;
}

struct reply read_head(int fd) {
    struct reply reply = {0};
    for (size_t size = 0; !strstr(reply.head, "\r\n\r\n");) {
        size_t seen = receive(fd, reply.head + size, sizeof reply.head - 1 - size, MSG_PEEK);
        if (seen == 0) {
            return reply;
        }
        char *end = strstr(reply.head, "\r\n\r\n");
        size +=
            receive(fd, reply.head + size, end ? (size_t)(end + 4 - reply.head) - size : seen, 0);
        reply.head[size] = '\0';
    }
    reply.status = (int)strtol(reply.head + strlen("HTTP/1.1 "), NULL, 10);
    return reply;
}

size_t body_size(const struct reply *reply) {
    const char *length = strstr(reply->head, "Content-Length: ");
    return length ? strtoul(length + strlen("Content-Length: "), NULL, 10) : 0;
}

struct reply read_reply(int fd) {
    struct reply reply = read_head(fd);
    size_t size = body_size(&reply);
    char *body = must_allocate(size + 1);
    if (size > 0 && receive(fd, body, size, MSG_WAITALL) != size) {
        reply.status = 0;
    }
    memcpy(reply.body, body, size < sizeof reply.body ? size : sizeof reply.body - 1);
    free(body);
    return reply;
}

void expect_reply(int fd, int status, const char *part) {
    EXPECT_REPLY(read_reply(fd), status, part);
}

void expect_refusal(const struct process *server, int fd, const char *reason) {
    struct reply reply = read_reply(fd);
    EXPECT_REPLY(reply, 503, "Retry-After: 1\r\n");
    EXPECT_HAS(reply.head, "X-Request-Id: ");
    char line[256];
    snprintf(line, sizeof line,
             "%.32s\",\"method\":\"POST\",\"route\":\"/min-hp\",\"status\":503,"
             "\"code\":\"overloaded\",\"refusal\":\"%s\"",
             strstr(reply.head, "X-Request-Id: ") + strlen("X-Request-Id: "), reason);
    WAIT_UNTIL(process_logged(server, line));
    close(fd);
}

void expect_closed(int fd) {
    char more[64] = "";
    EXPECT(receive(fd, more, sizeof more - 1, 0) == 0, "it sent %s", more);
    close(fd);
}

bool has_input(int fd) {
    return poll(&(struct pollfd){fd, POLLIN, 0}, 1, 0) == 1;
}

void reset_connection(int fd) {
    setsockopt(fd, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0}, sizeof(struct linger));
    close(fd);
}

static struct reply read_last_reply(int fd) {
    struct reply reply = read_reply(fd);
    close(fd);
    return reply;
}

struct reply exchange(const struct process *server, const char *request) {
    int fd = connect_to(server);
    send_text(fd, request);
    return read_last_reply(fd);
}

struct reply get(const struct process *server, const char *target) {
    char request[512];
    snprintf(request, sizeof request, "GET %s HTTP/1.1\r\nHost: test\r\n\r\n", target);
    return exchange(server, request);
}

struct reply post(const struct process *server, const char *target, const char *headers,
                  struct span body) {
    int fd = connect_to(server);
    send_post(fd, target, headers, body);
    return read_last_reply(fd);
}

void expect_example_solved(const struct process *server) {
    EXPECT_REPLY(post(server, "/min-hp", "", span_of(EXAMPLE)), 200, "\"min_hp\":7,");
}

long metric_on(int fd, const char *name) {
    char start[200];
    snprintf(start, sizeof start, "\nminhp_%s ", name);
    send_text(fd, "GET /metrics HTTP/1.1\r\nHost: test\r\n\r\n");
    struct reply reply = read_reply(fd);
    const char *sample = strstr(reply.body, start);
    return sample ? strtol(sample + strlen(start), NULL, 10) : -1;
}

long metric(const struct process *server, const char *name) {
    int fd = connect_to(server);
    long value = metric_on(fd, name);
    close(fd);
    return value;
}

void await_metric(const struct process *server, const char *name, long value) {
    nanoseconds give_up = clock_now() + PATIENCE;
    for (long seen; (seen = metric(server, name)) != value;) {
        EXPECT(clock_now() < give_up, "%s is %ld, not %ld", name, seen, value);
        nanosleep(&(struct timespec){0, MILLISECOND}, NULL);
    }
}

struct buffer padded_body(size_t size) {
    struct buffer body = {0};
    EXPECT(buffer_reserve(&body, size) && body.data, "no memory");
    body.size = size - strlen("[[-5]]");
    memset(body.data, ' ', body.size);
    buffer_put(&body, "[[-5]]");
    return body;
}

int start_padded(const struct process *server, const char *target, enum encoding encoding,
                 size_t size) {
    struct buffer body = padded_body(size);
    int fd = connect_to(server);
    send_encoded(fd, target, encoding, buffer_span(&body));
    buffer_free(&body);
    return fd;
}

void send_blanks(int fd, size_t size) {
    struct buffer body = padded_body(size + LAST_PART);
    send_bytes(fd, (struct span){body.data, body.data + size});
    buffer_free(&body);
}

int start_part(const struct process *server, const char *target, size_t promised, size_t blanks) {
    int fd = connect_to(server);
    send_head(fd, target, "", promised);
    send_blanks(fd, blanks);
    return fd;
}

void send_rest(int fd, size_t size) {
    struct buffer rest = padded_body(size);
    send_bytes(fd, buffer_span(&rest));
    buffer_free(&rest);
}

void expect_padded_answer(int fd) {
    expect_reply(fd, 200, PADDED_ANSWER);
    close(fd);
}

void finish_part(int fd, size_t size) {
    send_rest(fd, size);
    expect_padded_answer(fd);
}

int start_long_response(const struct process *server, size_t rooms) {
    struct buffer row = {0};
    buffer_put(&row, "-5");
    put_repeated(&row, ",9", rooms - 1);
    buffer_put(&row, "\n");
    /* The less that its buffer takes, the sooner an unread response counts as stalled. */
    int fd = open_connection(server, 12 * 1024);
    EXPECT(fd >= 0, "cannot connect");
    send_post(fd, "/min-hp?path", "", buffer_span(&row));
    buffer_free(&row);
    WAIT_UNTIL(has_input(fd));
    return fd;
}

int hold_a_solver(const struct process *server) {
    int fd = start_padded(server, "/min-hp?ignore=hold", AS_PLAIN, LAST_PART);
    rig_await_held(server);
    return fd;
}

int hold_memory(const struct process *server, size_t size) {
    int fd = start_part(server, STEADY, size, size - LAST_PART);
    WAIT_UNTIL(metric(server, "memory_used_bytes") >= (long)size);
    return fd;
}

int hold_the_memory(const struct process *server) {
    return hold_memory(server, 3 * MIB + MIB / 4);
}
