#include "server/process/sizing.h"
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
    static const size_t cases[][4] = {{1371, 10000, 256, 512},
                                      {1024, 1560, 256, 512},
                                      {512, 1024, 90, 271},
                                      {256, 1024, 33, 100}};
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        struct server_config config = fitted(cases[k][0] * MIB, false);
        ck_assert_uint_eq(config.max_connections, cases[k][1]);
        ck_assert_uint_eq(config.max_waiting, cases[k][2]);
        ck_assert_uint_eq(config.max_memory, cases[k][3] * MIB);
    }
    ck_assert_uint_eq(fitted(SIZE_MAX, false).max_connections, 10000);
}

TEST(connections_give_way_before_memory_until_the_rule_holds) {
    for (size_t limit = MIB; limit < 1500 * MIB; limit += MIB + 4096) {
        struct server_config config = fitted(limit, false);
        EXPECT(config.max_connections == 1024 || config.max_memory == 512 * MIB, "%zu", limit);
        EXPECT(config.max_connections >= 1024 && config.max_waiting >= 1, "%zu", limit);
        EXPECT(sizing_needed(&config) <= limit || config.max_memory == 16 * MIB, "%zu", limit);
    }
}

TEST(given_values_are_never_lowered) {
    struct server_config config = fitted(256 * MIB, true);
    ck_assert(config.max_connections == 10000 && config.max_memory == 512 * MIB);
    ck_assert_uint_gt(sizing_needed(&config), config.container_memory);
}

TEST(at_most_half_of_the_connections_wait) {
    ck_assert(sizing_most_waiting(1) == 1 && sizing_most_waiting(65) == 32);
    ck_assert(sizing_most_waiting(514) == 256);
}

TEST(the_line_is_shortened_to_make_room_for_a_given_max_memory) {
    struct server_config config = {.max_memory = 128 * MIB,
                                   .max_connections = 10000,
                                   .max_memory_given = true,
                                   .container_memory = 512 * MIB};
    sizing_fit(&config);
    ck_assert(config.max_memory == 128 * MIB && config.max_waiting == 185);
    config = fitted(128 * MIB, false);
    ck_assert_uint_le(sizing_needed(&config), 128 * MIB);
}
