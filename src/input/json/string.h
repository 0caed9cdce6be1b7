/* The checks on a JSON string that cJSON leaves out. */
#ifndef INPUT_JSON_STRING_H
#define INPUT_JSON_STRING_H

#include "base/span.h"

/* Stands for \u0000 in cJSON's strings, which a real NUL would cut short. No UTF-8 holds it. */
#define NUL_STAND_IN "\xFF"

/* Returns the length of the character or escape that starts a non-empty text within a string, or 0
 * and a static *cause. */
size_t json_character_length(struct span text, const char **cause);

#endif
