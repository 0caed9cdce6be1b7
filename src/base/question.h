/* What input hands over and output writes up: one checked grid with its options, and its answer. */
#ifndef BASE_QUESTION_H
#define BASE_QUESTION_H

#include "base/problem.h"
#include "minhp.h"

enum format { FORMAT_JSON, FORMAT_TEXT, FORMAT_SVG };

enum { MAX_ID_SIZE = 256 };

struct id {
    enum { ID_NONE, ID_NUMBER, ID_STRING } kind;
    int64_t number;
    char string[MAX_ID_SIZE + 1];
};

/* Its pointers belong to the input that it was read from. */
struct question {
    minhp_grid grid;
    bool path;
    bool table;
    const char *check; /* NULL, or moves that lead to the last room */
    struct id id;
    struct warnings warnings;
};

struct answer {
    int64_t min_hp;
    const char *moves;    /* NULL unless asked for */
    const int64_t *table; /* NULL unless asked for */
    int64_t check_min_hp; /* with question.check */
};

#endif
