/* Input as programming contests give it: a line `R C`, perhaps after a line with the number of
 * cases, and then R lines of C cells or one line of them all. */
#ifndef INPUT_TEXT_CONTEST_H
#define INPUT_TEXT_CONTEST_H

#include "input/text/rows.h"

/* For a reading that failed in its first two rows: reads again from below any size line. If that
 * gives no grid, it keeps the more helpful of the two faults, and sets `size_line`. */
void contest_read(struct reading *reading);

#endif
