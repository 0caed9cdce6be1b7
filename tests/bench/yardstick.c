/* The two C yardsticks, on the product's own HTTP library. Usage: yardstick floor|textbook PORT
 * The floor drops the body and sends a reply that it made once. The textbook service builds cJSON's
 * tree and the full table, and trusts its input. */
#include "server/net/listener.h"
#include "support/grids.h"

#include <cjson/cJSON.h>
#include <inttypes.h>
#include <microhttpd.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static int64_t solve_by_the_book(const struct buffer *body) {
    cJSON *root = cJSON_ParseWithLength(body->data, body->size);
    const cJSON *rows = cJSON_GetObjectItem(root, "dungeon");
    minhp_grid grid = {NULL, (size_t)cJSON_GetArraySize(rows),
                       (size_t)cJSON_GetArraySize(rows->child)};
    int32_t *next = must_allocate(grid.rows * grid.cols * sizeof *next);
    grid.cells = next;
    for (const cJSON *row = rows->child; row; row = row->next) {
        for (const cJSON *cell = row->child; cell; cell = cell->next) {
            *next++ = cell->valueint;
        }
    }
    int64_t min_hp = plain_min_hp(&grid);
    grid_free(&grid);
    cJSON_Delete(root);
    return min_hp;
}

static struct MHD_Response *make_reply(int64_t min_hp) {
    char json[48];
    size_t size = (size_t)snprintf(json, sizeof json, "{\"min_hp\":%" PRId64 "}", min_hp);
    struct MHD_Response *reply = MHD_create_response_from_buffer(size, json, MHD_RESPMEM_MUST_COPY);
    if (!reply) {
        abort();
    }
    MHD_add_response_header(reply, MHD_HTTP_HEADER_CONTENT_TYPE, "application/json");
    return reply;
}

static enum MHD_Result serve_floor(void *fixed_reply, struct MHD_Connection *http, const char *path,
                                   const char *method, const char *version, const char *data,
                                   size_t *size, void **context) {
    (void)path, (void)method, (void)version, (void)data;
    if (!*context || *size > 0) {
        *context = http; /* Any pointer will do to mark the request as begun. */
        *size = 0;
        return MHD_YES;
    }
    return MHD_queue_response(http, MHD_HTTP_OK, fixed_reply);
}

static enum MHD_Result serve_textbook(void *fixed_reply, struct MHD_Connection *http,
                                      const char *path, const char *method, const char *version,
                                      const char *data, size_t *size, void **context) {
    (void)fixed_reply, (void)path, (void)method, (void)version;
    struct buffer *body = *context;
    if (!body) {
        *context = must_allocate(sizeof *body);
        return MHD_YES;
    }
    if (*size > 0) {
        bool kept = buffer_append(body, data, *size);
        *size = 0;
        return kept ? MHD_YES : MHD_NO;
    }
    struct MHD_Response *reply = make_reply(solve_by_the_book(body));
    buffer_free(body);
    free(body);
    enum MHD_Result result = MHD_queue_response(http, MHD_HTTP_OK, reply);
    MHD_destroy_response(reply);
    return result;
}

int main(int count, char **words) {
    size_t port = count == 3 ? strtoul(words[2], NULL, 10) : 0;
    bool solves = count == 3 && strcmp(words[1], "textbook") == 0;
    int listener = port ? listener_open("127.0.0.1", &port, false) : -1;
    if (listener < 0 || !MHD_start_daemon(MHD_USE_EPOLL_INTERNAL_THREAD, 0, NULL, NULL,
                                          solves ? serve_textbook : serve_floor, make_reply(0),
                                          MHD_OPTION_LISTEN_SOCKET, listener,
                                          MHD_OPTION_CONNECTION_MEMORY_INCREMENT, (size_t)32 * 1024,
                                          MHD_OPTION_END)) {
        fputs("usage: yardstick floor|textbook FREE_PORT\n", stderr);
        return EXIT_FAILURE;
    }
    return pause();
}
