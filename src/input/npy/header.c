/* Reads the header of a .npy file: its version, and a Python dict with the type, order and
 * shape. */
#include "input/npy/array.h"

#include "base/utf8.h"

enum { MAJOR_AT = 6, MINOR_AT = 7, LENGTH_AT = 8 };

enum key { KEY_DESCR, KEY_FORTRAN_ORDER, KEY_SHAPE, KEY_COUNT };

struct parser {
    struct span rest;
    struct npy_header *header;
    struct span descr; /* a string's content, or a structured type with its brackets */
    size_t elements;
    bool seen[KEY_COUNT];
};

static size_t saturating_product(size_t left, size_t right) {
    size_t product;
    return __builtin_mul_overflow(left, right, &product) ? SIZE_MAX : product;
}

static size_t saturating_sum(size_t left, size_t right) {
    return left > SIZE_MAX - right ? SIZE_MAX : left + right;
}

static size_t index_among(struct span word, const char *const *words, size_t count) {
    size_t index = 0;
    while (index < count && !span_is(word, words[index])) {
        index++;
    }
    return index;
}

static bool comes_next(struct span *rest, const char *token) {
    rest->at = skip_blanks(rest->at, rest->end);
    return span_starts(*rest, token);
}

static bool take(struct span *rest, const char *token) {
    bool found = comes_next(rest, token);
    rest->at += found ? strlen(token) : 0;
    return found;
}

static bool take_string(struct span *rest, struct span *content) {
    if (!take(rest, "'") && !take(rest, "\"")) {
        return false;
    }
    char quote = rest->at[-1];
    bool escaped = false;
    for (const char *at = rest->at; at < rest->end; at++) {
        if (*at == quote && !escaped) {
            *content = (struct span){rest->at, at};
            rest->at = at + 1;
            return true;
        }
        escaped = !escaped && *at == '\\';
    }
    return false;
}

/* A structured type is only ever quoted in a message, so it is enough to find its end. */
static bool take_bracketed(struct span *rest, struct span *whole) {
    whole->at = rest->at;
    size_t depth = 0;
    do {
        if (!is_one_of(*rest->at, "'\"")) {
            depth += is_one_of(*rest->at, "[(");
            depth -= is_one_of(*rest->at, "])");
            rest->at++;
        } else if (!take_string(rest, &(struct span){0})) {
            return false;
        }
    } while (depth > 0 && rest->at < rest->end);
    whole->end = rest->at;
    return depth == 0;
}

static bool take_descr(struct span *rest, struct span *descr) {
    return comes_next(rest, "[") || comes_next(rest, "(") ? take_bracketed(rest, descr)
                                                          : take_string(rest, descr);
}

static bool take_truth(struct span *rest, bool *truth) {
    *truth = take(rest, "True");
    return *truth || take(rest, "False");
}

static bool take_length(struct span *rest, size_t *length) {
    const char *first = rest->at = skip_blanks(rest->at, rest->end);
    for (*length = 0; rest->at < rest->end && is_digit(*rest->at); rest->at++) {
        *length = saturating_sum(saturating_product(*length, 10), (size_t)(*rest->at - '0'));
    }
    if (rest->at == first) {
        return false;
    }
    take(rest, "L"); /* Python 2 wrote its long integers so */
    return true;
}

/* Python allows a comma after the last member, too. */
static bool take_separator(struct span *rest, const char *closer) {
    return take(rest, ",") || comes_next(rest, closer);
}

static bool take_shape(struct parser *parser) {
    struct npy_header *header = parser->header;
    if (!take(&parser->rest, "(")) {
        return false;
    }
    for (; !take(&parser->rest, ")"); header->dimensions++) {
        size_t length;
        if (!take_length(&parser->rest, &length) || !take_separator(&parser->rest, ")")) {
            return false;
        }
        if (header->dimensions < NPY_KEPT_DIMENSIONS) {
            header->shape[header->dimensions] = length;
        }
        parser->elements = saturating_product(parser->elements, length);
    }
    return true;
}

static bool take_member(struct parser *parser) {
    static const char *const names[KEY_COUNT] = {"descr", "fortran_order", "shape"};
    struct span name;
    if (!take_string(&parser->rest, &name) || !take(&parser->rest, ":")) {
        return false;
    }
    size_t key = index_among(name, names, KEY_COUNT);
    if (key == KEY_COUNT || parser->seen[key]) {
        return false;
    }
    parser->seen[key] = true;
    if (key == KEY_DESCR) {
        return take_descr(&parser->rest, &parser->descr);
    }
    return key == KEY_SHAPE ? take_shape(parser)
                            : take_truth(&parser->rest, &parser->header->fortran);
}

static bool take_dict(struct parser *parser) {
    struct span *rest = &parser->rest;
    if (!take(rest, "{")) {
        return false;
    }
    while (!take(rest, "}")) {
        if (!take_member(parser) || !take_separator(rest, "}")) {
            return false;
        }
    }
    return parser->seen[KEY_DESCR] && parser->seen[KEY_FORTRAN_ORDER] && parser->seen[KEY_SHAPE] &&
           skip_blanks(rest->at, rest->end) == rest->end;
}

static const char *advice_for_type(struct span code) {
    if (span_starts(code, "[") || span_starts(code, "(")) {
        return "It is structured: save one field, or convert it with "
               "numpy.lib.recfunctions.structured_to_unstructured";
    }
    if (span_starts(code, "O")) {
        return "It holds Python objects, which are never unpickled. Save array.astype('float64')";
    }
    if (span_starts(code, "c")) {
        return "It is complex: save array.real";
    }
    /* A cast to an integer would drop fractions in silence. */
    return span_starts(code, "f") ? "Save array.astype('float64')" : "Save array.astype('int64')";
}

static bool read_type(struct span descr, struct npy_header *header, struct problem *problem) {
    /* In the order of enum npy_type. */
    static const char *const codes[] = {"i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f4", "f8"};
    struct span code = descr;
    code.at += code.at < code.end && is_one_of(*code.at, "<>=|");
    size_t type = index_among(code, codes, COUNT_OF(codes));
    if (type == COUNT_OF(codes)) {
        return fail(
            problem, PROBLEM_NOT_A_GRID,
            "The array's dtype is `%s`, but cells must be integers, float32 or float64. %s.",
            excerpt_of(descr).text, advice_for_type(code));
    }
    header->type = (enum npy_type)type;
    header->swapped = npy_type_size(header->type) > 1 &&
                      span_starts(descr, __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? "<" : ">");
    return true;
}

static bool has_known_version(struct span start) {
    return span_size(start) > MINOR_AT && is_one_of(start.at[MAJOR_AT], "\1\2\3") &&
           start.at[MINOR_AT] == 0;
}

static size_t dict_offset(struct span start) {
    return LENGTH_AT + (start.at[MAJOR_AT] == 1 ? sizeof(uint16_t) : sizeof(uint32_t));
}

size_t npy_header_size(struct span start) {
    if (!has_known_version(start) || span_size(start) < dict_offset(start)) {
        return 0;
    }
    size_t length = 0;
    for (size_t at = dict_offset(start); at > LENGTH_AT; at--) {
        length = length << 8 | (unsigned char)start.at[at - 1];
    }
    return saturating_sum(dict_offset(start), length);
}

static bool check_preamble(struct span start, struct problem *problem) {
    if (span_size(start) > MINOR_AT && !has_known_version(start)) {
        return fail(problem, PROBLEM_INVALID_ENCODING,
                    "The .npy file has version %d.%d, but only 1.0, 2.0 and 3.0 are known.",
                    (unsigned char)start.at[MAJOR_AT], (unsigned char)start.at[MINOR_AT]);
    }
    size_t size = npy_header_size(start);
    if (size > 0 && size <= span_size(start)) {
        return true;
    }
    fail(problem, PROBLEM_INVALID_ENCODING,
         "The .npy file ends within its header, after %zu bytes. It was cut short, or was not "
         "handled as binary data.",
         span_size(start));
    return with_hint(problem, HINT_CHANGED_ON_THE_WAY);
}

bool npy_header_read(struct span start, struct npy_header *header, struct problem *problem) {
    if (!check_preamble(start, problem)) {
        return false;
    }
    *header = (struct npy_header){.data_offset = npy_header_size(start)};
    struct parser parser = {.rest = {start.at + dict_offset(start), start.at + header->data_offset},
                            .header = header,
                            .elements = 1};
    if (!take_dict(&parser)) {
        return fail(problem, PROBLEM_INVALID_ENCODING,
                    "The .npy header is damaged near byte %zu: it must be a dict of descr, "
                    "fortran_order and shape. Write the file with numpy.save.",
                    (size_t)(parser.rest.at - start.at));
    }
    if (!read_type(parser.descr, header, problem)) {
        return false;
    }
    header->data_size = saturating_product(parser.elements, npy_type_size(header->type));
    return true;
}
