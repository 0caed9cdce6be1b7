/* In every state of a connection its client vanishes, and a drain starts. Each stage has a server
 * of its own, and they run side by side so that their drains take the time of one. */
#include "server/net/lifecycle.h"
#include "support/client.h"
#include "support/rig.h"

#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

#define POST "POST /min-hp HTTP/1.1\r\nHost: test\r\n"
#define MISSING "POST /x HTTP/1.1\r\nHost: test\r\n"
#define EXPECT_9 "Expect: 100-continue\r\nContent-Length: 9\r\n\r\n"

struct scene {
    size_t unsent; /* of a padded body */
    size_t held;   /* threads */
    size_t holder_count;
    int fd;
    int hog; /* another client, whose unfinished upload holds the memory; or 0 */
    int holders[SEVERAL_THREADS]; /* other clients, whose jobs are held */
    struct process server;
};

static void add_holder(struct scene *scene, int fd) {
    scene->holders[scene->holder_count++] = fd;
    scene->held++;
}

static void upload_a_part(struct scene *scene) {
    scene->fd = start_part(&scene->server, STEADY, COSTLY_SIZE, FIRST_PART);
    scene->unsent = COSTLY_SIZE - FIRST_PART;
}

static void upload_in_turn(struct scene *scene) {
    upload_a_part(scene);
    WAIT_UNTIL(metric(&scene->server, "memory_used_bytes") >= (long)FIRST_PART);
}

static void wait_to_upload(struct scene *scene) {
    scene->hog = hold_the_memory(&scene->server);
    upload_a_part(scene);
    await_metric(&scene->server, "requests_waiting", 1);
}

static void wait_with_a_job(struct scene *scene) {
    scene->hog = hold_the_memory(&scene->server);
    scene->fd = start_padded(&scene->server, "/min-hp", AS_GZIP, COSTLY_SIZE);
    await_metric(&scene->server, "requests_waiting", 1);
}

static void queue_for_a_solver(struct scene *scene) {
    while (scene->held < server_threads) {
        add_holder(scene, hold_a_solver(&scene->server));
    }
    scene->fd = start_padded(&scene->server, "/min-hp", AS_PLAIN, COSTLY_SIZE);
    await_metric(&scene->server, "queue_depth", 1);
}

static void run(struct scene *scene) {
    scene->fd = start_padded(&scene->server, "/min-hp?ignore=hold", AS_PLAIN, COSTLY_SIZE);
    rig_await_held(&scene->server);
    scene->held++;
}

static void stop_when_solved(struct scene *scene) {
    run(scene);
    rig_release(&scene->server);
    rig_await_held(&scene->server);
}

static void leave_unread(struct scene *scene) {
    scene->fd = start_long_response(&scene->server, 20000);
}

static void stop_when_closing(struct scene *scene) {
    wait_to_upload(scene);
    shutdown(scene->fd, SHUT_WR);
    scene->unsent = 0;
    rig_await_held(&scene->server);
    scene->held++;
}

/* A status of 0 means that no whole answer comes. */
static const struct stage {
    enum state state;
    int status;      /* if the drain has time */
    int late_status; /* if it has none */
    int reply;       /* what `start` gets at once */
    void (*reach)(struct scene *scene);
    const char
        *gauge; /* it falls to 0 when the client resets, with no need for the holders to end */
    const char *start; /* what the client sends, if there is no function */
    const char *rest;
} stages[] = {
    {STATE_NEW, .start = ""},
    {STATE_NEW, .start = "POST /min"},
    {STATE_IDLE, .start = POST "Content-Length: 2\r\n\r\n-5", .reply = 200},
    {STATE_HEAD, 200, 503, .start = POST "Content-Le", .rest = "ngth: 2\r\n\r\n-5"},
    {STATE_UPLOADING, 200, 503, .start = POST EXPECT_9, .reply = 100, .rest = "[[-5, 0]]"},
    {STATE_UPLOADING, 200, 503, .start = POST "Transfer-Encoding: chunked\r\n\r\n2\r\n-",
     .rest = "5\r\n0\r\n\r\n"},
    {STATE_UPLOADING, 200, 503, .reach = upload_in_turn},
    {STATE_DISCARDING, 404, 503, .start = MISSING "Content-Length: 2\r\n\r\n-", .rest = "5"},
    {STATE_UPLOAD_WAITING, 200, 503, .reach = wait_to_upload, .gauge = "requests_waiting"},
    {STATE_JOB_WAITING, 200, 503, .reach = wait_with_a_job, .gauge = "requests_waiting"},
    {STATE_SOLVING, 200, 503, .reach = queue_for_a_solver, .gauge = "queue_depth"},
    {STATE_SOLVING, 200, 503, .reach = run},
    {STATE_SOLVED, 200, 503, .reach = stop_when_solved},
    {STATE_SENDING, 200, 0, .reach = leave_unread},
    {STATE_CLOSING, 0, 0, .reach = stop_when_closing},
    {STATE_LINGERING, .start = MISSING EXPECT_9, .reply = 404},
};

static struct scene scenes[COUNT_OF(stages)];

static bool holds_its_worker(const struct stage *stage) {
    return stage->state == STATE_SOLVED || stage->state == STATE_CLOSING;
}

static void send_start(struct scene *scene, const struct stage *stage) {
    scene->fd = connect_to(&scene->server);
    send_text(scene->fd, stage->start);
    if (stage->reply) {
        ck_assert_int_eq(read_reply(scene->fd).status, stage->reply);
    }
    /* Scrapes on one connection do not count each other. */
    int fd = connect_to(&scene->server);
    WAIT_UNTIL(metric_on(fd, "requests_in_flight") == 1 + state_has_request(stage->state));
    close(fd);
}

/* No deadline may do the cleaning up. */
static void set_scenes(const char *drain_timeout) {
    unsigned covered = 0;
    for (size_t k = 0; k < COUNT_OF(stages); k++) {
        scenes[k] = (struct scene){0};
        server_launch(
            &scenes[k].server,
            (struct launch){LIST(SMALL_MEMORY, "--request-timeout=999", "--idle-timeout=999",
                                 "--drain-timeout", drain_timeout),
                            LIST(holds_its_worker(&stages[k]) ? RIG_HOLD_RESUME "=1" : NULL),
                            .rigged = true});
    }
    for (size_t k = 0; k < COUNT_OF(stages); k++) {
        const struct stage *stage = &stages[k];
        ck_assert(server_await_start(&scenes[k].server));
        if (stage->reach) {
            stage->reach(&scenes[k]);
        } else {
            send_start(&scenes[k], stage);
        }
        covered |= 1U << stage->state;
    }
    ck_assert_uint_eq(covered, (1U << STATES) - 1);
}

static void release_threads(struct scene *scene) {
    for (; scene->held > 0; scene->held--) {
        rig_release(&scene->server);
    }
}

static void release_all(struct scene *scene) {
    release_threads(scene);
    if (scene->hog) {
        send_rest(scene->hog, LAST_PART);
    }
}

static void expect_status(int fd, int status, size_t stage) {
    struct reply reply = read_reply(fd);
    EXPECT(reply.status == status, "stage %zu: wanted %d, got %.400s%.400s", stage, status,
           reply.head, reply.body);
    close(fd);
}

static void expect_holders(const struct scene *scene, int status, size_t stage) {
    for (size_t k = 0; k < scene->holder_count; k++) {
        expect_status(scene->holders[k], status, stage);
    }
    if (scene->hog) {
        expect_status(scene->hog, status, stage);
    }
}

static void await_exits(void) {
    for (size_t k = 0; k < COUNT_OF(stages); k++) {
        server_await_exit(&scenes[k].server);
    }
}

static void vanish(int fd, bool reset) {
    if (reset) {
        reset_connection(fd);
    } else {
        close(fd);
    }
}

static void await_nothing_left(const struct process *server) {
    await_metric(server, "connections", 1);
    await_metric(server, "requests_in_flight", 1);
    await_metric(server, "memory_used_bytes", 0);
    await_metric(server, "requests_waiting", 0);
}

SERVER_TEST_EACH(a_client_may_close_or_reset_in_every_state, 2) {
    set_scenes("999");
    for (size_t k = 0; k < COUNT_OF(stages); k++) {
        vanish(scenes[k].fd, _i);
    }
    for (size_t k = 0; k < COUNT_OF(stages); k++) {
        struct scene *scene = &scenes[k];
        /* A close after a whole request looks like a half-close, so the request stays. */
        if (stages[k].gauge && (_i || scene->unsent > 0)) {
            await_metric(&scene->server, stages[k].gauge, 0);
        } else if (stages[k].state == STATE_SOLVING) {
            WAIT_UNTIL(metric(&scene->server, "memory_used_bytes") >= (long)COSTLY_SIZE);
        }
        release_all(scene);
        expect_holders(scene, 200, k);
        await_nothing_left(&scene->server);
        expect_example_solved(&scene->server);
        kill(scene->server.pid, SIGTERM);
    }
    await_exits();
}

/* The end of the input then arrives together with the data. */
SERVER_TEST_EACH(a_client_may_close_or_reset_before_it_is_read, 2) {
    struct process server;
    server_start(&server, (struct launch){LIST("--request-timeout=999", "--idle-timeout=999")});
    for (size_t k = 0; k < 10 * COUNT_OF(stages); k++) {
        const char *start = stages[k % COUNT_OF(stages)].start;
        int fd = connect_to(&server);
        send_text(fd, start ? start : "GET /metrics HTTP/1.1\r\nHost: test\r\n\r\n");
        vanish(fd, _i);
    }
    await_nothing_left(&server);
    server_stop(&server);
}

static void start_drains(void) {
    for (size_t k = 0; k < COUNT_OF(stages); k++) {
        kill(scenes[k].server.pid, SIGTERM);
    }
    for (size_t k = 0; k < COUNT_OF(stages); k++) {
        WAIT_UNTIL(process_logged(&scenes[k].server, "\"draining\""));
    }
}

SERVER_TEST(a_drain_lets_a_request_finish_from_every_state) {
    set_scenes("999");
    start_drains();
    for (size_t k = 0; k < COUNT_OF(stages); k++) {
        struct scene *scene = &scenes[k];
        release_all(scene);
        send_text(scene->fd, stages[k].rest ? stages[k].rest : "");
        if (scene->unsent > 0) {
            send_rest(scene->fd, scene->unsent);
        }
        expect_status(scene->fd, stages[k].status, k);
        expect_holders(scene, 200, k);
    }
    await_exits();
}

/* Job threads that are held stay held, so the exit cannot depend on their jobs. */
SERVER_TEST(drain_timeout_ends_the_process_from_every_state) {
    set_scenes("0.01");
    start_drains();
    for (size_t k = 0; k < COUNT_OF(stages); k++) {
        if (holds_its_worker(&stages[k])) {
            WAIT_UNTIL(process_logged(&scenes[k].server, "drain-timeout passed"));
            release_threads(&scenes[k]);
        }
    }
    await_exits();
    for (size_t k = 0; k < COUNT_OF(stages); k++) {
        expect_status(scenes[k].fd, stages[k].late_status, k);
        expect_holders(&scenes[k], 503, k);
    }
}
