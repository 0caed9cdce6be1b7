#include "input/options.h"

#include "base/utf8.h"

bool options_from_query(const struct query *query, bool for_picture, struct options *options,
                        struct problem *problem) {
    bool usable = query_flag(query, PARAMETER_PATH, &options->path, problem) &&
                  query_flag(query, PARAMETER_TABLE, &options->table, problem) &&
                  query_flag(query, PARAMETER_ECHO, &options->echo, problem);
    return (usable || for_picture) && ends_from_query(query, &options->ends, problem);
}

bool options_from_fields(const struct document *document, const struct fields *fields,
                         bool for_picture, struct options *options, struct problem *problem) {
    bool usable = fields_flag(fields, FIELD_PATH, &options->path, problem) &&
                  fields_flag(fields, FIELD_TABLE, &options->table, problem) &&
                  fields_flag(fields, FIELD_ECHO, &options->echo, problem);
    const cJSON *const *nodes = fields->nodes;
    return (usable || for_picture) &&
           end_from_json(document, nodes[FIELD_START], fields->of_batch, &options->ends.start,
                         problem) &&
           end_from_json(document, nodes[FIELD_EXIT], fields->of_batch, &options->ends.exit,
                         problem);
}

static bool check_route(struct span moves, const struct question *question,
                        struct problem *problem) {
    size_t down = 0;
    for (const char *at = moves.at; at < moves.end; at++) {
        if (!is_one_of(*at, "RDrd")) {
            return fail(problem, PROBLEM_INVALID_OPTION,
                        "`check` may hold only R and D, but from character %zu it reads `%s`.",
                        (size_t)(at - moves.at) + 1, excerpt_of((struct span){at, moves.end}).text);
        }
        down += *at == 'D' || *at == 'd';
    }
    size_t right = span_size(moves) - down;
    return (right == cols_between(question) - 1 && down == rows_between(question) - 1) ||
           fail(problem, PROBLEM_INVALID_OPTION,
                "`check` has %zu R and %zu D, but the way to the exit takes %zu R and %zu D.",
                right, down, cols_between(question) - 1, rows_between(question) - 1);
}

bool options_apply(const struct options *options, struct span moves, struct question *question,
                   struct problem *problem) {
    question->path = options->path;
    question->table = options->table;
    question->echo = options->echo;
    question->check = moves.at;
    return ends_locate(&options->ends, question, problem) &&
           (!moves.at || check_route(moves, question, problem));
}
