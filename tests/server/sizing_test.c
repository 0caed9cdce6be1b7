/* How the server divides a container's memory. */
#include "server/process/process.h"
#include "support/test.h"

#define MIB ((size_t)1 << 20)

static struct server_config fitted(size_t container_memory, bool given) {
    struct server_config config = {.max_memory = 512 * MIB,
                                   .max_connections = 10000,
                                   .max_memory_given = given,
                                   .max_connections_given = given,
                                   .container_memory = container_memory};
    sizing_fit(&config);
    return config;
}

TEST(the_defaults_in_containers_are_as_documented) {
    static const size_t cases[][3] = {
        {128, 80, 137}, {256, 160, 302}, {512, 320, 632}, {1024, 512, 1731}, {3431, 512, 10000}};
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        struct server_config config = fitted(cases[k][0] * MIB, false);
        ck_assert_uint_eq(config.max_memory, cases[k][1] * MIB);
        ck_assert_uint_eq(config.max_connections, cases[k][2]);
    }
    struct server_config unlimited = fitted(SIZE_MAX, false);
    ck_assert(unlimited.max_connections == 10000 && unlimited.max_memory == 512 * MIB);
}

TEST(the_defaults_fit_every_container_from_128_mib_up) {
    for (size_t limit = 128 * MIB; limit < 4000 * MIB; limit += MIB + 4096) {
        struct server_config config = fitted(limit, false);
        EXPECT(sizing_total(&config) <= limit, "%zu", limit);
    }
}

TEST(given_values_are_never_lowered) {
    struct server_config config = fitted(256 * MIB, true);
    ck_assert(config.max_connections == 10000 && config.max_memory == 512 * MIB);
    ck_assert_uint_gt(sizing_total(&config), config.container_memory);
}

TEST(connections_get_what_a_given_max_memory_leaves_but_never_too_few) {
    static const size_t cases[][2] = {{128, 1292}, {400, 357}, {512, 32}};
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        struct server_config config = {.max_memory = cases[k][0] * MIB,
                                       .max_connections = 10000,
                                       .max_memory_given = true,
                                       .container_memory = 512 * MIB};
        sizing_fit(&config);
        ck_assert_uint_eq(config.max_connections, cases[k][1]);
    }
}

TEST(sockets_are_held_to_the_rule_unless_nothing_limits_the_memory) {
    struct server_config in_container = fitted(128 * MIB, false);
    struct server_config given = fitted(SIZE_MAX, true);
    struct server_config neither = fitted(SIZE_MAX, false);
    ck_assert(sizing_is_limited(&in_container) && sizing_is_limited(&given) &&
              !sizing_is_limited(&neither));
}
