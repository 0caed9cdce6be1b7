/* The fast path through a row of plainly written cells.
 *
 * A scanner starts where a cell is due and reads as many as it likes, possibly none, of those that
 * are short integers directly followed by a comma or the row's `]`. It reports no errors: whatever
 * it leaves is judged by number_read_json. It returns the count and, if that is not 0, leaves
 * text->at behind the last cell, before the separator. It may overwrite all `room` values. */
#ifndef INPUT_SCANNER_H
#define INPUT_SCANNER_H

#include "base/span.h"

#include <stdint.h>

enum {
    SCANNER_LOOKS_BACK = 8, /* this many bytes before text->at must be readable */
    SCANNER_LEAST_ROOM = 48
};

typedef size_t scanner(struct span *text, int32_t *cells, size_t room);

scanner scan_portable;
scanner scan_avx2;

#endif
