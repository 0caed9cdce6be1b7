/* Everything that is guessed about what a text's author meant. A new case is a row of the table in
 * diagnoses.c. Advice must lead to the right answer when it is followed, or else not be given. */
#ifndef INPUT_TEXT_DIAGNOSES_H
#define INPUT_TEXT_DIAGNOSES_H

#include "input/text/rows.h"

/* Turns a finished reading into its problem, or into warnings about its grid. Returns whether the
 * grid stands. */
bool diagnose(const struct reading *reading, struct problem *problem);

#endif
