/* How the names of fields and parameters are matched, refused and ignored. */
#include "support/cases.h"
#include "support/grids.h"
#include "support/random.h"

/* It takes 1, or 51 if 3 is a wall. */
#define PIT "[[0,3],[-50,0]]"
#define WITH(fields) "{\"id\":7,\"dungeon\":" PIT "," fields "}"

TEST(names_match_whatever_their_case_and_dashes) {
    static const struct body_case cases[] = {
        {WITH("\"Rules\":{\"WALLS\":[3],\"maxHp\":50}"), {"no_route", "max_hp 50"}},
        {PIT, {"no_route", "max_hp 50"}, "_walls=3&Max-HP=50"},
        {WITH("\"grid\":null,\"path\":null,\"Path\":true"), {"'moves':'RD'"}},
        {WITH("\"rules\":{\"max_hp\":9,\"maxHp\":9}"), {"duplicate_field", "`maxHp`"}},
        {PIT, {"invalid_option", "twice"}, "max_hp=9&maxHp=8"},
        {PIT, {"'min_hp':1,"}, "&max_hp=9&&maxHp=9.0&"},
    };
    EXPECT_CASES(cases, .batch = false);
}

TEST(any_other_name_is_refused) {
    static const struct body_case single[] = {
        {WITH("\"name\":null,\"seed\":4"),
         {"{'id':7,", "unknown_field", "'fields':['name','seed']"}},
        {WITH("\"x\":1,\"walls\":[3]"),
         {"'fields':['x','walls']", "`walls` belongs inside `rules`", "!ignore"}},
        {WITH("\"rules\":{\"wall\":[3]}"), {"{'id':7,", "'fields':['wall']"}},
        {WITH("\"rules\":{\"start\":[0,0]}"), {"'fields':['start']", "belongs beside"}},
        {WITH("\"format\":\"svg\""), {"'fields':['format']", "belongs in the query"}},
        {WITH("\"path\":true"), {"{'id':7,", "'fields':['walls[]','','id']"}, "walls[]=3&=1&id=2"},
        {"1,2\n5,x\n", {"'fields':['skip']"}, "skip=1"},
        {"{\"level\":" PIT "}", {"missing_field"}, "x"},
        {"{\"grid\":[[1],[2,3]],\"x\":1}", {"unknown_field"}},
        {PIT, {"'fields':['\xEF\xBF\xBD\\'\\u001b']"}, "\xFF\"\x1B"},
    };
    static const struct body_case batches[] = {
        {"{\"items\":[" PIT "],\"max_hp\":5}", {"'fields':['max_hp']", "!results"}},
        {"{\"items\":[],\"grid\":[[1]]}",
         {"`grid` belongs in the body for one grid, or in an item"}},
        {"{\"items\":[],\"id\":1}", {"'fields':['id']", "!results"}},
        {"[" PIT "]", {"'fields':['check']", "!results"}, "check=RD"},
        {"[" WITH("\"a\":1") "," PIT "," WITH("\"b\":1") "]",
         {"'fields':['a']}},{'min_hp':1,", "'fields':['b']}}],'failed':2}"}},
    };
    EXPECT_CASES(single, .batch = false);
    EXPECT_CASES(batches, .batch = true);
}

TEST(the_first_64_unknown_names_are_listed) {
    struct buffer body = {0};
    buffer_put(&body, "{\"grid\":[[0]]");
    for (int k = 1; k <= 100; k++) {
        buffer_printf(&body, ",\"n%d\":0", k);
    }
    buffer_put(&body, "}");
    EXPECT_OUTCOME(with_body(&body), "'fields':['n1','n2',", "'n64']", "99 more");
    buffer_free(&body);
}

TEST(a_callers_own_names_are_passed_over) {
    static const struct body_case single[] = {
        {WITH("\"path\":\"pit.json\",\"my_note\":1,\"rules\":{\"walls\":[3],\"MyNote\":2}"),
         {"'min_hp':51,", "'moves':'DR'"},
         "key=1&path&ignore=path, my-note&ignore=key"},
        {WITH("\"grid\":\"square\""), {"{'min_hp':1,"}, "ignore=grid,id"},
        {WITH("\"name\":1,\"seed\":2"), {"'fields':['seed']"}, "ignore=name,*"},
        {WITH("\"name\":1"), {"invalid_option", "`max_hp`"}, "max_hp=x&ignore=name"},
        {PIT, {"'min_hp':51,"}, "walls=3&ignore=walls&ignore="},
        {WITH("\"_id\":{},\"start\":[1,0],\"__Start\":1"),
         {"{'id':7,'min_hp':51,"},
         "ignore=_id,_start"},
        {WITH("\"_start\":[1,0]"), {"'min_hp':1,"}, "ignore=start"},
        {WITH("\"name\":1"), {"'fields':['name']"}, "ignore=_name"},
        {WITH("\"start\":{\"_x\":1,\"x\":0,\"y\":1,\"name\":1}"),
         {"'min_hp':51,"},
         "ignore=name,y,_x"},
    };
    static const struct body_case batches[] = {
        {"{\"a\":1,\"items\":[" WITH("\"b\":[[1]]") "]}", {"'failed':0"}, "ignore=b,a"},
    };
    EXPECT_CASES(single, .batch = false);
    EXPECT_CASES(batches, .batch = true);
}

TEST(a_value_of_the_wrong_form_is_refused_even_if_it_has_no_effect) {
    static const char *const queries[] = {"walls=",   "legend=", "walls=x", "check=XY",
                                          "max_hp=0", "start=1", "path=y",  "format=text&table=y"};
    static const char *const fields[] = {"\"rules\":\"classic\"",
                                         "\"rules\":[{\"walls\":[3]}]",
                                         "\"start\":\"1,1\"",
                                         "\"exit\":3",
                                         "\"start\":{\"row\":1}",
                                         "\"start\":{\"row\":1,\"x\":0}",
                                         "\"table\":1",
                                         "\"check\":\"RRR\"",
                                         "\"start\":{\"x\":0,\"y\":1,\"z\":0}"};
    const char *overriding = WITH("\"check\":\"RD\",\"start\":[0,0],\"path\":true,"
                                  "\"rules\":{\"walls\":[9],\"max_hp\":9}");
    for (size_t k = 0; k < COUNT_OF(queries); k++) {
        EXPECT_OUTCOME(((struct ask){span_of(overriding), queries[k]}), "invalid_option");
    }
    for (size_t k = 0; k < COUNT_OF(fields); k++) {
        struct buffer body = {0};
        buffer_printf(&body, WITH("%s"), fields[k]);
        EXPECT_OUTCOME(((struct ask){buffer_span(&body), "format=svg"}), "invalid_option");
        buffer_free(&body);
    }
}

TEST(a_bad_value_is_described_as_it_is) {
    static const struct body_case cases[] = {
        {WITH("\"path\":[true]"), {"must be true or false.", "!quotes"}},
        {WITH("\"path\":\"true\""), {"without quotes"}},
        {PIT, {"holds `down`"}, "check=down"},
        {PIT,
         {"holds `XD`"},
         "check=RRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRXD"},
    };
    EXPECT_CASES(cases, .batch = false);
}

TEST(white_space_in_a_route_is_passed_over) {
    static const struct body_case cases[] = {
        {WITH("\"check\":\" D\\tR\\r\\n\""), {"'check':{'min_hp':51,"}},
        {PIT, {"moves:  DR\n"}, "check=D R&format=text"},
        {PIT, {"has 1 R and 0 D"}, "check=R "},
    };
    EXPECT_CASES(cases, .batch = false);
}

/* Each name stands between two `~`. Every option here changes the outcome. */
static const struct {
    const char *query;
    const char *body;
    bool batch;
} requests[] = {
    {"~walls~=3&~legend~=1:0,2:-10,5:50&~max_hp~=40&~start~=0,1&~exit~=2,2&~path~&~table~&~echo~"
     "&~check~=RDD",
     "1,5,2,1\n1,3,2,1\n1,1,2,1\n"},
    {"~format~=text&~ignore~=mine", "{\"~grid~\":" PIT ",\"mine\":1}"},
    {"",
     "{\"~id~\":1,\"~dungeon~\":[[1,5,2,1],[1,3,2,1],[1,1,2,1]],\"~path~\":true,\"~table~\":true,"
     "\"~echo~\":true,\"~check~\":\"RDD\",\"~start~\":{\"~tile~\":5},"
     "\"~exit~\":{\"~row~\":2,\"~col~\":2},\"~rules~\":{\"~walls~\":[3],\"~max_hp~\":40,"
     "\"~legend~\":{\"1\":0,\"2\":-10,\"5\":50}}}"},
    {"~table~",
     "{\"~rules~\":{\"~walls~\":[3]},\"~path~\":true,\"~start~\":{\"~x~\":0,\"~y~\":1},\"~items~\":"
     "[{\"~grid~\":[[0,0,0],[50,3,0],[-30,-30,0]],\"~rules~\":{\"~max_hp~\":70},\"~id~\":2}]}",
     true},
};

/* Changes a byte's case, drops it, doubles it, or puts another before it or in its place. */
static void put_slipped(struct buffer *out, struct span name, uint64_t *seed) {
    static const char bytes[] = "abcdehilmnoprstuwxyDHPS_- .[]1";
    const char *at = name.at + random_below(seed, span_size(name));
    char other = bytes[random_below(seed, strlen(bytes))];
    const char slips[][3] = {{(char)toupper(*at)}, "", {*at, *at}, {other, *at}, {other}};
    buffer_append(out, name.at, (size_t)(at - name.at));
    buffer_put(out, RANDOM_ITEM(seed, slips));
    buffer_append(out, at + 1, (size_t)(name.end - at - 1));
}

/* Writes the text without its marks. The name at which *countdown is 0 gets a slip. */
static void put_filled(struct buffer *out, const char *marked, size_t *countdown, uint64_t *seed) {
    struct span text = span_of(marked);
    for (bool is_name = false; text.at; is_name = !is_name) {
        struct span part = take_until(&text, '~');
        if (is_name && (*countdown)-- == 0) {
            put_slipped(out, part, seed);
        } else {
            buffer_append(out, part.at, span_size(part));
        }
    }
}

static struct outcome ask_with_slip(int request, size_t *countdown, uint64_t *seed) {
    struct buffer query = {0};
    struct buffer body = {0};
    put_filled(&query, requests[request].query, countdown, seed);
    put_filled(&body, requests[request].body, countdown, seed);
    buffer_append(&query, "", 1);
    struct outcome outcome =
        ask((struct ask){buffer_span(&body), query.data, .batch = requests[request].batch});
    buffer_free(&query);
    buffer_free(&body);
    return outcome;
}

TEST_EACH(a_slip_in_any_name_gives_the_same_answer_or_a_refusal, COUNT_OF(requests)) {
    uint64_t seed = 22;
    size_t countdown = SIZE_MAX;
    struct outcome right = ask_with_slip(_i, &countdown, &seed);
    size_t names = SIZE_MAX - countdown;
    EXPECT_HAS(right.text, "min_hp");
    EXPECT(!strstr(right.text, "\"code\""), "%s", right.text);
    size_t same = 0;
    for (size_t round = 0; round < 300 * names; round++) {
        countdown = round % names;
        struct outcome outcome = ask_with_slip(_i, &countdown, &seed);
        bool refused = strstr(outcome.text, "\"status\":422") && !strstr(outcome.text, "min_hp");
        EXPECT(refused || strcmp(outcome.text, right.text) == 0, "round %zu: %s", round,
               outcome.text);
        same += !refused;
        outcome_free(&outcome);
    }
    ck_assert(same > 30 * names && same < 150 * names);
    outcome_free(&right);
}
