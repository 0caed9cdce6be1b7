/* NumPy arrays of every type and order, whole and damaged. */
#include "support/cases.h"
#include "support/grids.h"
#include "support/guard.h"
#include "support/npy.h"
#include "support/random.h"

#include <math.h>

/* In Fortran order that is more than a tile of columns. */
enum { GRIDS = 66, ROWS = 2, COLS = 67, CELLS = ROWS * COLS };

static const double example[] = {-2, -3, 3, -5, -10, 1, 10, 30, -5};

static const struct type {
    const char *code;
    int32_t low, high;
} types[] = {
    {"i1", INT8_MIN, INT8_MAX},   {"u1", 0, UINT8_MAX},         {"i2", INT16_MIN, INT16_MAX},
    {"u2", 0, UINT16_MAX},        {"i4", INT32_MIN, INT32_MAX}, {"u4", 0, INT32_MAX},
    {"i8", INT32_MIN, INT32_MAX}, {"u8", 0, INT32_MAX},         {"f4", -(1 << 24), 1 << 24},
    {"f8", INT32_MIN, INT32_MAX},
};

/* Reads against a guard page, and compares the cells if there are `values`. */
static struct problem read_guarded(struct span file, bool stack, const double *values) {
    struct guarded copy = guard(file.at, span_size(file), true);
    struct buffer cells = {0};
    struct npy_array array = {0};
    struct problem problem = {0};
    bool good = npy_array_open(&array, (struct span){copy.bytes, copy.bytes + span_size(file)},
                               stack, &problem);
    for (size_t index = 0; good && index < array.count; index++) {
        minhp_grid grid;
        good = npy_array_read(&array, index, &cells, &grid, &problem);
        for (size_t k = 0; good && values && k < CELLS; k++) {
            EXPECT(grid.cells[k] == values[index * CELLS + k], "grid %zu, cell %zu", index, k);
        }
    }
    buffer_free(&cells);
    unguard(copy);
    return problem;
}

TEST_EACH(every_type_is_read_in_every_layout, COUNT_OF(types)) {
    double values[GRIDS * CELLS] = {types[_i].low, types[_i].high, -0.0};
    uint64_t seed = 1;
    for (size_t k = 3; k < COUNT_OF(values); k++) {
        values[k] = random_between(&seed, types[_i].low, types[_i].high);
    }
    for (size_t k = 0; k < 8 * 3; k++) {
        char descr[] = {k & 1 ? '>' : '<', types[_i].code[0], types[_i].code[1], '\0'};
        struct npy_form form = {descr, k & 2, k & 4, k / 8 + 1, k / 8};
        struct buffer file = {0};
        put_npy(&file, form, values, form.stack ? GRIDS : 1, ROWS, COLS);
        ck_assert_int_eq(read_guarded(buffer_span(&file), form.stack, values).code, PROBLEM_NONE);
        buffer_free(&file);
    }
}

static const struct {
    const char *descr;
    double value;
    const char *words;
} bad_cells[] = {
    {"<i8", 0x1p31, "is 2147483648, which is outside"},
    {"<i8", -0x1p31 - 1, "is -2147483649,"},
    {">i8", -0x1p63, "is -9223372036854775808,"},
    {"<i8", 0x1p32, "is 4294967296,"},
    {"<u4", 0x1p31, "is 2147483648,"},
    {"<u8", 0x1p63, "is 9223372036854775808,"},
    {"<f8", 1.5, "is 1.5, which is not a whole"},
    {">f8", 3.0000000001, "is 3.0000000001,"},
    {"<f8", 0x1p-1074, "not a whole"},
    {"<f8", 0x1p31, "outside"},
    {"<f8", -0x1p31 - 1, "outside"},
    {"<f8", 1e300, "is 1e+300,"},
    {"<f8", -0x1.8p52, "outside"},
    {"<f8", NAN, "is NaN"},
    {"<f8", -INFINITY, "is -inf,"},
    {"<f4", 0.1, "is 0.1,"},
    {"<f4", 0x1p31, "outside"},
    {">f4", NAN, "is NaN"},
};

TEST_EACH(the_first_invalid_cell_in_reading_order_is_reported, 2 * COUNT_OF(bad_cells)) {
    for (size_t k = 0; k < 2 * CELLS; k++) {
        size_t first = k / 2;
        double values[CELLS] = {0};
        for (size_t bad = first; bad < (k % 2 ? CELLS : first + 1); bad++) {
            values[bad] = bad_cells[_i / 2].value;
        }
        struct buffer file = {0};
        put_npy(&file, (struct npy_form){bad_cells[_i / 2].descr, _i % 2}, values, 1, ROWS, COLS);
        struct problem problem = read_guarded(buffer_span(&file), false, NULL);
        EXPECT(problem.code == PROBLEM_INVALID_CELL && problem.place.row == first / COLS &&
                   problem.place.col == first % COLS,
               "cell %zu: %s", first, problem.detail);
        EXPECT_HAS(problem.detail, bad_cells[_i / 2].words);
        buffer_free(&file);
    }
}

TEST(a_tall_grid_in_fortran_order_is_read_past_its_first_tile) {
    double values[CELLS];
    for (size_t k = 0; k < CELLS; k++) {
        values[k] = (double)k;
    }
    struct buffer file = {0};
    put_npy(&file, (struct npy_form){"<i2", .fortran = true}, values, 1, COLS, ROWS);
    ck_assert_int_eq(read_guarded(buffer_span(&file), false, values).code, PROBLEM_NONE);
    buffer_free(&file);
}

#define DICT(descr, shape) "{'descr': " descr ", 'fortran_order': False, 'shape': " shape ", }"

static const struct {
    const char *dict;
    size_t data_size;
    const char *parts[3];
    bool batch;
} headers[] = {
    {"{\"shape\":(2L,3L,),\"fortran_order\":True,\"descr\":\"=i2\"}", 12, {"'rows':2,'cols':3"}},
    {DICT("'|u1'", "(1, 2)"), 2, {"'min_hp':1"}},
    {DICT("'f8'", "(1, 2)"), 16, {"'min_hp':1"}},
    {"", 0, {"invalid_encoding"}},
    {"{'descr': '<i4', 'shape': (1, 1)}", 4, {"invalid_encoding"}},
    {DICT("'<i4', 'descr': '<i4'", "(1, 1)"), 4, {"invalid_encoding"}},
    {DICT("'<i4', 'x': 1", "(1, 1)"), 4, {"invalid_encoding"}},
    {DICT("'<i4'", "(1, 1)") "x", 4, {"invalid_encoding"}},
    {DICT("'<i4'", "(-1, 1)"), 4, {"invalid_encoding"}},
    {DICT("'<i4'", "(1 1)"), 4, {"invalid_encoding"}},
    {DICT("[('a', '<i4'", "(1, 1)"), 4, {"invalid_encoding"}},
    {DICT("'<i4'", "(1, 1)"), 5, {"invalid_encoding", "promises 4 bytes"}},
    {DICT("'<i4'", "(2000000, 1000000)"), 4, {"invalid_encoding"}},
    {DICT("'<i4'", "(4294967296, 4294967296)"), 0, {"invalid_encoding"}},
    {DICT("'<i4'", "(18446744073709551617, 1)"), 4, {"invalid_encoding"}},
    {DICT("'|O'", "(1, 1)"), 99, {"not_a_grid", "`|O`", "astype"}},
    {DICT("[('a]\\'', '<i4')]", "(1, 1)"), 0, {"not_a_grid", "structured"}},
    {DICT("'<f2'", "(1, 1)"), 2, {"not_a_grid", "float64"}},
    {DICT("''", "(1, 1)"), 1, {"not_a_grid"}},
    {DICT("'<i4'", "()"), 4, {"not_a_grid", "0 dimensions"}},
    {DICT("'<i4'", "(2,)"), 8, {"not_a_grid", "reshape"}},
    {DICT("'<i4'", "(1, 1, 1)"), 4, {"not_a_grid", "/min-hp/batch"}},
    {DICT("'<i4'", "(1, 1, 1, 2)"), 8, {"not_a_grid"}, true},
    {DICT("'<i4'", "(1, 1)"), 4, {"not_a_grid", "/min-hp."}, true},
    {DICT("'<i4'", "(99999999999999999999, 0)"), 0, {"empty_grid"}},
    {DICT("'<i4'", "(99999999999, 0, 3)"), 0, {"empty_grid", "!results"}, true},
    {DICT("'<i8'", "(0, 1000000, 1000000)"), 0, {"'results':[]"}, true},
    {DICT("'|i1'", "(1, 1000000)"), 1000000, {"'min_hp':1"}},
    {DICT("'|i1'", "(1, 1000001)"), 1000001, {"'side'", "columns"}},
    {DICT("'|i1'", "(1000001, 1)"), 1000001, {"'side'", "rows"}},
    {DICT("'|i1'", "(1000000, 1, 1)"), 1000000, {"'max-batch'"}, true},
};

TEST_EACH(a_header_gets_its_outcome, COUNT_OF(headers)) {
    struct buffer file = {0};
    put_npy_header(&file, headers[_i].dict, (struct npy_form){0});
    for (size_t k = 0; k < headers[_i].data_size; k++) {
        buffer_append(&file, "", 1);
    }
    expect_outcome((struct ask){buffer_span(&file), .batch = headers[_i].batch}, headers[_i].parts);
    buffer_free(&file);
}

TEST_EACH(a_file_cut_anywhere_or_of_another_version_is_damaged, 3) {
    struct buffer file = {0};
    put_npy(&file, (struct npy_form){"<i8", .version = (size_t)_i + 1}, example, 1, 3, 3);
    for (size_t size = strlen(NPY_MAGIC); size < file.size; size++) {
        struct span cut = {file.data, file.data + size};
        EXPECT(read_guarded(cut, false, NULL).code == PROBLEM_INVALID_ENCODING, "%zu bytes", size);
    }
    file.data[6] = 4;
    EXPECT_OUTCOME(with_body(&file), "invalid_encoding", "version 4.0");
    buffer_free(&file);
}

TEST(a_dict_cut_anywhere_is_damaged) {
    static const char dict[] = DICT("[('a\\'', '<i4')]", "(1L, 1)");
    for (size_t size = 0; size < strlen(dict); size++) {
        struct buffer file = {0};
        buffer_put(&file, NPY_MAGIC);
        put_npy_bits(&file, 1 | size << 16, 4, false);
        buffer_append(&file, dict, size);
        ck_assert_int_eq(read_guarded(buffer_span(&file), false, NULL).code,
                         PROBLEM_INVALID_ENCODING);
        buffer_free(&file);
    }
}

TEST(a_header_is_read_without_its_data) {
    struct buffer file = {0};
    put_npy_header(&file, DICT("'<i2'", "(7, 5, 3)"), (struct npy_form){.version = 2});
    ck_assert_uint_eq(npy_header_size((struct span){file.data, file.data + NPY_PREAMBLE_SIZE}),
                      file.size);
    struct npy_header header;
    ck_assert(npy_header_read(buffer_span(&file), &header, &(struct problem){0}));
    ck_assert_uint_eq(header.data_size, 2 * 7 * 5 * 3);
    buffer_free(&file);
}

TEST_EACH(an_array_is_read_under_any_label_and_after_gunzip, 4) {
    struct buffer file = {0};
    struct buffer packed = {0};
    put_npy(&file, (struct npy_form){"<i4", .misalignment = (size_t)_i / 2}, example, 1, 3, 3);
    put_gzip(&packed, buffer_span(&file));
    struct ask request = {buffer_span(_i % 2 ? &packed : &file), "path&check=DDRR", MEDIA_JSON,
                          _i % 2};
    EXPECT_OUTCOME(request, "'min_hp':7", "'moves':'RRDD'", "'check':{'min_hp':8");
    buffer_free(&file);
    buffer_free(&packed);
}

TEST_EACH(an_invalid_cell_fails_only_its_grid_of_a_stack, 2) {
    struct buffer file = {0};
    put_npy(&file, (struct npy_form){"<f8", _i, true}, (double[]){-1, -4, 0, 0.5, -3, 5}, 3, 1, 2);
    EXPECT_OUTCOME(((struct ask){buffer_span(&file), "path", .batch = true}), "[{'min_hp':6",
                   "'row':0,'col':1}},{'min_hp':4",
                   "'hp_after':[1,6],'weakest':[0,0]}],'failed':1");
    buffer_free(&file);
}
